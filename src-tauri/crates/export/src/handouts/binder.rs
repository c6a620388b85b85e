//! Which authorities a binder has, and what is highlighted and tagged in each.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use assess::Gravity;
use capture::{Place, Rect, Source};
use model::{Authority, ExcerptWarning, MatchKind, counted};
use papers::binder::{Cite, Cover, Spot, Tab};

use super::{Entry, Handout, today};
use crate::{ExportSummary, Pages};

const NO_PERMISSION: &str = "Permission to include its pages was not given.";

/// A supplied authority that the brief cites.
pub struct Supplied<'a> {
    pub authority: &'a Authority,
    /// Its citations, as places in the brief's order.
    entries: Vec<usize>,
}

/// What has gone into a binder, and what could not.
#[derive(Default)]
pub struct Bound {
    pub tabs: Vec<Tab>,
    pub pictures: usize,
    /// Each with the reason.
    pub unreadable: Vec<(String, String)>,
}

impl<'a> Handout<'a> {
    /// Those that may go in, in the order in which they are first cited.
    pub fn authorities(&self) -> Vec<Supplied<'a>> {
        let mut all = self.supplied();
        all.retain(|cited| self.snapshot.permissions.covers(&cited.authority.id()));
        all
    }

    fn supplied(&self) -> Vec<Supplied<'a>> {
        let (mut all, mut places) = (Vec::<Supplied>::new(), HashMap::new());
        for (at, entry) in self.entries.iter().enumerate() {
            let Ok(authority) = entry.examined.citation.source() else { continue };
            let place = *places.entry(&authority.source_id).or_insert_with(|| {
                all.push(Supplied { authority, entries: Vec::new() });
                all.len() - 1
            });
            all[place].entries.push(at);
        }
        all
    }

    /// A tab that has no pages yet, and the numbers of those that it should have. `cited_pages` gives the pages that
    /// a citation's pinpoint names, each with the depth at which it opens there.
    pub fn tab(
        &self,
        cited: &Supplied,
        source: &Source,
        cited_pages: &dyn Fn(&model::Citation) -> Vec<(u32, f32)>,
    ) -> Result<(Tab, Vec<u32>), capture::Error> {
        let (mut cites, mut wanted) = (Vec::new(), BTreeSet::from([1]));
        for entry in cited.entries.iter().map(|at| &self.entries[*at]) {
            let pinpointed = cited_pages(entry.citation());
            let cite = entry.cite(source, pinpointed.first().copied())?;
            wanted.extend(cite.spots.iter().map(|spot| spot.page).chain(pinpointed.iter().map(|(page, _)| *page)));
            cites.push(cite);
        }
        let (count, mut remarks) = (source.pages().len() as u32, Vec::new());
        let is_wanted = |page: &u32| self.options.pages == Pages::All || wanted.contains(page);
        let pages: Vec<u32> = (1..=count).filter(is_wanted).collect();
        if pages.len() < count as usize {
            remarks.push(format!("{} of its {count} pages.", pages.len()));
        }
        if source.is_typeset() {
            remarks.push("Laid out by Citelight, so these are not the publisher’s pages.".to_owned());
        }
        if let Err(damage) = source.check_whole() {
            remarks.push(damage.explain().cause);
        }
        let (name, details) = self.name(cited);
        Ok((Tab { name, details, remarks, pages: Vec::new(), cites }, pages))
    }

    /// Its name, and the rest of its citation. A file's name is the last resort.
    fn name(&self, cited: &Supplied) -> (String, String) {
        let (authority, entry) = (cited.authority, &self.entries[cited.entries[0]]);
        let (title, name) = (entry.authority(), self.safe(authority.name()));
        if let Some(rest) = title.strip_prefix(&format!("{name}, ")) {
            return (name, rest.to_owned());
        }
        let details = authority.identity.reporter_citation.as_ref().or(authority.identity.section.as_ref());
        let details = details.map(|it| self.safe(it)).filter(|details| !name.contains(details));
        (if authority.name() == authority.file_name() { title } else { name }, details.unwrap_or_default())
    }

    pub fn cover(&self, bound: &Bound) -> Cover {
        let mut remarks = Vec::from_iter(self.banner().map(str::to_owned));
        remarks.push(format!(
            "In the order in which they are first cited{}. Highlighted words are those that were quoted or relied on. \
             A tag in the margin gives each citation’s number and its place.",
            if self.options.pages == Pages::Cited { ", each with its first page and the cited ones" } else { "" }
        ));
        let mut left_out: Vec<_> = self.withheld().map(|name| (name, NO_PERMISSION.to_owned())).collect();
        left_out.extend(bound.unreadable.iter().map(|(name, why)| (self.safe(name), self.safe(why))));
        let mut seen = HashSet::new();
        for entry in self.entries.iter().filter(|entry| entry.citation().source().is_err() && !entry.is_stray) {
            let (name, finding) = (entry.authority(), entry.examined.assessment.lead());
            if seen.insert(name.clone()) {
                left_out.push((name, format!("{}.", finding.map_or("Source not supplied", |it| it.label))));
            }
        }
        Cover { brief: self.brief(), firm: self.firm(), date: today(), remarks, left_out }
    }

    fn withheld(&self) -> impl Iterator<Item = String> {
        let withheld = self.supplied().into_iter().filter(|it| !self.snapshot.permissions.covers(&it.authority.id()));
        withheld.map(|cited| self.entries[cited.entries[0]].authority())
    }

    pub fn binder_summary(&self, bound: &Bound, pages: usize) -> ExportSummary {
        let cites = || bound.tabs.iter().flat_map(|tab| &tab.cites);
        let highlights = cites().flat_map(|cite| &cite.spots).filter(|spot| !spot.lines.is_empty()).count();
        let withheld = self.withheld().count();
        let mut message = format!(
            "{} in {}, with {}; {} withheld for want of permission.",
            counted(bound.tabs.len(), "authority", "authorities"),
            counted(pages, "page", "pages"),
            counted(highlights, "highlight", "highlights"),
            counted(withheld, "authority", "authorities"),
        );
        if bound.pictures > 0 {
            let pictures = counted(bound.pictures, "page went in as a picture", "pages went in as pictures");
            message += &format!(" {pictures}, so that nothing can be lifted from under what is shown.");
        }
        let mut summary = ExportSummary { withheld, ..self.summary(cites().count(), message) };
        summary
            .cautions
            .extend(bound.unreadable.iter().map(|(name, why)| format!("{name} is not in the binder. {why}")));
        summary
    }
}

impl Entry<'_> {
    fn cite(&self, source: &Source, cited_page: Option<(u32, f32)>) -> Result<Cite, capture::Error> {
        let mut by_page = BTreeMap::<u32, Vec<Rect>>::new();
        for place in self.highlights(source)? {
            place.highlights.into_iter().for_each(|line| add_line(by_page.entry(place.page).or_default(), line));
        }
        let spot = |(page, lines): (u32, Vec<Rect>)| Spot {
            page,
            top: lines.iter().map(|line| line.top).fold(f32::MAX, f32::min),
            lines,
            remark: None,
        };
        let mut spots: Vec<Spot> = by_page.into_iter().map(spot).collect();
        if spots.is_empty() {
            let (page, top) = self.unconfirmed_place().or(cited_page).unwrap_or((1, 0.0));
            spots.push(Spot { page, top, ..Spot::default() });
        }
        // A tag with nothing highlighted says why.
        let is_told =
            |gravity| gravity == Gravity::Problem || (spots[0].lines.is_empty() && gravity != Gravity::Settled);
        let concerns = self.examined.assessment.by_gravity();
        spots[0].remark = concerns.first().filter(|(it, _)| is_told(it.gravity)).map(|(it, _)| it.label.to_owned());
        Ok(Cite { number: self.number, place: self.short_place(), written: self.written(), spots })
    }

    /// Where words were found that may not be highlighted until a person has looked at them.
    fn unconfirmed_place(&self) -> Option<(u32, f32)> {
        let finding = &self.examined.exhibit.capture.finding;
        let passage = finding.passage.as_ref().or(finding.near.as_ref().map(|near| &near.passage));
        let place = passage.filter(|_| self.examined.withheld.is_none())?.places.first()?;
        Some((place.page, place.highlights.first()?.top))
    }

    /// Whatever would be highlighted in an image, and the source's words behind each quotation.
    fn highlights(&self, source: &Source) -> Result<Vec<Place>, capture::Error> {
        let examined = self.examined;
        let excerpt = examined.exhibit.capture.record.images().iter().filter(|_| examined.withheld.is_none());
        let pins = examined.exhibit.pins.iter().filter(|pin| !pin.record.is_marked_for_redaction);
        let images = excerpt.chain(pins.flat_map(|pin| &pin.record.images));
        let mut places: Vec<_> =
            images.map(|it| Place { page: it.page, printed_page: None, highlights: it.highlights.clone() }).collect();
        let is_ocr_in_doubt = examined.assessment.unaccepted.iter().any(|it| it.kind == MatchKind::Ocr);
        let quotations = examined.quotations.iter().filter(|it| !it.concealed && (it.is_faithful() || it.is_close()));
        for passage in quotations.filter_map(|it| it.passage.as_ref()).filter(|it| !(it.recognised && is_ocr_in_doubt))
        {
            let shown = source.show_across_ink(passage)?;
            let shown = shown.filter(|shown| !shown.warnings().contains(&ExcerptWarning::MarkedForRedaction));
            places.extend(shown.into_iter().flat_map(|shown| shown.into_passage().places));
        }
        Ok(places)
    }
}

/// An excerpt and a quotation often share words, which are highlighted once.
fn add_line(lines: &mut Vec<Rect>, line: Rect) {
    let is_same_line = |other: &&mut Rect| {
        let shared = other.intersection(line);
        !shared.is_empty() && shared.width().min(shared.height()) > 0.8 * line.width().min(line.height())
    };
    match lines.iter_mut().find(is_same_line) {
        Some(other) => *other = other.union(line),
        None => lines.push(line),
    }
}
