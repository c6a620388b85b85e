//! Whether a file is the part of the record that a brief cites.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use locate::PrintedLine;

use super::paper::{self, Paper, Sort};
use super::words::{Word, bare, is_listed, numbers, words};
use super::{Basis, Fit, Pattern};

static ENTRY: Pattern = Pattern::new(
    r"(?i)(?:^|[^a-z])(?:ECF|Dkt|Docket|Doc|D\.I|D\.E)[._ ]*(?:Nos?[._ ]*|# ?)?0*([0-9]{1,4}(?:-[0-9]{1,3})?)(?:$|[^0-9-])",
);
static EXHIBIT: Pattern = Pattern::new(
    r"(?i)(?:^|[^a-z])(?:Exhibit|Exh?)[._ -]+(?:No\. ?)?([A-Z]{1,2}(?:-[0-9]{1,3})?|[0-9]{1,4}(?:-[A-Z])?)(?:$|[^a-z0-9])",
);
/// The words of a citation that name nobody.
const PLAIN: &str =
    "am amended at ex exh exhibit first for fourth hearing hrg in no of second supp support the third to 2d 3d";

/// What a file is labelled as.
pub(super) struct Labels {
    title: Option<Paper>,
    named: Option<Paper>,
    name: Vec<Word>,
    stamped_entry: Option<String>,
    named_entry: Option<String>,
    exhibit: Option<String>,
    named_exhibit: Option<String>,
    /// Bates numbers and an appendix's pages, by their prefix.
    stamps: HashMap<String, RangeInclusive<u32>>,
}

impl Labels {
    pub fn read(stem: &str, lines: &[PrintedLine]) -> Self {
        static STAMP: Pattern = Pattern::new(
            r"(?i)^case\b.*\b(?:Document|Doc\.?|ECF No\.|Dkt\.?)[ #:]*([0-9]+(?:-[0-9]+)?)\b.*\b(?:filed|page|entered)",
        );
        let stamped_entry = lines.iter().take_while(|line| line.page == 1).find_map(|line| STAMP.first(&line.text));
        let top = lines.iter().filter(|line| !STAMP.is_in(&line.text)).take(4).filter(|line| line.text.len() <= 24);
        Self {
            title: paper::title(lines),
            named: Paper::of_file_name(stem),
            name: words(stem),
            stamped_entry: stamped_entry.map(str::to_owned),
            named_entry: ENTRY.first(stem).map(str::to_owned),
            exhibit: top.into_iter().find_map(|line| EXHIBIT.first(&line.text)).map(label),
            named_exhibit: EXHIBIT.all(stem).pop().map(label),
            stamps: stamps(lines),
        }
    }

    fn mentions(&self, word: &Word) -> bool {
        self.title.iter().flat_map(|title| &title.words).chain(&self.name).any(|it| word.is_like(it))
    }
}

fn label(written: &str) -> String {
    bare(written.trim_start_matches('0'))
}

/// "ACME0001043", "JA 114" and "ROA.212", as a prefix and a number.
fn stamp(text: &str) -> Option<(String, u32)> {
    static STAMP: Pattern = Pattern::new(r"^[A-Z][A-Za-z._-]{0,15}[ ._-]?[0-9]{1,9}$");
    let text = text.trim_matches(['-', ' ']);
    let prefix = text.trim_end_matches(|ch: char| ch.is_ascii_digit());
    let number = text[prefix.len()..].parse().ok()?;
    STAMP.is_in(text).then(|| (bare(prefix), number))
}

/// A stamp stands by itself, or ends a legend. One that a sentence cites is not this file's.
fn stamps(lines: &[PrintedLine]) -> HashMap<String, RangeInclusive<u32>> {
    let mut stamps: HashMap<String, RangeInclusive<u32>> = HashMap::new();
    for line in lines.iter().filter(|line| line.text.ends_with(|ch: char| ch.is_ascii_digit())) {
        let is_legend = line.is_furniture || line.text.starts_with("CONFIDENTIAL");
        let last = || line.text.rsplit(' ').next().filter(|_| is_legend).and_then(stamp);
        if let Some((prefix, number)) = stamp(&line.text).or_else(last) {
            let range = stamps.entry(prefix).or_insert(number..=number);
            *range = number.min(*range.start())..=number.max(*range.end());
        }
    }
    stamps
}

pub(super) struct Record {
    entry: Option<String>,
    exhibit: Option<String>,
    paper: Option<Paper>,
    /// A deponent's or declarant's name, or what a motion is for.
    names: Vec<Word>,
    prefix: String,
    pages: Vec<u32>,
}

impl Record {
    pub fn new(name: &str, locators: &[&str]) -> Self {
        let exhibit = EXHIBIT.first(name).map(label);
        let mut names = words(name);
        names.retain(|word| {
            let is_label = exhibit.as_ref() == Some(&word.text) || is_listed(PLAIN, &word.text);
            !is_label && paper::sort_of(word).is_none() && paper::side_of(word).is_none()
        });
        let (prefix, pages) = match stamp(name) {
            Some((prefix, number)) => (prefix, vec![number]),
            None => (bare(name), locators.iter().filter_map(|it| numbers(it).first().copied()).collect()),
        };
        Self { entry: ENTRY.first(name).map(str::to_owned), exhibit, paper: Paper::titled(name), names, prefix, pages }
    }

    pub fn fit(&self, file: &Labels) -> Option<Fit> {
        if let Some(entry) = &self.entry {
            return match (&file.stamped_entry, &file.named_entry) {
                (Some(stamped), _) if stamped == entry => Some(Fit::by(Basis::Citation)),
                (None, Some(named)) if named == entry => Some(Fit::by(Basis::Name)),
                (_, named) => (named.as_ref() == Some(entry)).then_some(Fit::Perhaps(0)),
            };
        }
        let is_named = || self.names.iter().all(|word| file.mentions(word));
        if let Some(exhibit) = &self.exhibit {
            let (inside, outside) = (file.exhibit.as_ref(), file.named_exhibit.as_ref());
            // An exhibit to one paper may bear the label that it had in another.
            let agrees = inside.into_iter().chain(outside).all(|label| label == exhibit);
            let fit = if agrees && is_named() { Fit::by(Basis::Name) } else { Fit::Perhaps(1) };
            return [inside, outside].contains(&Some(exhibit)).then_some(fit);
        }
        if let Some(range) = file.stamps.get(&self.prefix).filter(|_| !self.pages.is_empty()) {
            let held = self.pages.iter().filter(|page| range.contains(page)).count();
            return (held > 0)
                .then(|| if held == self.pages.len() { Fit::by(Basis::Citation) } else { Fit::Perhaps(2) });
        }
        match &self.paper {
            Some(cited) => self.fit_by_title(cited, file, is_named()),
            None => self.is_file_name(file).then(|| Fit::by(Basis::Name)),
        }
    }

    fn is_file_name(&self, file: &Labels) -> bool {
        let name: String = file.name.iter().map(|word| word.text.as_str()).collect();
        let number = name.strip_prefix(&self.prefix);
        number.is_some_and(|it| it.is_empty() || it.parse::<u32>().is_ok_and(|number| self.pages == [number]))
    }

    fn fit_by_title(&self, cited: &Paper, file: &Labels, is_named: bool) -> Option<Fit> {
        let is_kin = |own: &&Paper| match (cited.sort, own.sort) {
            (Sort::Motion, Sort::Memorandum)
            | (Sort::Memorandum, Sort::Motion)
            | (Sort::Transcript, Sort::Deposition) => true,
            (cited, own) => cited == own,
        };
        let is_same = |own: &Paper| {
            let is_other_side = cited.is_plaintiffs.zip(own.is_plaintiffs).is_some_and(|(cited, own)| cited != own);
            own.sort == cited.sort && own.amendment == cited.amendment && !is_other_side
        };
        let kin = file.title.iter().chain(&file.named).filter(is_kin).count();
        let needs_its_name = matches!(cited.sort, Sort::Declaration | Sort::Deposition | Sort::Ruling);
        if kin == 0 || (needs_its_name && !is_named) {
            return None;
        }
        // The title outranks the file's name.
        let fits = is_named && file.title.as_ref().or(file.named.as_ref()).is_some_and(is_same);
        Some(if fits { Fit::by(Basis::Name) } else { Fit::Perhaps(kin as u8 + u8::from(is_named)) })
    }
}
