//! The words of a name, and when two of them are the same word.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Word {
    /// In lower case, without accents or marks.
    pub text: String,
    /// It had a full stop or an apostrophe, or is a usual abbreviation without one.
    pub is_short: bool,
    pub is_capitals: bool,
    /// Few parties have it. Only a party sets this.
    pub is_distinctive: bool,
}

/// File names lose their full stops.
pub(super) const SHORT: &str = "admin am assn assoc auth bd bhd bros chem cmty cnty comm commn commr constr cty dept dev dist \
    div educ elec envtl fed fin gen gov govt grp hosp indus ins inst intl lab labs med mfg mgmt mut nat natl org pac \
    pharm pharms prod prods pub ry sch sec secy serv servs sys tech techs tel transp twp univ";

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Initials are joined: "F. C. C." is one word.
pub(super) fn words(name: &str) -> Vec<Word> {
    let plain: String = name.nfkd().filter(|ch| !is_combining_mark(*ch)).collect();
    let mut words: Vec<Word> = Vec::new();
    let mut after_initial = false;
    let is_apostrophe = |ch: char| matches!(ch, '\'' | '’');
    for piece in plain.split_inclusive(|ch: char| !ch.is_alphanumeric() && !is_apostrophe(ch)) {
        let letters: String = piece.chars().filter(|ch| ch.is_alphanumeric()).collect();
        if letters.is_empty() {
            after_initial &= piece == " ";
            continue;
        }
        let text = letters.to_lowercase();
        let is_initial = text.len() == 1 && letters.chars().all(char::is_alphabetic);
        match words.last_mut() {
            Some(last) if is_initial && after_initial => {
                last.text.push_str(&text);
                (last.is_short, last.is_capitals) = (false, true);
            }
            _ => {
                let is_short = piece.ends_with('.') || piece.contains(is_apostrophe) || is_listed(SHORT, &text);
                let is_capitals = !letters.contains(char::is_lowercase);
                words.push(Word { text, is_short, is_capitals, is_distinctive: false });
            }
        }
        after_initial = is_initial && !piece.ends_with(',');
    }
    words
}

impl Word {
    /// The same, but for a plural or one slip in a long word.
    pub fn is_spelled_like(&self, other: &Self) -> bool {
        let (one, other) = (self.text.as_str(), other.text.as_str());
        let shorter = one.len().min(other.len());
        one == other
            || (shorter >= 4 && one.trim_end_matches('s') == other.trim_end_matches('s'))
            || (shorter >= 7 && one.len().abs_diff(other.len()) <= 1 && strsim::osa_distance(one, other) <= 1)
    }

    /// "Pac." begins "Pacific"; "Mfg." and "Dep't" keep some of their words' letters, in order.
    pub fn abbreviates(&self, long: &Self) -> bool {
        if !self.is_short || self.text.len() >= long.text.len() || self.text.chars().next() != long.text.chars().next()
        {
            return false;
        }
        // "Lab'ys" is the plural of "Lab'y".
        let kept = self.text.strip_suffix("ys").unwrap_or(&self.text);
        let mut letters = long.text.chars();
        kept.chars().all(|wanted| letters.any(|letter| letter == wanted))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.is_spelled_like(other) || self.abbreviates(other) || other.abbreviates(self)
    }
}

/// Its letters and digits, in lower case.
pub(super) fn bare(text: &str) -> String {
    text.chars().filter(|ch| ch.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn numbers(text: &str) -> Vec<u32> {
    text.split(|ch: char| !ch.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
