//! Finds the file of each authority that a brief cites.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use capture::fan_out;
use cites::matching::{Assessed, Basis, Decision, Fit, Matcher, Sought, WordRuns};
use locate::Folding;
use model::{Fingerprint, Flag, FlagKind};
use quotes::Searched;
use schemars::JsonSchema;
use serde::Serialize;

use crate::listing::{Listed, Listing, is_citelights};
use crate::quoted_source::logged;
use crate::{Engine, Error, LARGE, News, Source, Step, Watch, lock};

/// A shorter quotation could be in any decision.
const TELLING_WORDS: usize = 4;
/// If none of this many is in a file, more would only take time.
const MOST_QUOTATIONS: usize = 12;
const MOST_NAMED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MatchedBy {
    Citation,
    Docket,
    Name,
    Reviewer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    Name,
    Year,
}

/// What the brief says of an authority.
pub(crate) struct Wanted<'a> {
    pub authority: &'a cites::Authority,
    pub locators: Vec<&'a str>,
    /// Those that are tied to it.
    pub quotations: Vec<&'a quotes::Quotation>,
}

/// A path is relative to the brief's folder where it lies inside it, with "/" between its parts.
#[derive(Default)]
pub(crate) struct Supply {
    pub file: Option<(String, Arc<Source>, MatchedBy)>,
    /// Best first. Nothing is judged against them.
    pub candidates: Vec<String>,
    /// Each with a sentence, such as "389 U.S. 347 is Katz v. United States, not Ames v. Bell."
    pub differences: Vec<(Difference, Flag)>,
    pub doubts: Vec<Flag>,
}

#[derive(Default)]
pub(crate) struct Supplied {
    /// One for each that was wanted.
    pub supplies: Vec<Supply>,
    /// Such as a file that could not be read.
    pub warnings: Vec<String>,
    /// The scans whose names fit no authority.
    scans: Vec<String>,
}

impl Supplied {
    /// Any of them may be an authority that is still to pull, unless the reviewer has added it already.
    pub fn warn_of_scans(&mut self) {
        let used: Vec<_> = self.supplies.iter().filter_map(|it| Some(it.file.as_ref()?.0.as_str())).collect();
        self.scans.retain(|path| !used.contains(&model::last_segment(path)));
        if self.scans.is_empty() || used.len() == self.supplies.len() {
            return;
        }
        let count = model::counted(self.scans.len(), "scan was", "scans were");
        let names = self.scans[..self.scans.len().min(MOST_NAMED)].join(", ");
        let more = if self.scans.len() > MOST_NAMED { " and others" } else { "" };
        self.warnings.push(format!(
            "{count} passed over, having no text to match: {names}{more}. If one is a cited authority, add it to its citation."
        ));
    }
}

/// The brief is open already, so that its other drafts can be known.
pub(crate) fn supply(
    wanted: &[Wanted],
    (brief, listing): (&Source, &Listing),
    engine: &Engine,
    (watch, tell): (&Watch, &(dyn Fn(News) + Sync)),
) -> Result<Supplied, Error> {
    let sought: Vec<Sought> = wanted.iter().map(Wanted::sought).collect();
    let matcher = Matcher::new(&sought, brief.text());
    let reader = Reader { wanted, matcher, brief, wording: OnceLock::new(), engine, tell, open: Mutex::default() };
    let files = if wanted.is_empty() { &[] } else { &listing.files[..] };
    let (mut warnings, mut scans) = (listing.warnings.clone(), Vec::new());
    let (mut paths, mut assessed, mut titles) = (Vec::new(), Vec::new(), Vec::new());
    for (file, read) in files.iter().zip(reader.read_all(listing, files, watch)?) {
        match read {
            Read::Fits(fits, title) => {
                paths.push(&file.shown);
                assessed.push(fits);
                titles.push(title);
            }
            Read::Nothing => {}
            Read::Scan => scans.push(file.shown.clone()),
            Read::Unreadable(why) => warnings.push(format!("{} was passed over. {why}", file.shown)),
        }
    }

    let open = lock(&reader.open);
    let supply = |(decision, wanted): (Decision, &Wanted)| {
        let mut supply = Supply::default();
        supply.candidates.extend(decision.candidates.iter().map(|&file| paths[file].clone()));
        let cited = wanted.authority;
        if let Some((file, basis)) = decision.file {
            let source = open.sources.get(&assessed[file].content);
            supply.file = source.map(|source| (paths[file].clone(), source.clone(), basis.into()));
            if decision.lacks_a_party {
                let name = model::with_full_stop(&cited.name);
                let sentence = format!("The file has this citation, but its caption names only one party of {name}");
                supply.doubts.push(Flag::new(FlagKind::PartyDiffers, sentence));
            }
            if let Some((own, year)) = decision.other_year.zip(cited.year) {
                let sentence = format!("The brief gives {year}, but {} was decided in {own}.", cited.name);
                let flag = Flag::new(FlagKind::WrongYear, sentence).mended(year.to_string(), own.to_string());
                supply.differences.push((Difference::Year, flag));
            }
        }
        if let Some((file, cite, title)) = decision.another_case {
            let sentence = match title.filter(|_| titles[file]) {
                Some(title) => {
                    format!("{cite} is {}, not {}", cites::as_cited(&title), model::with_full_stop(&cited.name))
                }
                None => {
                    format!(
                        "{cite} is the decision in {}, whose caption does not name {}.",
                        model::last_segment(paths[file]),
                        cited.name
                    )
                }
            };
            supply.differences.push((Difference::Name, Flag::new(FlagKind::AnotherCase, sentence)));
        }
        supply
    };
    let supplies = reader.matcher.decide(&assessed).into_iter().zip(wanted).map(supply).collect();
    Ok(Supplied { supplies, warnings, scans })
}

impl From<Basis> for MatchedBy {
    fn from(basis: Basis) -> Self {
        match basis {
            Basis::Citation => Self::Citation,
            Basis::Docket => Self::Docket,
            Basis::Name => Self::Name,
        }
    }
}

impl Wanted<'_> {
    fn sought(&self) -> Sought<'_> {
        Sought { authority: self.authority, locators: &self.locators, has_quotations: self.telling().next().is_some() }
    }

    fn telling(&self) -> impl Iterator<Item = &&quotes::Quotation> {
        self.quotations.iter().filter(|quotation| quotation.text().split(' ').count() >= TELLING_WORDS)
    }

    /// A long misquotation also shows which file is meant.
    fn is_quoted_from(&self, source: &Source) -> bool {
        self.telling().take(MOST_QUOTATIONS).any(|quotation| {
            let finding = quotation.check(&Searched::whole(source.text()));
            finding.is_faithful() || (finding.is_close() && quotation.text().split(' ').count() >= 3 * TELLING_WORDS)
        })
    }
}

enum Read {
    /// With whether a reader can see its title, which may then be repeated.
    Fits(Assessed<Fingerprint>, bool),
    Nothing,
    Scan,
    Unreadable(String),
}

/// The files that may be chosen. A second that fits an authority as well as the first leaves it with neither, so only
/// the first is kept.
#[derive(Default)]
struct Open {
    sources: HashMap<Fingerprint, Arc<Source>>,
    taken: HashSet<(usize, Basis)>,
}

struct Reader<'a> {
    wanted: &'a [Wanted<'a>],
    matcher: Matcher<'a>,
    brief: &'a Source,
    wording: OnceLock<WordRuns>,
    engine: &'a Engine,
    tell: &'a (dyn Fn(News) + Sync),
    open: Mutex<Open>,
}

impl Reader<'_> {
    /// In the order of `files`.
    fn read_all(&self, listing: &Listing, files: &[Listed], watch: &Watch) -> Result<Vec<Read>, Error> {
        let done = AtomicUsize::new(0);
        let report = |done| watch.report(Step { what: "Reading authorities".into(), done, total: files.len() });
        let read = |&at: &usize| {
            if watch.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let read = self.read(listing, &files[at])?;
            report(done.fetch_add(1, Ordering::Relaxed) + 1);
            Ok((at, read))
        };
        report(0);
        // Longest first, so that the last to finish is a short one.
        let mut order: Vec<usize> = (0..files.len()).collect();
        order.sort_by_key(|&at| Reverse(files[at].length));
        let (large, small) = order.split_at(order.partition_point(|&at| files[at].length > LARGE));
        let all: Result<Vec<_>, _> = fan_out(small, read).into_iter().chain(large.iter().map(read)).collect();
        // Ctrl-C also ends the workers.
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let mut all = all?;
        all.sort_unstable_by_key(|(at, _)| *at);
        Ok(all.into_iter().map(|(_, read)| read).collect())
    }

    fn read(&self, listing: &Listing, listed: &Listed) -> Result<Read, Error> {
        let file = match listing.read(listed) {
            Ok(file) if is_citelights(file.bytes()) => return Ok(Read::Nothing),
            Ok(file) => file,
            Err(error) => return Ok(Read::Unreadable(error.to_string())),
        };
        let (content, name) = (file.fingerprint().clone(), file.file_name().to_owned());
        let copy = lock(&self.open).sources.get(&content).cloned();
        let source = match copy.map_or_else(|| self.engine.open(file).map(Arc::new), Ok) {
            Ok(source) => source,
            Err(error @ capture::Error::CannotStart(_)) => return Err(Error::NoWorker(error.to_string())),
            Err(error) => return Ok(Read::Unreadable(error.to_string())),
        };
        let fits = self.matcher.assess(&name, source.text(), &|at| self.wanted[at].is_quoted_from(&source));
        if fits.is_empty() && source.text().is_all_unread() {
            return Ok(Read::Scan);
        }
        if fits.is_empty() || self.is_draft(&source, &fits) {
            return Ok(Read::Nothing);
        }
        let shows_title = fits.iter().all(|(_, fit)| match fit {
            Fit::AnotherCase { title: Some(title), .. } => title.split(" v. ").all(|side| shows(&source, side)),
            _ => true,
        });
        let mut open = lock(&self.open);
        for (authority, fit) in &fits {
            if let Fit::Is { basis, .. } = fit
                && open.taken.insert((*authority, *basis))
            {
                open.sources.entry(content.clone()).or_insert_with(|| source.clone());
                (self.tell)(News::Supplied(*authority));
            }
        }
        Ok(Read::Fits(Assessed { content, fits }, shows_title))
    }

    /// A file with a cited decision's own citation is that decision, however much of it the brief repeats.
    fn is_draft(&self, source: &Source, fits: &[(usize, Fit)]) -> bool {
        let is_reported = |(at, fit): &(usize, Fit)| {
            self.wanted[*at].authority.kind == cites::Kind::Case
                && matches!(fit, Fit::Is { basis: Basis::Citation, .. })
        };
        let brief = || self.wording.get_or_init(|| WordRuns::of(self.brief.text()));
        !fits.iter().any(is_reported) && WordRuns::of(source.text()).is_draft_of(brief())
    }
}

/// A party's name may be under a bar.
pub(crate) fn shows(source: &Source, words: &str) -> bool {
    let found = source.text().find(words, Folding::TYPOGRAPHY);
    found.first().is_some_and(|passage| logged(source.visible(passage)))
}
