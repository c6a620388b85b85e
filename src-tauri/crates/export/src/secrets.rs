//! From what a source hides to what an export must not repeat.

use std::collections::{BTreeSet, HashMap};

use capture::Hidden;
use report::{CURRENCY_SIGNS, Secret, is_common};

/// So many words in a row, two of them uncommon, come from the hidden passage.
const FRAGMENT_WORDS: usize = 4;
/// So many words of an excerpt in a row, if the source shows them, are the source's visible words.
const SHOWN_WORDS: usize = 3;
/// Each question searches the source. Past this many, the words are taken as shown nowhere.
const MOST_QUESTIONS: usize = 5_000;

/// Asks whether a source shows some words anywhere, and remembers.
pub struct Sight<F> {
    shows: F,
    answers: HashMap<String, bool>,
}

impl<F: Fn(&str) -> bool> Sight<F> {
    pub fn new(shows: F) -> Self {
        Self { shows, answers: HashMap::new() }
    }

    fn shows(&mut self, words: &str) -> bool {
        let words = words.trim_matches(|letter: char| !letter.is_alphanumeric());
        if let Some(known) = self.answers.get(words) {
            return *known;
        }
        let is_shown = self.answers.len() < MOST_QUESTIONS && (self.shows)(words);
        self.answers.insert(words.to_owned(), is_shown);
        is_shown
    }

    /// Nothing that the source also shows is a secret.
    pub fn secrets(&mut self, stretches: &[Hidden]) -> Vec<Secret> {
        let mut secrets = BTreeSet::new();
        for stretch in stretches {
            let words = words_of(&stretch.words);
            let whole = words.len().clamp(1, FRAGMENT_WORDS);
            let mut candidates: Vec<_> =
                words.iter().flat_map(|word| names_and_amounts(word)).map(Secret::anywhere).collect();
            for fragment in words.windows(whole) {
                let telling = fragment.iter().filter(|word| is_telling(word)).count();
                if telling >= if words.len() <= FRAGMENT_WORDS { 1 } else { 2 } {
                    candidates.push(Secret::anywhere(fragment.join(" ")));
                }
            }
            candidates.extend(beside_its_neighbours(stretch, &words));
            for secret in candidates {
                if !self.shows([secret.before.as_str(), &secret.words, &secret.after].join(" ").trim()) {
                    secrets.insert(secret);
                }
            }
        }
        secrets.into_iter().collect()
    }

    /// The stretches of a withheld excerpt or quotation that the source does not show. They may be a misquotation of
    /// hidden words, or words that a redaction has really removed.
    pub fn unshown(&mut self, quoted: &str) -> Vec<Hidden> {
        let words = words_of(quoted);
        let mut is_shown = vec![false; words.len()];
        let length = words.len().clamp(1, SHOWN_WORDS);
        for (at, window) in words.windows(length).enumerate() {
            if self.shows(&window.join(" ")) {
                is_shown[at..at + length].fill(true);
            }
        }
        let (mut stretches, mut start) = (Vec::new(), 0);
        for run in is_shown.chunk_by(|one, next| one == next) {
            let end = start + run.len();
            if !run[0] {
                let [before, own, after] =
                    [&words[..start], &words[start..end], &words[end..]].map(|part| part.join(" "));
                stretches.push(Hidden { words: own, before, after, page: None });
            }
            start = end;
        }
        stretches
    }
}

fn words_of(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).collect()
}

/// A short stretch such as "not" or "42" tells something only in its place.
fn beside_its_neighbours(stretch: &Hidden, words: &[&str]) -> Vec<Secret> {
    let (before, after) = (words_of(&stretch.before), words_of(&stretch.after));
    let head = words[..words.len().min(FRAGMENT_WORDS)].join(" ");
    let tail = words[words.len().saturating_sub(FRAGMENT_WORDS)..].join(" ");
    let lead = |count: usize| before[before.len().saturating_sub(count)..].join(" ");
    let rest = |count: usize| after[..after.len().min(count)].join(" ");
    let mut secrets = vec![
        Secret { before: lead(2), words: head.clone(), after: String::new() },
        Secret { before: String::new(), words: tail, after: rest(2) },
    ];
    if words.len() <= FRAGMENT_WORDS {
        secrets.push(Secret { before: lead(1), words: head, after: rest(1) });
    }
    secrets.retain(|secret| words_of(&secret.before).len() + words_of(&secret.after).len() >= 2);
    secrets
}

fn is_telling(word: &str) -> bool {
    match word.contains(char::is_alphabetic) {
        true => !is_common(word) && word.chars().filter(|letter| letter.is_alphanumeric()).count() > 2,
        false => !names_and_amounts(word).is_empty(),
    }
}

/// What in a word would tell by itself. A year or a small number would not, and is on every page of a report.
fn names_and_amounts(word: &str) -> Vec<&str> {
    let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
    let digits = bare.chars().filter(char::is_ascii_digit).count();
    if digits > 0 || bare.contains('@') {
        let is_year = bare.parse().is_ok_and(|year: u16| (1700..2100).contains(&year));
        let is_money = word.contains(CURRENCY_SIGNS);
        let tells = bare.contains('@') || (digits >= 3 && (is_money || !is_year));
        let round = bare.strip_suffix(".00").filter(|whole| whole.len() >= 3);
        let with_sign =
            word.find(CURRENCY_SIGNS).map(|at| word[at..].trim_end_matches(|it: char| !it.is_alphanumeric()));
        return if tells { round.into_iter().chain([bare]).collect() } else { with_sign.into_iter().collect() };
    }
    let is_name = |part: &&str| {
        let is_long = part.chars().count() > 2 || (part.chars().count() == 2 && !part.chars().all(char::is_uppercase));
        is_long && !part.starts_with(char::is_lowercase) && !is_common(part)
    };
    bare.split(|letter: char| !letter.is_alphanumeric()).filter(is_name).collect()
}

#[cfg(test)]
mod tests {
    use report::Scrubber;

    use super::*;

    /// In `source` the hidden words stand between « and ». In each text, so does what must be withheld.
    #[track_caller]
    fn check(source: &str, texts: &[&str]) {
        let [before, words, after] =
            source.split(['«', '»']).map(str::to_owned).collect::<Vec<_>>().try_into().unwrap();
        let shows = |asked: &str| {
            [&before, &after]
                .iter()
                .any(|seen| format!(" {seen}").to_lowercase().contains(&format!(" {}", asked.to_lowercase())))
        };
        let secrets =
            Sight::new(shows).secrets(&[Hidden { words, before: before.clone(), after: after.clone(), page: None }]);
        let scrubber = Scrubber::new([], []).unwrap().withholding(&secrets).unwrap();
        for text in texts {
            let expected = text.split(['«', '»']).step_by(2).collect::<Vec<_>>().join("[words withheld]");
            assert_eq!(scrubber.text(&text.replace(['«', '»'], "")).as_str(), expected);
        }
    }

    #[test]
    fn a_name_or_an_amount_goes_by_itself_and_its_neighbours_stay() {
        check(
            "The informant known as «Nightjar» lives in town.",
            &[
                "The informant known as «Nightjar» lives in town.",
                "Ask «NIGHTJAR»’s handler.",
                "The informant known as [redacted] lives in town.",
            ],
        );
        check(
            "It was paid «to Renée O’Dowd-Pike, in the sum of $4,500.00, in 2019» by cheque.",
            &["About $«4500», to «Renee» or Ms. «Pike».", "In 2019 the sum was paid by cheque."],
        );
        check("It settled «for the sum of $2.5 million» at last.", &["It got «$2.5» million, see § 2.5 and p. 25."]);
        check("She suffers from «schizophrenia» and more.", &["Her «schizophrenia» is no defence."]);
    }

    #[test]
    fn what_the_source_also_shows_stays() {
        check("Acme sued. The payee was «Acme» itself.", &["Acme was paid.", "The payee was «Acme», it says."]);
    }

    #[test]
    fn usual_words_go_only_in_their_place_or_in_a_row() {
        check("The child is «12» years old.", &["A child is «12» here.", "See p. 12, note 12."]);
        check("We do «not» agree with that.", &["They do «not» agree.", "It is not so."]);
        check(
            "So. «He lives above the bakery with his two sons.» More.",
            &["She «lives above the bakery», too.", "He lives with her."],
        );
    }

    #[test]
    fn only_the_unshown_part_of_an_excerpt_is_secret() {
        let source = "the informant known as | lives above the bakery";
        let found = Sight::new(|asked: &str| source.contains(&asked.to_lowercase()))
            .unshown("The informant known as Mr. Swift lives above the bakery.");
        assert_eq!(found.iter().map(|stretch| stretch.words.as_str()).collect::<Vec<_>>(), ["Mr. Swift"]);
    }
}
