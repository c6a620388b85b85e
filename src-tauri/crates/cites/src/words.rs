//! Reads backwards, word by word, for the name that stands before a citation.

use crate::table::{self, key};

/// No name has a longer word, and a limit keeps each look back short.
const LONGEST_WORD: usize = 60;

/// Capitalised only because they begin a sentence, or else no part of a name.
const OPENERS: &str = "see cf accord compare contra but also eg in under as although though while because since unlike like \
    when whereas after before thus and or both following applying citing quoting per from with to for by on at if then \
    however moreover further furthermore similarly likewise indeed here there finally first, second, third, yet nor \
    accordingly therefore hence notably importantly instead rather additionally consequently nevertheless nonetheless \
    recently later even given despite consider take unless until whether that this these those id ibid courts' court's \
    circuit's neither either generally specifically again still now today";

/// Those that the list of abbreviations lacks.
const ABBREVIATIONS: &str = "mr mrs ms dr jr sr mt ft pl pls def defs resp resps pet petr app supp suppl opp mot mem br decl \
    dep aff compl ex exh civ crim proc evid stat rev ann reg regs const pen gov govt veh welf fam jud prof jur lit cir ct \
    pharms labs assn dept natl intl commn comm bur cnty entm envt prods inds ents amer calif penn tex wis ore phila balt \
    chi cin litig secs med bio biol elecs ent auths sols assur reins ry trans nav cath presb hum rts just pol emps \
    corrs crim invs cap advoc conf lib libr ord admin hrg prelim inj summ orig amend approp arg rel rem prac occ alco bev agric unemp oblig est dom \
    com bus corp fin ins lab educ elec saf gen util transp nat envtl pub res loc mun prop prob hous";

pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub start: usize,
    /// With the punctuation after it, but not a bracket or quotation mark before it.
    pub text: &'a str,
    /// It follows an opening bracket, quotation mark or dash, so no name runs back past it.
    pub is_first: bool,
}

impl Word<'_> {
    pub fn key(&self) -> String {
        key(self.text)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.chars().any(char::is_uppercase)
    }

    pub fn has_comma(&self) -> bool {
        self.text.ends_with(',')
    }

    pub fn is_opener(&self) -> bool {
        let word = self.text.to_lowercase().replace('’', "'").replace('.', "");
        // "In" opens a sentence, but "IN" and "A.S." are initials.
        let is_initials = self.text.chars().filter(|ch| ch.is_uppercase()).count() > 1;
        !is_initials && (is_among(OPENERS, &word) || is_among(OPENERS, word.trim_end_matches(',')))
    }

    /// Whether it ends a sentence, a clause or a quotation.
    pub fn is_last(&self) -> bool {
        let text = self.text.trim_end_matches(',');
        if text.ends_with([';', ':', '?', '"', '”', ')', ']']) {
            return true;
        }
        // A footnote's call may be left after the stop.
        let is_trailing = |ch: char| ch.is_numeric() || "'’*†".contains(ch);
        let Some(stem) = self
            .text
            .trim_end_matches(is_trailing)
            .strip_suffix('.')
            .filter(|it| !(it.ends_with(char::is_numeric) && self.text.ends_with(char::is_numeric)))
        else {
            return false;
        };
        !is_abbreviated(stem)
    }
}

/// Whether a stop after this word belongs to it.
pub(crate) fn is_abbreviated(stem: &str) -> bool {
    let last = stem.rsplit(['.', '-', '–', '/']).next().unwrap_or(stem);
    if !last.ends_with(char::is_alphabetic) || last.starts_with(|ch: char| ch.is_ascii_digit()) {
        return false;
    }
    let word = key(last);
    let is_listed = |word: &str| table::is_abbreviation(word) || is_among(ABBREVIATIONS, word);
    let is_acronym = word.len() > 1 && !last.contains(char::is_lowercase);
    word.chars().count() == 1
        || is_listed(&word)
        || word.strip_suffix('s').is_some_and(is_listed)
        || !(is_acronym || word.contains(['a', 'e', 'i', 'o', 'u', 'y']))
}

/// The words between `floor` and `end`, from the last.
pub(crate) fn before(text: &str, floor: usize, mut end: usize) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let head = text.get(floor..end)?.trim_end();
        let mut start = head.len();
        let mut is_first = false;
        for (at, ch) in head.char_indices().rev() {
            is_first = matches!(ch, '(' | '[' | '“' | '‘' | '—');
            if is_first || ch.is_whitespace() {
                break;
            }
            if head.len() - at > LONGEST_WORD {
                return None;
            }
            start = at;
        }
        end = floor + head[..start].trim_end_matches(['(', '[', '“', '‘', '—']).len();
        if head[start..].starts_with('"') {
            (start, is_first) = (start + 1, true);
        }
        (start < head.len()).then(|| Word { start: floor + start, text: &head[start..], is_first })
    })
}

/// Where the run of capitalised words that ends at `end` begins. `joins` says which other words may stand inside it,
/// and which commas.
pub(crate) fn title_start(
    text: &str,
    floor: usize,
    end: usize,
    most: usize,
    joins: impl Fn(&Word, &str) -> bool,
) -> Option<usize> {
    let mut start = None;
    for (count, word) in before(text, floor, end).take(most).enumerate() {
        let is_joined = || joins(&word, text[word.start + word.text.len()..end].trim_start());
        if word.is_last() || (word.has_comma() && count > 0 && !is_joined()) {
            break;
        }
        if word.is_capitalised() {
            if word.is_opener() {
                break;
            }
            start = Some(word.start);
        } else if !is_joined() {
            break;
        }
        if word.is_first {
            break;
        }
    }
    start
}

/// A caption's "KATZ v. UNITED STATES." as a sentence has it. Short words in capitals may be initials, and stay.
pub fn as_cited(title: &str) -> String {
    let recased = |word: &str| {
        let letters = word.chars().filter(|letter| letter.is_alphabetic()).count();
        let is_shouted = !word.contains(char::is_lowercase) && !word.trim_end_matches(['.', ',']).contains(['.', '&']);
        let first = word.ceil_char_boundary(1);
        match key(word).as_str() {
            "of" | "the" | "and" | "et" | "al" if is_shouted => word.to_lowercase(),
            short if is_shouted && (letters > 3 || ["co", "inc", "ltd", "new"].contains(&short)) => {
                format!("{}{}", &word[..first], word[first..].to_lowercase())
            }
            _ => word.to_owned(),
        }
    };
    // A running head has its page's number at one end.
    let is_folio = |word: &str| word.len() < 3 && word.chars().all(|letter| letter.is_ascii_digit());
    let title = title.split_once(' ').filter(|(first, _)| is_folio(first)).map_or(title, |(_, rest)| rest);
    let title = title.trim_end_matches([',', ' ']).split(' ').map(recased).collect::<Vec<_>>().join(" ");
    match title.strip_suffix('.') {
        Some(bare) if !is_abbreviated(bare.rsplit(' ').next().unwrap_or(bare)) => bare.to_owned(),
        _ => title,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_caption_is_written_as_it_is_cited() {
        for (caption, cited) in [
            ("KATZ v. UNITED STATES.", "Katz v. United States"),
            ("FTC v. AT&T MOBILITY, LLC", "FTC v. AT&T Mobility, LLC"),
            ("CITY OF AMES v. BELL CO.", "City of Ames v. Bell Co."),
            ("2 ASHCROFT v. IQBAL", "Ashcroft v. Iqbal"),
            ("McCoy v. U.S. Bank,", "McCoy v. U.S. Bank"),
        ] {
            assert_eq!(super::as_cited(caption), cited);
        }
    }
}
