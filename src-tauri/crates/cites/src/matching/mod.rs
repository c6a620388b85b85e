//! Which supplied file is which authority.
//!
//! [`Matcher::assess`] reads one file against all the authorities, so that it can be closed at once if it is none of
//! them. [`Matcher::decide`] then weighs what was found in all the files.

mod caption;
mod case;
mod court;
mod decide;
mod drafts;
mod law;
mod names;
mod paper;
mod record;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{BTreeSet, HashMap};

use locate::{PrintedLine, Text};
use regex::Regex;

use self::caption::Caption;
use self::case::Case;
pub use self::decide::{Assessed, Decision};
pub use self::drafts::WordRuns;
use self::law::{Law, Provisions};
use self::record::{Labels, Record};
use crate::{Authority, Kind};

/// What the brief says of an authority.
pub struct Sought<'a> {
    pub authority: &'a Authority,
    pub locators: &'a [&'a str],
    pub has_quotations: bool,
}

/// The strongest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Basis {
    /// The file's own citation, section heading or stamp.
    Citation,
    Docket,
    Name,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    Is {
        basis: Basis,
        /// The year that the file plainly states, where the brief gives another.
        other_year: Option<u16>,
        /// Whether its citation or its page numbers tell it from other decisions between these parties.
        is_pinned: bool,
        /// It has the citation and one of the two parties. The other may be wrong, or an official's successor.
        lacks_a_party: bool,
    },
    /// A higher number is likelier.
    Perhaps(u8),
    /// It has this citation, and other parties.
    AnotherCase { cite: String, title: Option<String> },
}

impl Fit {
    fn by(basis: Basis) -> Self {
        Self::Is { basis, other_year: None, is_pinned: true, lacks_a_party: false }
    }
}

pub struct Matcher<'a> {
    sought: &'a [Sought<'a>],
    cases: HashMap<usize, Case<'a>>,
    /// The cases by their citations, dockets and the beginnings of their parties' names.
    index: HashMap<String, Vec<usize>>,
    laws: Vec<(usize, Law)>,
    records: Vec<(usize, Record)>,
    /// The brief's own, which tells its record from the papers of other actions.
    action: Caption,
}

impl<'a> Matcher<'a> {
    pub fn new(sought: &'a [Sought<'a>], brief: &Text) -> Self {
        let action = Caption::read(&brief.printed_lines().collect::<Vec<_>>());
        let mut matcher = Self {
            sought,
            cases: HashMap::new(),
            index: HashMap::new(),
            laws: Vec::new(),
            records: Vec::new(),
            action,
        };
        for (at, one) in sought.iter().enumerate() {
            match one.authority.kind {
                Kind::Case => {
                    let case = Case::new(one);
                    for key in case.keys() {
                        matcher.index.entry(key).or_default().push(at);
                    }
                    matcher.cases.insert(at, case);
                }
                Kind::Law => matcher.laws.push((at, Law::new(&one.authority.name))),
                Kind::Record => matcher.records.push((at, Record::new(&one.authority.name, one.locators))),
                Kind::Other => {}
            }
        }
        matcher
    }

    /// How a file fits each authority that it may be. `is_quoted` says whether it has one of an authority's quotations.
    pub fn assess(&self, file_name: &str, text: &Text, is_quoted: &dyn Fn(usize) -> bool) -> Vec<(usize, Fit)> {
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let lines: Vec<PrintedLine> = text.printed_lines().collect();
        let caption = Caption::read(&lines);
        let file = case::File::new(stem, text, &caption);
        let likely: BTreeSet<usize> =
            file.keys().iter().filter_map(|key| self.index.get(key)).flatten().copied().collect();
        let mut fits = Vec::new();
        for at in likely {
            fits.extend(self.cases.get(&at).and_then(|case| case.fit(&file, &|| is_quoted(at))).map(|fit| (at, fit)));
        }
        let is_reported = !caption.cites.is_empty() || !file.stars.is_empty() && caption.has_byline;
        let is_cited_case = fits.iter().any(|(_, fit)| matches!(fit, Fit::Is { .. }));
        if !self.laws.is_empty()
            && !is_reported
            && !caption.has_byline
            && caption.titles.is_empty()
            && caption.volume.is_none()
        {
            let provisions = Provisions::read(stem, &lines);
            fits.extend(self.laws.iter().filter_map(|(at, law)| Some((*at, law.fit(&provisions)?))));
        }
        if !self.records.is_empty() && !is_reported {
            let labels = Labels::read(stem, &lines);
            let is_foreign = is_cited_case || caption.is_of_another_action(&self.action);
            for (at, record) in &self.records {
                match record.fit(&labels) {
                    Some(Fit::Is { .. }) if is_foreign => fits.push((*at, Fit::Perhaps(0))),
                    Some(fit) if !is_foreign => fits.push((*at, fit)),
                    _ => {}
                }
            }
        }
        if is_scan(text) {
            for (_, fit) in &mut fits {
                *fit = Fit::Perhaps(1);
            }
        }
        fits
    }
}

/// The parties of the decision that a file is, as its caption gives them.
pub fn title_of(text: &Text) -> Option<String> {
    let titles = Caption::read(&text.printed_lines().collect::<Vec<_>>()).titles;
    titles.into_iter().map(|title| title.written).min_by_key(String::len)
}

/// A stamp is all that can be read of it, so nothing shows that it is what its name says.
fn is_scan(text: &Text) -> bool {
    text.is_empty() || text.is_all_unread()
}

/// A pattern written in this module. The tests run every one.
struct Pattern(std::sync::OnceLock<Option<Regex>>, &'static str);

impl Pattern {
    const fn new(source: &'static str) -> Self {
        Self(std::sync::OnceLock::new(), source)
    }

    fn regex(&self) -> Option<&Regex> {
        // Unicode's word classes are slow to compile and to run, and the words sought are English.
        let ascii = || self.1.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[[:word:]]").replace(r"\W", "[[:^word:]]");
        let regex = self.0.get_or_init(|| Regex::new(&ascii()).ok()).as_ref();
        debug_assert!(regex.is_some(), "{}", self.1);
        regex
    }

    fn is_in(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    fn find<'t>(&self, text: &'t str) -> Option<regex::Match<'t>> {
        self.regex()?.find(text)
    }

    /// The first group that took part, in each match.
    fn all<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let matches = self.regex().into_iter().flat_map(|regex| regex.captures_iter(text));
        matches.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.as_str())).collect()
    }

    fn first<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.all(text).into_iter().next()
    }
}
