//! Whether a file is the decision that a brief cites.

use std::ops::RangeInclusive;

use locate::{Folding, Text};

use super::caption::{Caption, Docket, dockets};
use super::court::{Court, family};
use super::names::{Likeness, Party, Title};
use super::words::{bare, numbers};
use super::{Basis, Fit, Pattern, Sought};
use crate::{Authority, ReporterCite};

/// The syllabus and headnotes may fill this many pages before the first star.
const UNMARKED_PAGES: u32 = 15;
/// Old reports print the arguments of counsel too.
const MOST_UNMARKED_PAGES: u32 = 100;
/// In characters. An order that grants or denies review is shorter.
const SHORTEST_OPINION: usize = 1500;

pub(super) struct File<'a> {
    text: &'a Text,
    caption: &'a Caption,
    stem: &'a str,
    named: Title,
    pub stars: Vec<RangeInclusive<u32>>,
    /// A reporter's, since a slip opinion's begin at 1.
    folios: Option<RangeInclusive<u32>>,
    /// Its own citations.
    cites: Vec<ReporterCite>,
}

impl<'a> File<'a> {
    pub fn new(stem: &'a str, text: &'a Text, caption: &'a Caption) -> Self {
        let folios = text.folio_pages().filter(|pages| *pages.start() > 2);
        let mut cites = caption.cites.clone();
        if let (Some(volume), Some(pages), true) = (&caption.volume, &folios, cites.is_empty()) {
            cites.push(ReporterCite {
                volume: volume.clone(),
                reporter: "U.S.".into(),
                page: Some(pages.start().to_string()),
            });
        }
        Self { text, caption, stem, named: Title::of_file_name(stem), stars: text.starred_pages(), folios, cites }
    }

    pub fn keys(&self) -> Vec<String> {
        let mut keys: Vec<String> =
            self.cites.iter().map(|cite| cite.volume.clone() + "/" + cite.page.as_deref().unwrap_or("")).collect();
        let in_name = numbers(self.stem);
        // A series' number may stand between the volume and the page.
        keys.extend(
            [2, 3].iter().flat_map(|&size| in_name.windows(size)).map(|it| format!("{}/{}", it[0], it[it.len() - 1])),
        );
        keys.extend(self.caption.dockets.iter().chain(&dockets(self.stem)).map(docket_key));
        let titles = self.caption.titles.iter().chain([&self.named]);
        keys.extend(titles.flat_map(|title| &title.sides).flat_map(Party::lookups));
        keys
    }

    fn is_order_on_review(&self) -> bool {
        static ORDER: Pattern =
            Pattern::new(r"(?is)\b(?:certiorari|rehearing|review|leave to appeal)\b.*\b(?:denied|granted|dismissed)\b");
        self.text.len() < SHORTEST_OPINION
            && ORDER.is_in(&self.text.printed_lines().map(|line| line.text + " ").collect::<String>())
    }
}

fn docket_key((year, serial): &Docket) -> String {
    format!("{year}-{serial}")
}

pub(super) struct Case<'a> {
    authority: &'a Authority,
    parties: Vec<Party>,
    dockets: Vec<Docket>,
    court: Option<Court>,
    pinpoints: Vec<u32>,
    has_quotations: bool,
}

impl<'a> Case<'a> {
    pub fn new(sought: &Sought<'a>) -> Self {
        let authority = sought.authority;
        let pinpoints = sought.locators.iter().filter_map(|it| numbers(it.rsplit([',', ' ']).next()?).first().copied());
        Self {
            authority,
            parties: authority.parties.iter().map(|name| Party::cited(name)).filter(|it| !it.is_empty()).collect(),
            dockets: authority.docket.as_deref().map(dockets).unwrap_or_default(),
            court: Court::cited(authority),
            pinpoints: pinpoints.collect(),
            has_quotations: sought.has_quotations,
        }
    }

    pub fn keys(&self) -> Vec<String> {
        let cites =
            self.authority.cites.iter().filter_map(|cite| Some(format!("{}/{}", cite.volume, cite.page.as_ref()?)));
        cites.chain(self.dockets.iter().map(docket_key)).chain(self.parties.iter().flat_map(Party::keys)).collect()
    }

    pub fn fit(&self, file: &File, is_quoted: &dyn Fn() -> bool) -> Option<Fit> {
        if let Some(cite) = self.authority.cites.iter().find(|cite| cite.page.is_some() && file.cites.contains(cite)) {
            return Some(self.fit_by_citation(cite, file));
        }
        let caption = file.caption;
        if self.court.zip(caption.court).is_some_and(|(cited, own)| !cited.may_be(own))
            || (self.court == Some(Court::Supreme) && caption.is_by_a_judge)
        {
            return None;
        }
        let in_caption = caption.titles.iter().map(|title| title.likeness(&self.parties)).max();
        let likeness = in_caption.unwrap_or(Likeness::None).max(file.named.likeness(&self.parties));
        let is_stranger = !self.parties.is_empty() && in_caption.is_some() && !self.is_recognisable(caption);
        let has_docket = !is_stranger && self.dockets.iter().any(|docket| caption.dockets.contains(docket));
        let is_labelled = self.is_cited_in_name(file.stem);
        if likeness == Likeness::None && !has_docket && !is_labelled {
            return None;
        }

        let has_pages = self.has_pages(file);
        let year = self.year_agrees(caption);
        if self.is_reported_elsewhere(file) {
            // A slip in the brief's volume or page looks like this.
            return (year == Some(true) && likeness == Likeness::Same).then_some(Fit::Perhaps(0));
        }
        let rank = 2 * likeness as u8
            + 4 * u8::from(has_pages)
            + 2 * u8::from(has_docket || is_labelled)
            + u8::from(year == Some(true));
        let perhaps =
            (likeness != Likeness::OneSide || has_pages || has_docket || is_labelled).then_some(Fit::Perhaps(rank));
        if is_stranger || caption.is_a_partys_paper || file.is_order_on_review() {
            return perhaps;
        }
        let other_year = self.other_year(caption);
        let is = |basis, is_pinned| Some(Fit::Is { basis, other_year, is_pinned, lacks_a_party: false });
        let is_named = likeness >= Likeness::Reversed
            || (likeness == Likeness::Short && in_caption.is_none_or(|it| it == likeness));
        // An official's successor takes over the name of the case.
        let is_renamed = || likeness == Likeness::OneSide && is_quoted();
        if (has_pages && (is_named || is_labelled || is_renamed()))
            || (self.has_volume(file) && likeness == Likeness::Same)
        {
            return is(if has_docket { Basis::Docket } else { Basis::Name }, true);
        }
        if year == Some(false) || self.is_doubtful(file, has_docket) {
            return perhaps;
        }
        // A trial court makes many orders in one action in one year.
        let is_one_of_many = || self.court == Some(Court::District) && self.has_quotations && !is_quoted();
        if has_docket && (is_named || (self.court.is_some() && caption.court.is_some())) && !is_one_of_many() {
            return is(Basis::Docket, false);
        }
        let is_dated = year == Some(true);
        let is_confirmed = match likeness {
            Likeness::Same => (is_dated && file.stars.is_empty() && !is_one_of_many()) || is_quoted(),
            // The parties change places on appeal.
            Likeness::Reversed | Likeness::Short => is_named && is_dated && is_quoted(),
            Likeness::OneSide | Likeness::None => false,
        };
        if is_confirmed { is(Basis::Name, false) } else { perhaps }
    }

    fn fit_by_citation(&self, cite: &ReporterCite, file: &File) -> Fit {
        let caption = file.caption;
        let is_in_text =
            |name: &String| !file.text.find(name, Folding { case: true, ..Folding::TYPOGRAPHY }).is_empty();
        // With no caption to go by, the parties are at least named somewhere.
        let is_uncaptioned = || {
            caption.titles.is_empty()
                && (file.named.has_a_party_of(&self.parties)
                    || self.authority.parties.iter().any(|name| Party::cited(name).is_telling() && is_in_text(name)))
        };
        if self.parties.is_empty() || self.is_recognisable(caption) || is_uncaptioned() {
            let (other_year, lacks_a_party) = (self.other_year(caption), self.lacks_a_party(caption));
            return Fit::Is { basis: Basis::Citation, other_year, is_pinned: true, lacks_a_party };
        }
        let title = caption.titles.iter().min_by_key(|title| title.written.len());
        Fit::AnotherCase { cite: cite.to_string(), title: title.map(|title| title.written.clone()) }
    }

    fn lacks_a_party(&self, caption: &Caption) -> bool {
        let sides = || caption.titles.iter().flat_map(|title| &title.sides).chain([&caption.words]);
        let is_there = |party: &Party| sides().any(|side| party.is_recognisable_in(side) || party.is_within(side));
        self.parties.len() == 2
            && caption.titles.iter().any(|title| title.sides.len() == 2)
            && caption.titles.iter().all(|title| title.likeness(&self.parties) < Likeness::Reversed)
            && !self.parties.iter().all(is_there)
    }

    fn is_recognisable(&self, caption: &Caption) -> bool {
        let is_there = |party: &Party| party.is_within(&caption.words);
        caption.titles.iter().any(|title| title.has_a_party_of(&self.parties))
            || self.parties.iter().all(is_there)
            || (caption.titles.is_empty() && self.parties.iter().any(|party| party.is_recognisable_in(&caption.words)))
    }

    fn is_cited_in_name(&self, stem: &str) -> bool {
        let (name, in_name) = (bare(stem), numbers(stem));
        let has_number = |number: &str| number.parse().is_ok_and(|number| in_name.contains(&number));
        let is_there = |cite: &ReporterCite| {
            has_number(&cite.volume)
                && cite.page.as_deref().is_some_and(has_number)
                && name.contains(&bare(&cite.to_string()))
        };
        self.authority.cites.iter().any(is_there) || dockets(stem).iter().any(|docket| self.dockets.contains(docket))
    }

    fn is_reported_elsewhere(&self, file: &File) -> bool {
        let differs = |cite: &ReporterCite| {
            let is_elsewhere =
                |own: &ReporterCite| cite.page.is_some() && own.page.is_some() || own.volume != cite.volume;
            file.caption.cites.iter().any(|own| family(&own.reporter) == family(&cite.reporter) && is_elsewhere(own))
                || (cite.reporter == "U.S." && file.caption.volume.as_ref().is_some_and(|own| *own != cite.volume))
        };
        self.authority.cites.iter().any(differs)
    }

    fn has_pages(&self, file: &File) -> bool {
        let firsts = self.authority.cites.iter().filter_map(|cite| cite.page.as_ref()?.parse::<u32>().ok());
        firsts.into_iter().any(|first| {
            let follows = |pages: &RangeInclusive<u32>| match pages.start().checked_sub(first) {
                Some(0..=UNMARKED_PAGES) => true,
                Some(0..=MOST_UNMARKED_PAGES) => self.pinpoints.iter().any(|page| pages.contains(page)),
                _ => false,
            };
            file.stars.iter().any(follows)
                || file.folios.as_ref().is_some_and(|pages| pages.start().abs_diff(first) <= 1)
        })
    }

    /// A slip opinion's "Cite as: 596 U. S. ____".
    fn has_volume(&self, file: &File) -> bool {
        let is_cited =
            |cite: &ReporterCite| cite.reporter == "U.S." && Some(&cite.volume) == file.caption.volume.as_ref();
        file.folios.is_none() && !self.has_another_docket(file) && self.authority.cites.iter().any(is_cited)
    }

    fn has_another_docket(&self, file: &File) -> bool {
        let own = &file.caption.dockets;
        !self.dockets.is_empty() && !own.is_empty() && !self.dockets.iter().any(|docket| own.contains(docket))
    }

    /// Signs of another decision between the same parties, in a file whose pages are not the cited ones.
    fn is_doubtful(&self, file: &File, has_docket: bool) -> bool {
        let in_print = || self.authority.cites.iter().filter(|it| it.page.as_ref().is_some_and(|page| page.len() <= 4));
        let is_paged = !file.stars.is_empty() || file.folios.is_some();
        let has_one_paging = self.court.is_some_and(Court::has_one_reporter)
            || (file.folios.is_some() && in_print().any(|it| it.reporter == "U.S."));
        // No decision cites itself.
        let is_cited = |cite: &ReporterCite| {
            let short = format!("{} {}", cite.volume, cite.reporter);
            [cite.to_string(), format!("{short} at"), format!("{short}, at")]
                .iter()
                .take(if has_docket { 1 } else { 3 })
                .any(|it| !file.text.find(it, Folding::TYPOGRAPHY).is_empty())
        };
        self.has_another_docket(file)
            || (is_paged && has_one_paging && in_print().next().is_some())
            || self.authority.cites.iter().filter(|cite| cite.page.is_some()).any(is_cited)
    }

    fn year_agrees(&self, caption: &Caption) -> Option<bool> {
        let year = self.authority.year?;
        let own = if caption.years.is_empty() { &caption.likely_years } else { &caption.years };
        (!own.is_empty()).then(|| own.contains(&year))
    }

    fn other_year(&self, caption: &Caption) -> Option<u16> {
        let year = self.authority.year?;
        caption.years.first().copied().filter(|_| !caption.years.contains(&year))
    }
}
