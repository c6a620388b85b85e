use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::Folding;

const WORDS: [&str; 16] = [
    "the",
    "not",
    "court",
    "1",
    "2",
    "3",
    "12",
    "warrant",
    "unreasonable",
    "well-pleaded",
    "§",
    "(a)",
    "search,",
    "held.",
    "of",
    "jurisdiction",
];

/// Bits of every kind of layout that has a rule of its own.
const SCRAPS: [&str; 36] = [
    "Q.",
    "Q.",
    "THE COURT:",
    "10:33:05",
    "9:30 AM",
    "2:1",
    "1:3-2:4",
    "Page 2",
    "2",
    "5",
    "· ·",
    "´",
    "e",
    "[*2]",
    "*12",
    "12*12",
    "**13",
    "ware-",
    "a*13b",
    "[1]",
    "^1",
    "^[1]",
    "HN1[ ]",
    "[*P2]",
    "West Headnotes",
    "Syllabus",
    "Opinion",
    "Footnotes",
    "All Citations",
    "ALDER, J., dissenting.",
    "1 Ald. 11",
    "1 Ald. at 12",
    "§ 4",
    "¶ 2",
    "1 Case that cites this headnote",
    "a long line of the court's prose",
];

#[derive(Clone, Debug)]
struct Layout {
    words: Vec<String>,
    /// For each word: whether a line ends after it, and whether it is broken by a hyphen instead.
    breaks: Vec<(bool, bool)>,
    lines_a_page: usize,
    heads: bool,
    folios: bool,
    line_numbers: bool,
    notes: bool,
}

prop_compose! {
    fn layout()(
        words in prop::collection::vec((select(&WORDS[..]), prop::bool::weighted(0.25), any::<bool>()), 30..90),
        lines_a_page in 2..7usize,
        (heads, folios, line_numbers, notes) in any::<(bool, bool, bool, bool)>(),
    ) -> Layout {
        let breaks = words.iter().map(|word| (word.1, word.2)).collect();
        // Each line gets a word of its own, as real lines differ: else two pages could open alike, as a running head does.
        let own = |at: usize| format!("w{}{}", (b'a' + at as u8 / 26) as char, (b'a' + at as u8 % 26) as char);
        let words = words.iter().enumerate().map(|(at, word)| if at % 2 == 0 { own(at) } else { word.0.to_owned() }).collect();
        Layout { words, breaks, lines_a_page, heads, folios, line_numbers, notes }
    }
}

impl Layout {
    fn text(&self) -> Text {
        let mut lines = vec![String::new()];
        for (word, (ends_line, hyphenate)) in self.words.iter().zip(&self.breaks) {
            let line = lines.last_mut().unwrap();
            let ends_line = (*ends_line || line.len() > 45) && line.len() > 12;
            if ends_line && *hyphenate && word.len() > 6 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                *line += &format!("{}-", &word[..3]);
                lines.push(format!("{} ", &word[3..]));
            } else {
                *line += &format!("{word} ");
                lines.extend(ends_line.then(String::new));
            }
        }
        lines.extend(std::iter::repeat_n(String::new(), self.lines_a_page));
        bind(lines.chunks(self.lines_a_page).enumerate().map(|(at, lines)| {
            let mut paper = Paper::new().body(&lines.join("\n"));
            if self.heads {
                paper = paper.head(at + 11);
            }
            if self.folios {
                paper = paper.put(300.0, 760.0, SIZE, &format!("- {} -", at + 1));
            }
            if self.line_numbers {
                paper = paper.line_numbers(8);
            }
            if self.notes && !lines[0].is_empty() {
                paper = paper.notes(9.0, &format!("^{} See note {}.", at + 1, "x".repeat(at + 1)));
            }
            paper
        }))
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_passage_is_found_however_it_is_laid_out(layout in layout(), start in 0..10usize, length in 5..20usize) {
        let excerpt = layout.words[start..start + length].join(" ");
        let text = layout.text();
        prop_assert_eq!(outcome(&text, &excerpt), "exact");
        prop_assert_eq!(found(&text, &excerpt).words, excerpt);
    }

    #[test]
    fn a_changed_dropped_or_added_word_is_never_a_match(layout in layout(), at in any::<Index>(), other in select(&WORDS[..]), edit in 0..3) {
        let mut words: Vec<&str> = layout.words[..29].iter().map(String::as_str).collect();
        let at = 1 + at.index(words.len() - 2);
        prop_assume!(words[at] != other);
        // An excerpt may include furniture, so an added number could be a true reading of the page.
        prop_assume!(edit != 2 || other.parse::<u8>().is_err() || !layout.line_numbers);
        match edit {
            0 => words[at] = other,
            1 => drop(words.remove(at)),
            _ => words.insert(at, other),
        }
        prop_assert_eq!(outcome(&layout.text(), &words.join(" ")), "miss");
    }

    #[test]
    fn no_locator_excerpt_or_offset_causes_a_panic(
        source in "[a-c1-3 \n*\\[\\]¶§.’'“²\u{AD}\u{301}-]{0,60}",
        excerpt in "[a-c1-3 *\\[\\].’'\"…\u{AD}-]{0,8}",
        locator in "(p\\.|at|pdf|¶|§|n\\.|\\*|:|-|–|,| |\\[|\\]|[0-9]{1,12}|é|U\\.S\\.){0,8}",
        (start, end) in (0..70usize, 0..70usize),
    ) {
        let text = page(&source);
        let loosest = Folding { drop_quotes: true, compatibility: true, case: true, ..Folding::TYPOGRAPHY };
        let passages = text.find(&excerpt, loosest);
        prop_assert!(passages.iter().all(|passage| passage.start < passage.end && passage.end <= text.len()));
        text.locate(&excerpt, &Locator::parse(&locator));
        Locator::parse(&locator).nearest(&text, &passages);
        prop_assert!(text.words_before(start, 3).len() <= 3 && text.words_after(start, 3).len() <= 3);
        prop_assert!(text.passage(start, end).is_none_or(|passage| passage.end == end));
    }

    #[test]
    fn no_jumble_of_layout_causes_a_panic(
        lines in prop::collection::vec((prop::collection::vec(select(&SCRAPS[..]), 0..5), 0..3usize), 1..70),
        (numbered, sheet) in (any::<bool>(), 9..30usize),
        (excerpt, locator) in (prop::collection::vec(select(&SCRAPS[..]), 1..4), select(&SCRAPS[..])),
    ) {
        let paper = |lines: &[(Vec<&str>, usize)]| {
            lines.iter().enumerate().fold(Paper::new(), |paper, (row, (scraps, column))| {
                let (words, baseline) = (scraps.join(" "), TOP + PITCH * row as f32);
                let paper = if numbered { paper.put(20.0, baseline, SIZE, &(row + 1).to_string()) } else { paper };
                paper.put(60.0 + 130.0 * *column as f32, baseline, SIZE, &words)
            })
        };
        let pages: Vec<Page> = lines.chunks(sheet).map(|lines| Page::read(&paper(lines).0)).collect();
        prop_assert!(pages.iter().all(Page::is_sound));
        for text in [Text::new(pages.clone()), Text::typeset(pages, &[])] {
            prop_assert!(text.pieces.windows(2).all(|pair| pair[0].line.cells.end == pair[1].line.cells.start));
            text.locate(&excerpt.join(" "), &Locator::parse(locator));
            text.go_to(locator, 1);
            text.opens_at(&Locator::parse(locator));
            text.page_label(1);
            for start in (0..text.len()).step_by(23) {
                text.passage(start, text.len().min(start + 40));
            }
        }
    }
}
