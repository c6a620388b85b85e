//! Negations and numbers: the small changes that reverse a statement.

use crate::sentences::may_end_sentence;
use crate::tokens::{Token, tokens};
use crate::vocabulary::{
    ADVERBS, CONJUNCTIONS, NEAR_NEGATIONS, NEGATIONS, NEGATIVE_PREFIXES, SUBORDINATORS, UNFINISHED, listed, number,
};

fn is_negation(word: &str) -> bool {
    listed(NEGATIONS, word) || word.ends_with("n't")
}

fn is_adverb(word: &str) -> bool {
    listed(ADVERBS, word) || (word.ends_with("ly") && !word.ends_with("ply") && word != "rely")
}

/// Whether the token at `index` negates anything: "No. 5", "not only" and "whether or not" do not.
pub(crate) fn negates(tokens: &[Token], index: usize) -> bool {
    let word = |offset| index.checked_add_signed(offset).and_then(|at| tokens.get(at)).map_or("", |t| t.word.as_str());
    match (word(-1), word(0), word(1)) {
        (_, "no", ".") => !word(2).starts_with(char::is_numeric),
        ("or", "not", _) | (_, "not", "only") | (_, "no", "matter" | "doubt") => false,
        (_, word, _) => is_negation(word),
    }
}

/// Whether the token at `index` ends a sentence.
pub(crate) fn ends_sentence(tokens: &[Token], index: usize) -> bool {
    let Some((before, [stop, after @ ..])) = tokens.split_at_checked(index) else { return false };
    let word = before.last().map_or("", |token| token.word.as_str());
    let runs_on = after.first().is_some_and(|next| {
        next.key.starts_with(char::is_lowercase)
            || next.is_one_of(",;.")
            || (next.is_word() && next.shown.start == stop.span.end)
    });
    stop.is_one_of("?!") || (stop.key == "." && word != "." && may_end_sentence(word) && !runs_on)
}

pub(crate) fn ends_clause(tokens: &[Token], index: usize) -> bool {
    tokens.get(index).is_some_and(|token| token.is_one_of(",;:()") || listed(CONJUNCTIONS, &token.word))
        || ends_sentence(tokens, index)
}

/// Whether leaving out `hidden` drops a negation of the words that are kept, and not only a clause that holds one.
pub(crate) fn hides_negation(hidden: &[Token]) -> bool {
    let words = |range: std::ops::Range<usize>| -> Vec<&str> {
        hidden.get(range).unwrap_or_default().iter().filter(|t| t.is_word()).map(|t| t.word.as_str()).collect()
    };
    let governs = |index: usize| {
        let start = (0..index).rev().find(|&at| ends_clause(hidden, at));
        let end = (index..hidden.len()).find(|&at| ends_clause(hidden, at));
        let (before, after) = (words(start.unwrap_or(0)..index), words(index + 1..end.unwrap_or(hidden.len())));
        let opens = |word: &&str| listed(SUBORDINATORS, word) || listed(CONJUNCTIONS, word);
        let has_own_clause = before.iter().any(opens);
        let unfinished = after.last().is_none_or(|word| listed(UNFINISHED, word) || is_adverb(word));
        match end {
            // Its clause runs into the kept words: "we hold [that no officer] may search".
            None => !has_own_clause || unfinished || (before.last().is_some_and(opens) && after.len() <= 2),
            // It negates the kept verb before it: "does [not, on these facts,] apply".
            Some(_) if start.is_none() && before.iter().all(|word| is_adverb(word)) => true,
            Some(end) => !has_own_clause && unfinished && !(end..hidden.len()).any(|at| ends_sentence(hidden, at)),
        }
    };
    hidden.last().is_some_and(|token| token.word == "without")
        || (0..hidden.len()).any(|index| negates(hidden, index) && governs(index))
}

fn has_negation(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| negates(tokens, index))
}

/// Whether a word of one is the opposite of a word of the other: "lawful" and "unlawful".
fn has_opposite(these: &[Token], those: &[Token]) -> bool {
    let opposes = |long: &str, short: &str| {
        let prefixed = short.len() > 3 && long.strip_suffix(short).is_some_and(|rest| listed(NEGATIVE_PREFIXES, rest));
        prefixed
            || long.strip_suffix("less").is_some_and(|stem| stem.len() > 2 && short.strip_suffix("ful") == Some(stem))
    };
    these.iter().any(|this| those.iter().any(|that| opposes(&this.word, &that.word) || opposes(&that.word, &this.word)))
}

/// Whether putting `supplied` for `replaced` adds or removes a negation.
pub(crate) fn reverses(supplied: &[Token], replaced: &[Token]) -> bool {
    let stands_in = |tokens: &[Token]| tokens.iter().any(|token| listed(NEAR_NEGATIONS, &token.word));
    let differs = match (has_negation(supplied), has_negation(replaced)) {
        (true, false) => !stands_in(replaced),
        (false, true) => !stands_in(supplied) && hides_negation(replaced),
        (true, true) => false,
        (false, false) => {
            let has = |tokens: &[Token], word: &str| tokens.iter().any(|token| token.word == word);
            (has(supplied, "with") && has(replaced, "without")) || (has(supplied, "without") && has(replaced, "with"))
        }
    };
    // "[Not lawful]" for "unlawful" reverses twice.
    differs != has_opposite(supplied, replaced)
}

fn numbers(tokens: &[Token]) -> Vec<String> {
    let of = |token: &Token| {
        let digits: String = token.word.chars().filter(|c| c.is_numeric()).collect();
        number(&token.word).map(|value| value.to_string()).or(Some(digits).filter(|digits| !digits.is_empty()))
    };
    tokens.iter().filter_map(of).collect()
}

/// Whether `supplied` puts another number for one in `replaced`. "[The 1996 Act]" for "it" changes none.
pub(crate) fn renumbers(supplied: &[Token], replaced: &[Token]) -> bool {
    let (supplied, replaced) = (numbers(supplied), numbers(replaced));
    let lacks = |these: &[String], those: &[String]| those.iter().any(|number| !these.contains(number));
    lacks(&replaced, &supplied) && lacks(&supplied, &replaced)
}

/// Whether two wordings of one phrase differ in a number or a negation.
pub fn differ_in_sense(one: &str, other: &str) -> bool {
    let (one_tokens, other_tokens) = (tokens(one), tokens(other));
    let negations = |tokens: &[Token]| {
        tokens
            .iter()
            .filter(|token| is_negation(&token.word) || listed("without non unless except", &token.word))
            .count()
    };
    // "1.5" is not "1,5", nor "-5" "5", but "1,000" is "1000".
    let figures = |text: &str| -> Vec<String> {
        let figure = |word: &str| {
            word.trim_end_matches(|c: char| !c.is_numeric())
                .replace(['−', '–'], "-")
                .matches(|c: char| c.is_numeric() || ".-".contains(c))
                .collect()
        };
        text.split_whitespace().map(figure).filter(|figure: &String| !figure.is_empty()).collect()
    };
    let spelled = |tokens: &[Token]| tokens.iter().filter_map(|token| number(&token.word)).collect::<Vec<_>>();
    negations(&one_tokens) != negations(&other_tokens)
        || has_opposite(&one_tokens, &other_tokens)
        || figures(one) != figures(other)
        || spelled(&one_tokens) != spelled(&other_tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_omitted_negation_counts_only_where_it_governs_the_kept_words() {
        let governing = [
            "not",
            "does not",
            "doesn’t",
            "not, in our view,",
            "does not, in our view,",
            ", however, do not, on this record,",
            "never, and could",
            "that the exception does not",
            "that no officer",
            ", but there is no reason to",
            ". We do not hold that",
            "not search or",
            "only without",
        ];
        for hidden in governing {
            assert!(hides_negation(&tokens(hidden)), "{hidden}");
        }
        let harmless = [
            ", which is not new,",
            "who do not have a warrant",
            ", not a factual,",
            ", whether or not he consents,",
            "not only to cars but also",
            ". It does not matter here.",
            ". It does not. The",
            "had no warrant and",
            "in No. 12",
            "(though not always)",
            "without a warrant",
        ];
        for hidden in harmless {
            assert!(!hides_negation(&tokens(hidden)), "{hidden}");
        }
    }

    #[test]
    fn numbers_and_negations_differ_in_sense_and_spellings_do_not() {
        let cases = [
            ("30", "60", true),
            ("thirty", "sixty", true),
            ("1.5", "15", true),
            ("-5%", "5%", true),
            ("", "not", true),
            ("lawful", "unlawful", true),
            ("can", "can’t", true),
            ("1,000", "1000.", false),
            ("cannot", "can not", false),
            ("judgment", "judgement", false),
        ];
        for (one, other, expected) in cases {
            assert_eq!(differ_in_sense(one, other), expected, "{one} / {other}");
        }
    }
}
