use locate::LandmarkKind::{Line, Paragraph, Section, StarPage};

use super::{check, labels, outline, refusal};
use crate::Format::Text;
use crate::{Error, limits, typeset};

#[test]
fn lines_and_paragraphs_are_kept() {
    check(
        Text,
        &[
            ("the pay-\nment bond.  Then\n\n\n\nmore", "the pay- / ment bond. Then ¦ more"),
            ("one\r\ntwo\rthree\u{1a}", "one / two / three"),
            ("pay\u{ad}\nment of dam\u{ad}ag\u{200b}es", "pay- / ment of damages"),
            ("Argued May 3      Decided May 9", "Argued May 3→Decided May 9"),
            ("12.\tThe claim fails.", "{12.} The claim fails."),
            ("2019\tA bad year.", "2019→A bad year."),
            ("cafe\u{301}", "café"),
        ],
    );
}

#[test]
fn every_usual_encoding_reads_alike() {
    let words = "The café’s owner relied on § 12 — and “lost” the appeal.";
    let utf16: Vec<u8> = format!("\u{feff}{words}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = encoding_rs::WINDOWS_1252.encode(words).0;
    for bytes in [words.as_bytes(), format!("\u{feff}{words}").as_bytes(), &utf16, &legacy] {
        assert_eq!(outline(Text, bytes), words);
    }
}

#[test]
fn a_transcript_hangs_its_line_numbers() {
    let transcript: String = (1..=12).map(|line| format!("{line:>2}  Q. Did you see it?\n")).collect();
    assert!(outline(Text, transcript.as_bytes()).starts_with("{1} Q. Did you see it? / {2} Q."));
    assert_eq!(labels(Text, transcript, Paragraph), "");
}

#[test]
fn landmarks() {
    let cases = [
        ("one\n\nthree\r\nfour", Line, "1 3 4"),
        ("¶ 7 First.\n\n{¶ 8} Second.\n\n[*P9] Third.", Paragraph, "7 8 9"),
        ("[30] First.\n\n[2019] UKSC 41\n\n[31] Second.", Paragraph, "30 31"),
        ("12. It said:\n\n1. One.\n\n2. Two.\n\n13. We agree.", Paragraph, "12 13"),
        ("1. A.\n\n2. B.\n\nDissent\n\n1. C.\n\n2. D.\n\n3. E.", Paragraph, "1 2 1 2 3"),
        ("(1) Claimant\n\n1. A.\n\n2. B.\n\n(2) Quoted.\n\n3. C.", Paragraph, "1 1 2 3"),
        ("4.1 Fees are due.\n\n4.2 Interest runs.", Paragraph, "4.1 4.2"),
        ("See Brief at\n12. The appellant argues.\n\n100 F.R.D. 436 holds so.", Paragraph, ""),
        ("§ 12. Replies\n\nSection 702 of the Act applies.\n\nSEC. 3. Fees\n\nArticle 45", Section, "12 3 45"),
        ("a [*2]b *3 c **9 d, 2020 WL 582901, *7; id. at\n*8, *9. 5*3", StarPage, "2 3"),
    ];
    for (source, kind, expected) in cases {
        assert_eq!(labels(Text, source, kind), expected, "{source}");
    }
}

#[test]
fn a_missing_character_is_marked_and_reported() {
    let source = "Ωμέγα Щит Việt ≥ ☐ 法 \u{f0b7} 法";
    assert_eq!(outline(Text, source.as_bytes()), "Ωμέγα Щит Việt ≥ ☐ \u{fffd} \u{fffd} \u{fffd}");
    assert_eq!(typeset(Text, source.as_bytes()).unwrap().missing_characters, ['法', '\u{f0b7}']);
}

#[test]
fn refusals() {
    assert_eq!(refusal(Text, " \n\n"), Error::Empty);
    assert_eq!(refusal(Text, b"PK\x03\x04\0\0\0\0\0\0"), Error::NotText);
    assert_eq!(refusal(Text, vec![b'a'; limits::MARKUP_BYTES + 1]), Error::TooLarge { limit: limits::MARKUP_BYTES });
    assert_eq!(refusal(Text, vec![b'a'; limits::TEXT_BYTES + 1]), Error::TooLong);
    assert_eq!(refusal(Text, "a\n".repeat(limits::PAGES * 41)), Error::TooLong);
}
