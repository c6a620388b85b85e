use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{outline, refusal};
use crate::Format::Rtf;
use crate::{Error, typeset};

const CASES: [(&str, &str); 26] = [
    (r"\'a7 12 \ldblquote a\rdblquote\par b\line c\{\}\\", "§ 12 “a” ¦ b / c{}\\"),
    ("bro\r\nken\\\nnext", "broken ¦ next"),
    (r"\u8212?a\uc2\u8217\'81\'66s\uc0\u167 1", "—a’s§1"),
    (r"\u-10187?\u-9216?", "𝐀"),
    (r"\ansicpg1251{\fonttbl{\f1\fcharset161 Greek;}}\'e0{\f1\'e1}", "аα"),
    (r"non\_party dam\-ages", "non‑party damages"),
    (r"{\v no}a\v no\v0 b{\deleted no}{\fs2 no}{\strike c}", "ab~c~"),
    (r"{\colortbl;\red255\green255\blue255;\red0\green0\blue255;}{\cf1 no}{\cf1\highlight2 yes}", "yes"),
    (r"{\colortbl;\red0\green0\blue0;}a {\highlight1 no no} b {\cf1\chcbpat1 no}", "a ███ b ███"),
    (r"{\colortbl;\red0\green0\blue0;\red255\green255\blue0;}{\chcbpat1 a}{\highlight2 b}{\cf2\highlight1 c}", "abc"),
    (r"runs {\deleted no\par}on", "runs on"),
    (r"{\header no}{\*\unknown {no}}{\pict\bin3 }}} 00}{\stylesheet{no;}}yes", "yes"),
    (r#"{\field{\*\fldinst HYPERLINK "x"}{\fldrslt Roe}}"#, "Roe"),
    (r"{\listtext 4.\tab}\pard\ls1 a\par{\pntext\'b7\tab}b\par", "{4.} a ¦ {·} b"),
    (r"\fi-360\li360 1.\tab a", "{1.} a"),
    (r"a{\super\chftn{\footnote\pard\plain{\super\chftn} One.\par Two.}} b", "a^1^ b —— ^1^ One. ¦ Two."),
    (r"\ftnstart7 a\chftn{\*\footnote Note.}", "a^7^ —— ^7^ Note."),
    (r"a{\super *}{\footnote{\super *} Own.} b\chftn{\footnote Next.}", "a^*^ b^1^ —— ^*^ Own. —— ^1^ Next."),
    (r"a\chftn{\footnote\ftnalt End.}\par b", "a^i^ ¦ b ¦ ^i^ End."),
    (r"a{\deleted\chftn{\footnote\plain no}}", "a"),
    (r"x\par\trowd\intbl a\cell\cell b\par c\cell\row\pard y", "x ¦ |a||b ¦ c| ¦ y"),
    (r"\trowd\intbl a\cell b\chftn{\footnote\pard n}\cell\row", "|a|b^1^| —— ^1^ n"),
    (r"\trowd{\listtext\intbl 1.}\pard\intbl a\cell b\cell\row", "|{1.} a|b|"),
    (r"a{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt box\par}}{\shprslt no}} b\par", "a b ¦ box"),
    (r"{\info{\title Roe}{\author no}{\creatim\yr2024\mo5\dy1}}yes", "yes"),
    (r"cut{\footnote short}", "cut^1^ —— ^1^ short"),
];

pub fn rtf(body: &str) -> Vec<u8> {
    format!(r"{{\rtf1\ansi {body}}}").into_bytes()
}

#[test]
fn cases() {
    for (body, expected) in CASES {
        assert_eq!(outline(Rtf, &rtf(body)), expected, "{body}");
    }
}

#[test]
fn metadata() {
    let set = typeset(Rtf, &rtf(r"{\info{\title Roe}{\creatim\yr2024\mo5\dy1}{\revtim\yr2025}}x")).unwrap();
    assert_eq!((set.title.as_deref(), set.date.as_deref()), (Some("Roe"), Some("2024-05-01")));
}

#[test]
fn refusals() {
    assert_eq!(refusal(Rtf, "plain words"), Error::NotRtf);
    assert_eq!(refusal(Rtf, rtf(&"{".repeat(100_000))), Error::TooDeep);
}

#[test]
fn a_file_with_part_of_it_lost_is_damaged() {
    let whole = rtf(r"The first point.\par {\b The second point.}\par");
    for length in 7..whole.len() {
        assert_eq!(refusal(Rtf, &whole[..length]), Error::DamagedRtf, "{length}");
    }
    assert_eq!(refusal(Rtf, rtf(r"a}\par lost\par")), Error::DamagedRtf);
    assert_eq!(refusal(Rtf, rtf(&format!("a{}b", "\0".repeat(512)))), Error::DamagedRtf);
    assert_eq!(outline(Rtf, &[&whole[..], b"\r\n", &[0; 512]].concat()), "The first point. ¦ The second point.");
}

/// Whole cases spliced into each other at any byte, with stray bytes and extreme numbers.
fn mutant() -> impl Strategy<Value = Vec<u8>> {
    let scraps = ["{", "}", "\\", r"\'", r"\u", r"\bin", r"\uc", r"\cell ", r"\row ", "-", "2147483647", "99999999999"];
    let pieces: Vec<_> =
        CASES.iter().map(|(body, _)| *body).chain(scraps).map(|piece| piece.as_bytes().to_vec()).collect();
    let piece = prop_oneof![4 => select(pieces), 1 => prop::collection::vec(any::<u8>(), 0..4)];
    prop::collection::vec((piece, any::<Index>(), 0..3_usize), 1..12).prop_map(|edits| {
        let mut body = Vec::new();
        for (piece, at, removed) in edits {
            let at = at.index(body.len() + 1);
            body.splice(at..(at + removed).min(body.len()), piece);
        }
        [br"{\rtf1 ", &body[..], &[b'}'; 40]].concat()
    })
}

proptest! {
    // For a longer hunt, set PROPTEST_CASES.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutant_is_refused_or_laid_out_with_nothing_lost(bytes in mutant()) {
        match crate::read::read(Rtf, &bytes) {
            Ok(document) => super::pages::assert_all_is_drawn(document),
            Err(error) => prop_assert!(matches!(error, Error::Empty | Error::DamagedRtf), "{error}"),
        }
    }
}
