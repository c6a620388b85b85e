//! What comes along when words are pasted from a brief or a research service: quotation marks, a star page, a citation.

use std::sync::LazyLock;

use regex::Regex;

use crate::fold::{bare_word, is_quote};
use crate::{Leeway, layout};

/// In words. No citation is longer.
const LONGEST_CITATION: usize = 45;
/// All that a citation may have in lower case. "overruled" or "dissenting" would change the sense, and is not among them.
const CITATION_WORDS: [&str; 37] = [
    "v",
    "vs",
    "of",
    "the",
    "and",
    "for",
    "in",
    "re",
    "ex",
    "rel",
    "parte",
    "et",
    "al",
    "de",
    "at",
    "n",
    "p",
    "pp",
    "slip",
    "op",
    "supra",
    "per",
    "curiam",
    "en",
    "banc",
    "emphasis",
    "added",
    "citation",
    "citations",
    "omitted",
    "internal",
    "quotation",
    "marks",
    "original",
    "footnote",
    "cleaned",
    "up",
];
/// Words in a case's name that end with a full stop, besides initials.
const ABBREVIATIONS: [&str; 30] = [
    "vs", "co", "corp", "inc", "ltd", "bros", "ins", "mfg", "bd", "educ", "dist", "sch", "univ", "hosp", "sys",
    "servs", "am", "fed", "mut", "gen", "indus", "ry", "st", "rel", "al", "id", "ibid", "dep", "tr", "decl",
];

/// An excerpt with some of that taken off.
pub(crate) struct Trimmed {
    pub words: String,
    pub leeway: Vec<Leeway>,
    /// A citation that stood where the source could have one of its own.
    citation: Option<String>,
}

impl Trimmed {
    /// Whether the source goes on much as the citation does. Then the excerpt quotes that too, and gets it wrong.
    pub fn misquotes(&self, following: &[String]) -> bool {
        let Some(citation) = &self.citation else { return false };
        let cited: Vec<String> = citation.split_whitespace().map(bare_word).collect();
        let following: Vec<String> = following.iter().take(cited.len() + 2).map(|word| bare_word(word)).collect();
        following.first() == cited.first() || cited.iter().filter(|word| following.contains(word)).count() >= 2
    }
}

/// Those that take off least come first.
pub(crate) fn trimmings(excerpt: &str) -> Vec<Trimmed> {
    let excerpt = excerpt.trim();
    let mut all = vec![Trimmed { words: excerpt.to_owned(), leeway: Vec::new(), citation: None }];
    all.extend(without_citation(excerpt));
    for (leeway, trim) in
        [(Leeway::StarPage, without_stars as fn(&str) -> Option<String>), (Leeway::QuotationMarks, unquoted)]
    {
        for at in 0..all.len() {
            let Some(words) = trim(&all[at].words) else { continue };
            let leeway = [&all[at].leeway[..], &[leeway]].concat();
            all.push(Trimmed { words, leeway, citation: all[at].citation.clone() });
        }
    }
    all.retain(|it| !it.leeway.is_empty() && it.words.contains(char::is_alphanumeric));
    all.sort_by_key(|it| std::cmp::Reverse(it.words.len()));
    all
}

fn unquoted(words: &str) -> Option<String> {
    Some(words.strip_prefix(is_quote)?.strip_suffix(is_quote)?.trim().to_owned())
}

fn without_stars(words: &str) -> Option<String> {
    static STAR: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"\[\*{1,4}[0-9]{1,5}\]|(?:^|[ \n])\*{1,4}[0-9]{1,5}(?-u:\b)").ok());
    let (mut kept, mut from) = (String::new(), 0);
    for star in words.contains('*').then(|| STAR.as_ref()).flatten()?.find_iter(words) {
        let stands_alone =
            star.as_str().ends_with(']') || words[star.end()..].chars().next().is_none_or(char::is_whitespace);
        if stands_alone && (star.as_str().ends_with(']') || !layout::follows_citation(&words[..star.start()])) {
            kept.push_str(&words[from..star.start()]);
            from = star.end();
        }
    }
    (from > 0).then(|| (kept + &words[from..]).trim().to_owned())
}

fn without_citation(excerpt: &str) -> Vec<Trimmed> {
    let mut trimmed = Vec::new();
    let starts = excerpt.rmatch_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    for start in starts.filter(|&start| !excerpt[start..].starts_with(char::is_whitespace)).take(LONGEST_CITATION) {
        let (words, citation) = (excerpt[..start].trim_end(), &excerpt[start..]);
        let first = citation.split_whitespace().next().unwrap_or_default();
        if !could_be_cited(first) {
            break;
        }
        let is_own_paragraph = excerpt[words.len()..start].matches('\n').count() >= 2;
        let is_plainly_apart = is_own_paragraph || (words.starts_with(is_quote) && words.ends_with(is_quote));
        if (is_plainly_apart || words.ends_with(['.', '?', '!'])) && is_citation(citation, is_plainly_apart) {
            let citation = (!is_own_paragraph).then(|| citation.to_owned());
            trimmed.push(Trimmed { words: words.to_owned(), leeway: vec![Leeway::Citation], citation });
        }
    }
    trimmed
}

fn could_be_cited(word: &str) -> bool {
    let bare = bare_word(word);
    let changes_sense = [
        "but",
        "contra",
        "cf",
        "not",
        "overruled",
        "reversed",
        "revd",
        "vacated",
        "abrogated",
        "dissent",
        "dissenting",
    ];
    !changes_sense.contains(&&*bare)
        && (word.contains(|ch: char| ch.is_uppercase() || ch.is_ascii_digit())
            || bare.is_empty()
            || CITATION_WORDS.contains(&&*bare))
}

/// A name, if any, and then a reporter's page, a code's section, a transcript's lines or "Id.", with nothing after.
fn is_citation(citation: &str, is_plainly_apart: bool) -> bool {
    static PLACE: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let reporter = r"[0-9]+ (?:[A-Z][A-Za-z'’&]*\. ?|WL |LEXIS )+(?:[0-9](?:d|th))?,? ?(?:at |§+ ?)?[0-9]";
        Regex::new(&format!(r"{reporter}|(?:Dep|Tr)\.,? (?:at )?[0-9]+:[0-9]|^\(?(?:Id|Ibid)\.(?:,? at \*?[0-9]|\)?$)"))
            .ok()
    });
    let words: Vec<&str> = citation.split_whitespace().collect();
    let has_digit = |word: &str| word.contains(|ch: char| ch.is_ascii_digit());
    let name = &words[..words.iter().position(|word| has_digit(word)).unwrap_or(words.len())];
    let is_abbreviation = |word: &str| {
        let bare = bare_word(word);
        bare.len() == 1 || word.matches('.').count() > 1 || ABBREVIATIONS.contains(&&*bare)
    };
    let holds_sentence =
        name.iter().any(|word| word.ends_with(['?', '!']) || (word.ends_with('.') && !is_abbreviation(word)));
    let is_named = |word: &&str| matches!(&*bare_word(word), "v" | "re" | "parte" | "id" | "ibid" | "dep" | "tr");
    let ends = words.len() == 1 || words.last().is_some_and(|last| has_digit(last) || last.contains(')'));
    ends && (is_plainly_apart || (!holds_sentence && (name.is_empty() || name.iter().any(is_named))))
        && PLACE.as_ref().is_some_and(|place| place.is_match(&words.join(" ")))
}
