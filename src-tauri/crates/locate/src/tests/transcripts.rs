//! One fictional deposition, pages 13 to 16, in each of the forms that reporters deliver.

use super::*;

const PAGES: std::ops::RangeInclusive<usize> = 13..=16;
const LINES: usize = 25;

fn said(page: usize, line: usize) -> String {
    let letter = |number: usize| (b'a' + number as u8) as char;
    match (page, line) {
        (13, 25) => "A. I told him that the".into(),
        (14, 1) => "brake was not safe.".into(),
        (14, 25) => "A. He said that the".into(),
        (15, 1) => "winch was in order.".into(),
        (15, 10) => "A. We left at 10:30".into(),
        (15, 11) => "12 men in all.".into(),
        (_, 6) => "A. I do not recall.".into(),
        _ => format!("{}. And item {}{}?", ["A", "Q"][line % 2], letter(page), letter(line)),
    }
}

fn numbered(page: usize, format: impl Fn(usize, String) -> String) -> String {
    (1..=LINES).map(|line| format(line, said(page, line))).collect::<Vec<_>>().join("\n")
}

fn plain(line: usize, words: String) -> String {
    format!("{line:>2}   {words}")
}

fn full_size(pages: impl IntoIterator<Item = usize>, format: impl Fn(usize, String) -> String) -> Vec<Paper> {
    let sheet = |page| Paper::new().put(500.0, 60.0, SIZE, &format!("Page {page}")).body(&numbered(page, &format));
    pages.into_iter().map(sheet).collect()
}

/// `corners` gives each page's column and row. The file draws the whole sheet row by row.
fn condensed(corners: [(usize, usize); 4], label_below: bool) -> Text {
    let mut paper = Paper::new().put(60.0, 20.0, 8.0, "Deposition of Ann Oak");
    let mut steps: Vec<(f32, f32, String)> = Vec::new();
    for (page, (column, row)) in PAGES.zip(corners) {
        let (left, top) = (40.0 + 280.0 * column as f32, 60.0 + 350.0 * row as f32);
        steps.push((top + if label_below { 26.0 * 12.0 } else { 0.0 }, left + 200.0, format!("Page {page}")));
        steps.extend((1..=LINES).map(|line| (top + 12.0 * line as f32, left, plain(line, said(page, line)))));
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for (baseline, left, words) in steps {
        paper = paper.put(left, baseline, 8.0, &words);
    }
    bind([paper.put(400.0, 770.0, 8.0, "4 (Pages 13 to 16)")])
}

fn every_form() -> Vec<(&'static str, Text)> {
    let (down, across) = ([(0, 0), (0, 1), (1, 0), (1, 1)], [(0, 0), (1, 0), (0, 1), (1, 1)]);
    let as_text = |page_of: fn(usize, String) -> String| {
        laid_out(&PAGES.map(|page| page_of(page, numbered(page, plain))).collect::<Vec<_>>().join("\n"))
    };
    let stamped_apart = full_size(PAGES, plain).into_iter().map(|paper| {
        paper.block(20.0, TOP, SIZE, &(1..=LINES).map(|line| format!("10:33:{line:02}\n")).collect::<String>())
    });
    vec![
        ("full size", bind(full_size(PAGES, plain))),
        ("padded", bind(full_size(PAGES, |line, words| format!("{line:·>2}· ·{}", words.replace(". ", ".· "))))),
        ("times left", bind(full_size(PAGES, |line, words| format!("10:33:{line:02} {line:>2}   {words}")))),
        ("times right", bind(full_size(PAGES, |line, words| format!("{line:>2}   {words:<40}10:{line:02} AM")))),
        ("times drawn apart", bind(stamped_apart)),
        ("down", condensed(down, false)),
        ("across", condensed(across, false)),
        ("across, numbered below", condensed(across, true)),
        ("text", as_text(|page, lines| format!("{page:05}\n{lines}"))),
        ("text with feet", as_text(|page, lines| format!("{lines}\n        OAK REPORTING\n{page:>40}"))),
    ]
}

#[test]
fn testimony_runs_from_line_to_line_and_is_judged_by_its_lines() {
    for (form, text) in every_form() {
        println!("{form}");
        check_places(
            &text,
            &[
                ("I told him that the brake was not safe.", "13:25-14:1", "- 13:25-14:1 agrees"),
                ("He said that the winch was in order.", "Tr. 14:25–15:1", "- 14:25-15:1 agrees"),
                ("I told him that the winch was in order.", "", "miss"),
                ("We left at 10:30 12 men in all.", "Oak Dep. 15:10-11", "- 15:10-11 agrees"),
                ("We left at 12 men", "", "miss"),
                ("10:30 men in all", "", "miss"),
                ("men in all", "15:3-9", "- 15:11 elsewhere"),
                ("men in all", "14:10-11", "- 15:11 elsewhere"),
                ("men in all", "13:1-2; 15:3-4, 11", "- 15:11 agrees"),
                ("men in all", "page 15, lines 2-4", "- 15:11 elsewhere"),
                ("men in all", "p. 15", "- 15:11 agrees"),
                ("I do not recall", "15:6", "- 15:6 agrees"),
                ("I do not recall", "15:7", "ambiguous"),
            ],
        );
        let (spot, place) = (text.go_to("15:11", 1).unwrap(), &found(&text, "12 men in all").places[0]);
        assert_eq!((spot.page, spot.top), (place.page, place.highlights[0].top));
    }
}

#[test]
fn padding_dots_are_no_part_of_the_words() {
    let text = every_form().swap_remove(1).1;
    for excerpt in ["A. I told him that the brake", "A.· I told him that the\n·1· ·brake"] {
        let passage = found(&text, excerpt);
        assert!(passage.words.starts_with("A. I told him") && !passage.words.contains('·'));
        let characters: usize = text.characters(&passage).iter().map(|page| page.1.len()).sum();
        assert_eq!(characters, passage.words.replace(' ', "").len());
    }
}

#[test]
fn an_exhibit_does_not_run_on_over_the_pages_that_it_leaves_out() {
    let text = bind(full_size([13, 15, 16], plain));
    check_places(&text, &[("told him that the winch", "", "miss"), ("winch was in order", "15:1", "- 15:1 agrees")]);
    assert_eq!(text.page_label(2).as_deref(), Some("15"));
}

#[test]
fn the_word_index_is_not_testimony() {
    let mut sheets = full_size(PAGES, plain);
    sheets.push(Paper::new().body("brake 14:1\nitem 13:1,2 14:2\n15:2 16:1\nwinch 15:1\nwharf 2:1"));
    let text = bind(sheets);
    check_places(&text, &[("winch", "", "- 15:1 -"), ("wharf 2:1", "", "miss")]);
    assert_eq!(text.search("winch").len(), 2, "Find still reaches it");
}

#[test]
fn sheets_stand_in_for_page_numbers_that_are_not_in_the_text() {
    let sheets = |labelled: bool| {
        bind(PAGES.map(|page| {
            let mut paper = Paper::new().body(&numbered(page, plain));
            paper.0.label = labelled.then(|| page.to_string());
            paper
        }))
    };
    check_places(
        &sheets(true),
        &[("men in all", "15:11", "- 15:11 agrees"), ("men in all", "14:11", "- 15:11 elsewhere")],
    );
    check_places(
        &sheets(false),
        &[
            ("men in all", "3:11", "- - agrees"),
            ("men in all", "15:11", "- - -"),
            ("men in all", "3:2", "- - elsewhere"),
        ],
    );
}

#[test]
fn small_pages_without_numbers_run_on_only_where_the_file_draws_them_down_the_sheet() {
    let sheet = |corners: [(usize, f32, f32); 4]| {
        bind([corners
            .into_iter()
            .fold(Paper::new(), |paper, (page, left, top)| paper.block(left, top, 8.0, &numbered(page, plain)))])
    };
    let corners = [(13, 40.0, 40.0), (14, 40.0, 420.0), (15, 320.0, 40.0), (16, 320.0, 420.0)];
    check_places(
        &sheet(corners),
        &[("told him that the brake", "1:25-2:1", "- - agrees"), ("told him that the winch", "", "miss")],
    );
    check(
        &sheet([0, 2, 1, 3].map(|at| corners[at])),
        &[("told him that the winch", "miss"), ("at 10:30 12 men", "exact")],
    );
}
