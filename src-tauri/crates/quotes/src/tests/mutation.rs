//! A seeded mutation loop over both parsers and the check. Set `PROPTEST_CASES` to run it for longer.

use locate::Text;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::brief::{Row, Unit, quotations};
use crate::{Note, Searched, check_verbatim};

const SOURCE: &str = "The rule, which is not new, applies to “[e]very vessel . . . afloat.” Marlow v. Quay, 12 F.3d 345\n(1990). It does not ap-\nply to a raft, but § 2 may.";

const SEEDS: [&str; 5] = [
    "So “[t]he rule . . . applies to ‘[e]very vessel.’” *Marlow v. Quay*, 12 F.3d 345 (cleaned up). See *id.* at 2.",
    "> It does not apply to a raft . . . .\n>\n> 1. but § 2 may. *Marlow v. Quay* (emphasis added)\n\nId. at 2.",
    "*Marlow v. Quay* (the “Case”) (holding that it \"does not [reach] a raft\").[^1] It was 'the rule'.",
    "It held \"applies to\nevery vessel\" ([Marlow v. Quay](a.md), p. 4, verbatim). `code` [b](<b c.md>)",
    "Verbatim:\n\n> The rule, which\n> is not new\n\n([Marlow](a.md))\n\n| \"a raft\" | [x](y) verbatim |\n|-|-|",
];

const PIECES: &str = "“|”|\"|‘|’|'|„|[|]|[]|(|)|.|. . .|…|*|_|`|> |\n|\n\n|\r| |\u{a0}|\u{ad}|\u{301}|\u{feff}|é|İ|ß|ﬁ|字|😀|—|--|§|0|\
    not |Id.|verbatim|[sic]|[^1]|](a)|(citation omitted)|<br>|&amp;|\0";

fn mutated() -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..4usize, select(PIECES.split('|').collect::<Vec<_>>()));
    (select(SEEDS.to_vec()), prop::collection::vec(edit, 0..12)).prop_map(|(seed, edits)| {
        let mut characters: Vec<char> = seed.chars().collect();
        for (at, removed, piece) in edits {
            let at = at.index(characters.len() + 1);
            characters.splice(at..characters.len().min(at + removed), piece.chars());
        }
        characters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_findings_that_hold_together(text in mutated(), source in prop_oneof![Just(SOURCE.to_owned()), mutated()]) {
        let source = Text::plain(&source);
        let source = Searched::whole(&source);
        let rows = || ["Marlow v. Quay", "Id. at 2", ""].map(|citation| Row { citation, has_quotation: true }).into();
        let units = [None, Some(0)].map(|called_from| Unit { text: &text, rows: rows(), called_from });
        for found in quotations(&units) {
            prop_assert!(found.rows.iter().all(|row| row.unit < 2 && row.row < 3));
            prop_assert_eq!(found.rows.is_empty(), found.unpaired.is_some());
            let finding = found.quotation.check(&source);
            prop_assert_eq!(finding.is_faithful(), finding.reason.is_none());
            prop_assert!(!finding.is_faithful() || finding.passage.is_some());
        }
        for claim in Note::read(&text).claims {
            prop_assert!((1..=text.split(['\n', '\r']).count()).contains(&claim.line));
            let finding = check_verbatim(&claim.quote.unwrap_or_default(), &source);
            prop_assert!(!finding.is_faithful() || finding.passage.is_some());
        }
    }
}
