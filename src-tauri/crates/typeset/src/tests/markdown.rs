use locate::LandmarkKind::{Line, Note, Paragraph};

use super::{check, labels, refusal};
use crate::Format::Markdown;
use crate::{Error, typeset, without_markup};

#[test]
fn markup_becomes_layout() {
    check(
        Markdown,
        &[
            ("# Title\n\nA *b* [c](https://x.example) \"d\" -- $5 and $6", "Title ¦ A b c \"d\" -- $5 and $6"),
            ("wrapped\nline, pay-\nment", "wrapped line, pay- / ment"),
            ("12. a\n\n15. b\n   - c", "{12.} a ¦ {15.} b ¦ {•} c"),
            ("1) a\n1) b", "{1)} a ¦ {2)} b"),
            ("shall ~~not~~ pay", "shall ~not~ pay"),
            ("due[^7] now\n\n[^7]: See *Roe*.\n\n    And Doe.\n\nEnd", "due^7^ now ¦ End —— ^7^ See Roe. ¦ And Doe."),
            ("Text\n\n[^3]: Never called.", "Text ¦ {3} Never called."),
            ("|a|b|\n|-|-|\n|c|d|", "|a|b| ¦ |c|d|"),
            ("```\none\n  two\n```", "one / two"),
            ("a ![a seal](seal.png) *123 b [*4]c", "a [picture] *123 b [*4]c"),
            ("a<sup>1</sup> <span hidden>no</span>b <!-- no -->", "a^1^ b"),
            ("<div\nhidden>\n\nno\n\n</div>\n\n<div><!--\n\nno\n\n<div>--></div>\n\nyes", "yes"),
            ("---\ntitle: T\n---\nBody", "title: T ¦ Body"),
        ],
    );
}

#[test]
fn landmarks_and_metadata() {
    let source = "---\ntitle: \"Roe\"\ndate: 2020-07-16\n---\n\n**7** One\ntwo[^1]\n\n**8** x\n\n[^1]: Note";
    assert_eq!(labels(Markdown, source, Line), "2 3 6 7 9 11");
    assert_eq!(labels(Markdown, source.replace('\n', "\r\n"), Line), "2 3 6 7 9 11");
    assert_eq!(labels(Markdown, source, Paragraph), "7 8");
    assert_eq!(labels(Markdown, source, Note), "1");
    let set = typeset(Markdown, source.as_bytes()).unwrap();
    assert_eq!((set.title.as_deref(), set.date.as_deref()), (Some("Roe"), Some("2020-07-16")));
}

#[test]
fn an_excerpt_loses_its_markup() {
    let cases = [
        ("**184** It follows", "184 It follows"),
        ("184** It follows, see *Roe v. Wade", "184 It follows, see Roe v. Wade"),
        ("so held.**\n\n**3. Article 58", "so held. 3. Article 58"),
        ("> ## Held\n> a [b](https://x.example)", "Held a b"),
        ("12. due[^7] under [[Article 45]](2\\)", "12. due7 under Article 45(2)"),
        ("Held.\n\n<div>Not so.</div>", "Held. Not so."),
        ("| Hosting | $4,500 |", "Hosting $4,500"),
        ("retired [*2]members * * * at *3, snake_case", "retired [*2]members * * * at *3, snake_case"),
    ];
    for (excerpt, expected) in cases {
        assert_eq!(without_markup(excerpt), expected);
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert_eq!(refusal(Markdown, ">".repeat(20_000) + " deep"), Error::TooDeep);
}
