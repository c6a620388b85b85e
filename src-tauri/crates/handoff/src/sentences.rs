//! Each row's sentence in the brief: as the cite-check saw it, and as the brief's file has it today.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use model::BriefChange;
use model::sentence::{Cited, Paragraph};

use crate::brief_file::{BriefFile, Today};
use crate::{Row, Unit, UnitKind};

pub(crate) struct Sentence {
    /// Empty where its paragraph is gone.
    pub now: String,
    pub change: Option<BriefChange>,
}

pub(crate) struct Brief<'a> {
    units: &'a [Unit],
    /// Each unit's index, by its ID.
    places: &'a HashMap<String, usize>,
    /// Those that may have changed since the cite-check, by path.
    files: &'a HashMap<String, BriefFile>,
    read: Vec<OnceCell<Versions>>,
}

struct Versions {
    checked: Paragraph,
    today: Today,
}

impl Versions {
    fn now(&self) -> Option<&Paragraph> {
        match &self.today {
            Today::Same => Some(&self.checked),
            Today::Edited(paragraph) => Some(paragraph),
            Today::Gone => None,
        }
    }
}

impl<'a> Brief<'a> {
    pub fn new(units: &'a [Unit], places: &'a HashMap<String, usize>, files: &'a HashMap<String, BriefFile>) -> Self {
        Self { units, places, files, read: units.iter().map(|_| OnceCell::new()).collect() }
    }

    /// One for each of the rows of the unit at `place`, or none if its text is not known.
    pub fn sentences<'r>(&self, place: usize, rows: impl Iterator<Item = &'r Row>) -> Vec<Sentence> {
        let cited =
            |row: &'r Row| Cited { written: row.written(), claim: row.proposition.as_deref().unwrap_or_default() };
        let cited: Vec<_> = rows.map(cited).collect();
        if cited.is_empty() {
            return Vec::new();
        }
        let Some(own) = self.versions(place) else { return Vec::new() };
        let lead_in = self.lead_in(place, &own.checked, |versions| Some(&versions.checked));
        let checked = own.checked.sentences_for(&cited, &lead_in);
        let Some(paragraph) = own.now() else {
            let gone = |checked| Sentence { now: String::new(), change: Some(BriefChange { checked, now: None }) };
            return checked.into_iter().map(gone).collect();
        };
        let now = paragraph.sentences_for(&cited, &self.lead_in(place, paragraph, Versions::now));
        let compared = |(checked, now): (String, String)| {
            let change = (checked != now).then(|| BriefChange { checked, now: Some(now.clone()) });
            Sentence { now, change }
        };
        checked.into_iter().zip(now).map(compared).collect()
    }

    /// The first that has words which the cite-check never saw, or lacks some that it did.
    pub fn changed_file(&self) -> Option<&'a str> {
        let mut by_file: BTreeMap<&str, Vec<&Unit>> = BTreeMap::new();
        for (place, unit) in self.units.iter().enumerate() {
            if self.versions(place).is_some_and(|it| !matches!(it.today, Today::Same)) {
                return Some(&unit.path);
            }
            by_file.entry(&unit.path).or_default().push(unit);
        }
        let has_more =
            |(path, units): &(&str, Vec<&Unit>)| self.files.get(*path).is_some_and(|it| it.has_more_than(units));
        by_file.into_iter().find(has_more).map(|(path, _)| path)
    }

    /// What a citation that opens the unit is cited for: the sentence that calls its footnote, or the paragraph above.
    fn lead_in(&self, place: usize, own: &Paragraph, version: fn(&Versions) -> Option<&Paragraph>) -> String {
        let paragraph = |place: usize| self.versions(place).and_then(version);
        let anchor = self.units.get(place).and_then(|unit| self.places.get(unit.footnote_anchor_unit_id.as_ref()?));
        if let Some(anchor) = anchor {
            return paragraph(*anchor).map(|caller| caller.calling(own)).unwrap_or_default();
        }
        let is_prose = |above: &usize| {
            self.units.get(*above).is_some_and(|unit| matches!(unit.kind, UnitKind::Paragraph | UnitKind::ListItem))
        };
        Paragraph::lead_in((0..place).rev().take_while(is_prose).map_while(paragraph))
    }

    fn versions(&self, place: usize) -> Option<&Versions> {
        let unit = self.units.get(place)?;
        let text = unit.text()?;
        Some(self.read.get(place)?.get_or_init(|| {
            let checked = Paragraph::read(text);
            let today = self.files.get(&unit.path).map_or(Today::Same, |file| file.today(unit, &checked));
            Versions { checked, today }
        }))
    }
}
