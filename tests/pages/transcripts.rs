use super::check;
use super::support::pdf_from_streams;

fn said(page: usize, line: usize) -> String {
    match (page, line) {
        (25, 25) => "A.   I told him that the".into(),
        (26, 1) => "brake was not safe.".into(),
        (26, 25) => "A.   He said that the".into(),
        (27, 1) => "winch was in order.".into(),
        (_, 6) => "A.   I do not recall.".into(),
        (_, 20) => String::new(),
        _ => format!("{}.   And item {page}-{line}?", ["A", "Q"][line % 2]),
    }
}

const CASES: [(&str, &str, &str); 6] = [
    ("I told him that the brake was not safe.", "25:25-26:1", "exact agrees"),
    ("He said that the winch was in order.", "26:25-27:1", "exact agrees"),
    ("I told him that the winch was in order.", "25:25-27:1", "miss"),
    ("I do not recall.", "27:6", "exact agrees"),
    ("item 26-19? Q. And item 26-21?", "26:19-21", "exact agrees"),
    ("item 26-19?", "26:3-9", "exact elsewhere"),
];

fn as_text(heading: impl Fn(usize) -> String, line: impl Fn(usize, String) -> String) -> String {
    let page = |page| heading(page) + &(1..=25).map(|number| line(number, said(page, number))).collect::<String>();
    (24..=28).map(page).collect()
}

#[test]
fn a_transcript_as_text() {
    let plain = |number, words| format!("{number:>2}   {words}\n");
    check("plain.txt", as_text(|page| format!("{page:04}\n"), plain), &CASES);
    check("bare.txt", as_text(|page| format!("{page}\n"), plain), &CASES);
    check(
        "fed.txt",
        as_text(|page| format!("\u{c}{page:>60}\n\n"), |number, words| plain(number, words) + "\n"),
        &CASES,
    );
    let heading = |page| format!("{:>60}\n", format!("Page {page}"));
    check("left.txt", as_text(heading, |number, words| format!("10:33:{number:02} {number:>2}   {words}\n")), &CASES);
    check(
        "right.txt",
        as_text(heading, |number, words| format!("{number:>2}   {words:<50}10:33:{number:02}\n")),
        &CASES,
    );
}

#[test]
fn a_condensed_transcript_with_white_padding_drawn_across_the_sheet() {
    let mut stream = String::new();
    let mut put = |x: usize, y: usize, grey: u8, words: &str| {
        stream += &format!("BT {grey} g /F1 8 Tf {x} {y} Td ({words}) Tj ET\n")
    };
    for (top, pages) in [(740, [25, 27]), (390, [26, 28])] {
        for line in 0..=25 {
            for (left, page) in [40, 320].into_iter().zip(pages) {
                let y = top - 12 * line;
                if line == 0 {
                    put(left + 200, y, 0, &format!("Page {page}"));
                    continue;
                }
                put(left, y, 0, &line.to_string());
                put(left + 10, y, 1, r"\267 \267 \267");
                put(left + 24, y, 0, &said(page, line));
            }
        }
    }
    check("condensed.pdf", pdf_from_streams(&[stream]), &CASES);
}

#[test]
fn a_capture_names_the_page_and_lines() {
    let text = as_text(|page| format!("{page:04}\n"), |line, words| format!("{line:>2}   {words}\n"));
    let run = crate::RunBuilder::default().authority("source", "deposition.txt", text);
    let run = run.unit("A claim.", [crate::row("source", &said(26, 3), "passim")]).write();
    run.citelight(&["capture", "run", "--out", "out"]).exits(0);
    let record = &run.json("out/captures.json")["captures"][0];
    assert_eq!(record["cited_as"], "26:3");
    assert!(record["images"][0]["caption"].as_str().unwrap().starts_with("deposition.txt 26:3 (page "), "{record}");
}
