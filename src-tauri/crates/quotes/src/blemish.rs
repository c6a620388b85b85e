//! Marks of scanning and conversion in a file's text. A difference that is only one of these is a doubt, since the
//! page that the court printed may not have it.

use crate::sentences::may_end_sentence;
use crate::tokens::Token;

/// What OCR takes for what.
const CONFUSED: [(&str, &str); 6] = [("rn", "m"), ("in", "m"), ("cl", "d"), ("li", "h"), ("1", "l"), ("0", "o")];
/// In bytes. Shorter words that look alike are different words: "clay" and "day".
const SHORTEST_BLURRED: usize = 7;

/// How many tokens of each side are one word, but for a hyphen in it, a lost bracket, small capitals or letters that look alike.
pub(crate) fn same_word(quote: &[Token], source: &[Token]) -> Option<(usize, usize)> {
    let (ours, theirs) = (quote.first()?, source.first()?);
    if !ours.word.starts_with(char::is_alphabetic) || ours.word.as_bytes().first() != theirs.word.as_bytes().first() {
        return None;
    }
    // "[i]nvidious" without its second bracket. One that opens several words has its match further on.
    let is_closed = || source.iter().take(12).any(|token| token.key.contains(']'));
    if ours.word == theirs.word {
        let has_lost_bracket = theirs.key.strip_prefix('[') == Some(&ours.key) && !is_closed();
        // Small capitals, as of a judge's name, are converted to large ones.
        let was_small = ours.key.starts_with(char::is_uppercase) && !theirs.key.contains(char::is_lowercase);
        return (has_lost_bracket || (was_small && ours.key.contains(char::is_lowercase))).then_some((1, 1));
    }
    for (quoted, taken) in [(1, 1), (1, 3), (3, 1)] {
        if let Some((ours, theirs)) = unbroken(quote, quoted).zip(unbroken(source, taken))
            && (ours == theirs || (ours.len() >= SHORTEST_BLURRED && blurred(&ours) == blurred(&theirs)))
        {
            return Some((quoted, taken));
        }
    }
    None
}

/// One word, or two without the hyphen between them.
fn unbroken(tokens: &[Token], count: usize) -> Option<String> {
    match tokens.get(..count)? {
        [word] => Some(word.key.clone()),
        [head, hyphen, tail] if hyphen.key == "-" && hyphen.span.len() == 1 && tail.is_word() => {
            Some(format!("{}{}", head.key, tail.key))
        }
        _ => None,
    }
}

fn blurred(word: &str) -> String {
    CONFUSED.iter().fold(word.to_owned(), |word, (from, to)| word.replace(from, to))
}

/// Whether a token is a speck: a mark where no writer would put one.
pub(crate) fn is_speck(source: &[Token], at: usize) -> bool {
    let Some([before, mark, after]) = at.checked_sub(1).and_then(|from| source.get(from..=at + 1)) else {
        return false;
    };
    let goes_on = after.key.starts_with(char::is_lowercase);
    match mark.key.as_str() {
        "-" => {
            goes_on && before.span.end < mark.span.start && mark.span.end == after.span.start && mark.span.len() == 1
        }
        "." => goes_on && (before.key == "," || (before.is_word() && may_end_sentence(&before.word))),
        "•" | "·" | "■" | "^" | "~" | "|" => true,
        _ => false,
    }
}
