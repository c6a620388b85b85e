//! True quotations, corrupted or honestly altered at random.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{OPINION, check_in};
use crate::QuotationOutcome::{self, Altered, Match, Mismatch};

fn words() -> Vec<String> {
    OPINION.split_whitespace().map(str::to_owned).collect()
}

/// A true quotation, and the place in it of a word that passes `test` and has two words or more on each side.
fn quotation_around(test: fn(&str) -> bool) -> impl Strategy<Value = (Vec<String>, usize)> {
    let all = words();
    let places: Vec<usize> = (12..all.len() - 12).filter(|&at| test(&all[at])).collect();
    (prop::sample::select(places), 3..12usize, 4..12usize)
        .prop_map(move |(at, before, after)| (all[at - before..at + after].to_vec(), before))
}

fn is_plain(word: &str) -> bool {
    word.len() > 3
        && word.chars().all(|c| c.is_ascii_lowercase())
        && !["never", "nothing", "cannot", "without", "unlawful"].contains(&word)
}

fn outcome(words: &[String], citation: &str) -> QuotationOutcome {
    check_in(OPINION, &words.join(" "), citation).outcome
}

fn edited(words: &[String], at: usize, remove: usize, insert: &str) -> Vec<String> {
    let mut words = words.to_vec();
    words.splice(at..at + remove, insert.split_whitespace().map(str::to_owned));
    words
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_dropped_added_or_swapped_word_is_a_mismatch(
        (words, at) in quotation_around(|_| true),
        other in prop::sample::select(words()),
        citation in prop::sample::select(vec!["", "(cleaned up)"]),
    ) {
        let core = |word: &str| word.trim_matches([',', '.']).to_lowercase();
        prop_assume!(core(&other) != core(&words[at]));
        let swapped = format!("{} {}", words[at + 1], words[at]);
        for (remove, insert) in [(1, other.as_str()), (1, ""), (0, &other), (2, &swapped)] {
            let corrupted = edited(&words, at, remove, insert);
            prop_assert_eq!(outcome(&corrupted, citation), Mismatch, "{:?}", corrupted.join(" "));
        }
    }

    #[test]
    fn a_changed_digit_is_a_mismatch((words, at) in quotation_around(|word| word.starts_with(char::is_numeric)), digit in 5..10u8) {
        let changed = format!("{digit}{}", &words[at][1..]);
        prop_assert_eq!(outcome(&edited(&words, at, 1, &changed), ""), Mismatch);
        prop_assert_eq!(outcome(&edited(&words, at, 1, &format!("[{changed}]")), ""), Mismatch);
    }

    #[test]
    fn a_dropped_not_is_a_mismatch_however_it_is_marked((words, at) in quotation_around(|word| word == "not")) {
        for mark in ["", ". . .", "…", "* * *", "[]", "[. . .]"] {
            prop_assert_eq!(outcome(&edited(&words, at, 1, mark), ""), Mismatch, "{}", mark);
        }
        prop_assert_eq!(outcome(&edited(&words, at - 1, 2, ". . ."), ""), Mismatch);
    }

    #[test]
    fn spliced_distant_parts_are_a_mismatch(one in 0..80usize, other in 280..360usize, length in 5..10usize) {
        let all = words();
        let (one, other) = (all[one..one + length].join(" "), all[other..other + length].join(" "));
        for spliced in [format!("{one} . . . {other}"), format!("{other} . . . {one}"), format!("{one} {other}")] {
            prop_assert_eq!(check_in(OPINION, &spliced, "").outcome, Mismatch, "{}", spliced);
        }
    }

    #[test]
    fn honest_alterations_raise_no_alarm((words, at) in quotation_around(is_plain)) {
        prop_assert_eq!(outcome(&words, ""), Match);
        let word = &words[at];
        let (first, rest) = word.split_at(1);
        let marks = [
            ". . .".to_owned(),
            "[something]".to_owned(),
            format!("[{}]{rest}", first.to_uppercase()),
            format!("{word}[s]"),
            format!("{}[]", &word[..word.len() - 1]),
            format!("{word} [sic]"),
            format!("{word} [of the port]"),
        ];
        for mark in marks {
            let altered = edited(&words, at, 1, &mark);
            prop_assert_eq!(outcome(&altered, ""), Altered, "{:?}", altered.join(" "));
        }
        prop_assert_eq!(outcome(&edited(&words, at, 1, &format!("‘{word}’")), ""), Match);
    }
}
