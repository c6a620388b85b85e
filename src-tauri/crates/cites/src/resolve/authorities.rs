//! Gathers the full citations of a brief into one entry for each authority.

use std::collections::HashMap;

use super::names::{Names, is_same_word, telling_words};
use super::{codes, impossible};
use crate::find::{Case, Work};
use crate::table::key;
use crate::{Authority, Kind, ReporterCite};

/// Of the cases in one volume, or the laws with one section number, only so many are compared.
const MOST_SHARING: usize = 64;

#[derive(Default)]
pub(super) struct Authorities {
    pub all: Vec<Authority>,
    pub names: Names,
    /// By citation, docket number or title.
    by_key: HashMap<String, Vec<usize>>,
    by_volume: HashMap<(String, String), Vec<usize>>,
    by_section: HashMap<String, Vec<usize>>,
    codes: HashMap<usize, String>,
    /// The short name of a case whose whole name may never be given.
    short_names: HashMap<usize, String>,
}

fn note(list: &mut Vec<usize>, authority: usize) {
    if list.len() < MOST_SHARING && !list.contains(&authority) {
        list.push(authority);
    }
}

impl Authorities {
    pub fn add_case(&mut self, case: &Case) -> usize {
        let keys = keys(case);
        let mut known = keys.iter().filter_map(|key| self.by_key.get(key)).flatten().copied();
        let at = known.find(|&it| is_same_case(&self.all[it], case)).unwrap_or(self.all.len());
        if at == self.all.len() {
            self.all.push(Authority::default());
        }
        for key in keys.into_iter().chain(docket_key(case)) {
            note(self.by_key.entry(key).or_default(), at);
        }
        let authority = &mut self.all[at];
        for cited in case.cites.iter().filter(|cited| !cited.is_short) {
            let cite = &cited.cite;
            note(self.by_volume.entry((cite.volume.clone(), cite.reporter.clone())).or_default(), at);
            let has_room = authority.cites.len() < MOST_SHARING;
            match authority.cites.iter_mut().find(|it| it.reporter == cite.reporter && it.volume == cite.volume) {
                Some(same) => same.page = same.page.take().or(cite.page.clone()),
                None if has_room => authority.cites.push(cite.clone()),
                None => {}
            }
        }
        authority.docket = authority.docket.take().or(case.docket.clone());
        authority.court = authority.court.take().or(case.court.clone());
        authority.year = authority.year.or(case.year);
        if let Some(name) = &case.name {
            if authority.name.is_empty() || (authority.parties.is_empty() && !name.parties.is_empty()) {
                (authority.name, authority.parties) = (name.written.clone(), name.parties.clone());
            }
            for party in if name.parties.is_empty() { std::slice::from_ref(&name.written) } else { &name.parties } {
                self.names.add_party(at, party);
            }
        }
        at
    }

    pub fn add_short_name(&mut self, authority: usize, name: &str) {
        self.short_names.entry(authority).or_insert_with(|| name.to_owned());
    }

    pub fn finish(mut self) -> Vec<Authority> {
        for (at, authority) in self.all.iter_mut().enumerate() {
            if let Some(name) = self.short_names.remove(&at).filter(|_| authority.parties.is_empty()) {
                (authority.name, authority.parties) = (name.clone(), vec![name]);
            }
            if authority.name.is_empty() {
                let docket = authority.docket.as_ref().map(|docket| format!("No. {docket}"));
                authority.name = authority.cites.first().map(ToString::to_string).or(docket).unwrap_or_default();
            }
            authority.impossible = impossible::reason(authority);
        }
        self.all
    }

    pub fn add_work(&mut self, work: &Work) -> usize {
        // "§ 1.10" is not "§ 11.0".
        let number = work.section.as_ref().map_or("", |(_, number)| number);
        let known = self.by_key.entry(format!("{:?} {} {number}", work.kind, key(&work.name))).or_default();
        if let Some(&at) = known.first() {
            return at;
        }
        let is_alike = |at: &usize| {
            let codes = self.codes.get(at).zip(work.section.as_ref());
            codes.is_some_and(|(known, (code, _))| codes::are_same(known, code))
        };
        let alike = self.by_section.get(number).into_iter().flatten().copied().find(is_alike);
        let at = alike.unwrap_or(self.all.len());
        known.push(at);
        if alike.is_some() {
            return at;
        }
        self.all.push(Authority { kind: work.kind, name: work.name.clone(), ..Authority::default() });
        if let Some((code, number)) = &work.section {
            note(self.by_section.entry(number.clone()).or_default(), at);
            self.codes.insert(at, code.clone());
        }
        if work.kind == Kind::Other {
            // An article or a book is cited again by its author.
            let author = work.name.split(',').next().filter(|author| author.len() < work.name.len());
            for name in
                author.into_iter().flat_map(|it| it.split(" & ").filter_map(|it| it.rsplit(' ').next()).chain([it]))
            {
                self.names.add_author(at, name);
            }
        }
        at
    }

    /// Another section of the same code, if this authority is a section of one.
    pub fn add_sibling(&mut self, authority: usize, number: &str) -> Option<usize> {
        let code = self.codes.get(&authority)?.clone();
        let sign = if self.all[authority].name.contains('§') { " § " } else { " " };
        let name = format!("{code}{sign}{number}");
        Some(self.add_work(&Work { kind: Kind::Law, name, section: Some((code, number.to_owned())) }))
    }

    /// Whether "§ 124.103" lies in the same part of a code as this authority, "§ 124.102".
    pub fn is_beside(&self, authority: usize, number: &str) -> bool {
        number.split_once('.').is_some_and(|(part, _)| self.all[authority].name.contains(&format!("§ {part}.")))
    }

    pub fn is_section(&self, authority: usize) -> bool {
        self.codes.contains_key(&authority)
    }

    pub fn with_section(&self, number: &str) -> Vec<usize> {
        self.by_section.get(number).cloned().unwrap_or_default()
    }

    pub fn in_volume(&self, cite: &ReporterCite) -> Vec<usize> {
        self.by_volume.get(&(cite.volume.clone(), cite.reporter.clone())).cloned().unwrap_or_default()
    }
}

fn keys(case: &Case) -> Vec<String> {
    let mut keys = Vec::new();
    for cited in case.cites.iter().filter(|cited| !cited.is_short) {
        // Many cases share a volume's blank page, so the name tells them apart.
        let name = case.name.as_ref().and_then(|name| telling_words(&name.written).into_iter().next());
        let blank = name.map(|name| format!("{} {} {name}", cited.cite.volume, cited.cite.reporter));
        keys.extend(if cited.cite.page.is_some() { Some(cited.cite.to_string()) } else { blank });
    }
    // One docket has many decisions, so it identifies only one that has no other citation.
    if keys.is_empty() {
        keys.extend(docket_key(case));
    }
    keys
}

fn docket_key(case: &Case) -> Option<String> {
    case.docket.as_ref().map(|docket| format!("No. {}", key(docket)))
}

/// One citation under two names is two authorities, or the wrong name would hide behind the right one.
fn is_same_case(known: &Authority, case: &Case) -> bool {
    if known.year.zip(case.year).is_some_and(|(a, b)| a != b) && case.cites.is_empty() {
        return false;
    }
    let Some(name) = case.name.as_ref().filter(|name| !name.parties.is_empty() && !known.parties.is_empty()) else {
        return true;
    };
    let (ours, theirs) = (telling_words(&known.name), telling_words(&name.written));
    ours.is_empty() || theirs.is_empty() || ours.iter().any(|a| theirs.iter().any(|b| is_same_word(a, b)))
}
