//! Places the histories of review format 1, which kept only an evidence ID and the row's digest.

use std::collections::{HashMap, HashSet};

use model::Contents;

use crate::{About, Entry, Log};

/// Histories that are another matter's are left out.
pub(crate) fn place_unanchored(
    logs: Vec<Log>,
    anchored: &[(Log, Option<usize>)],
    contents: &Contents,
) -> Vec<(Log, Option<usize>)> {
    if logs.is_empty() {
        return Vec::new();
    }
    let mut by_row: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for (place, citation) in contents.citations().enumerate() {
        by_row.entry((family(&citation.id), &citation.row_sha256)).or_default().push(place);
    }
    let same_row = |log: &Log| {
        let (id, row) = first_basis(log)?;
        let places = by_row.get(&(family(id), row))?;
        let own = contents.place_of(id).filter(|place| places.binary_search(place).is_ok());
        own.or(if let [only] = places[..] { Some(only) } else { None })
    };
    let places: Vec<_> = logs.iter().map(same_row).collect();

    // By place, the IDs under which that row is known to have been reviewed.
    let mut known_as: HashMap<usize, HashSet<&str>> = HashMap::new();
    for (log, place) in logs.iter().zip(&places).chain(anchored.iter().map(|(log, place)| (log, place))) {
        if let (Some(place), Some((id, _))) = (place, first_basis(log)) {
            known_as.entry(*place).or_default().insert(id);
        }
    }
    let mut placed = Vec::new();
    for (log, &place) in logs.iter().zip(&places) {
        let Some((id, _)) = first_basis(log) else { continue };
        let is_free = |place: &usize| known_as.get(place).is_none_or(|ids| ids.contains(id));
        // Of identical rows that were both reviewed, the one that is left keeps the history under its own ID.
        let is_twins = |place: &usize| {
            let here = contents.citations.get(*place).map_or(id, |citation| citation.id.as_str());
            here != id && known_as.get(place).is_some_and(|ids| ids.contains(here))
        };
        let place = match place {
            Some(place) => Some(place).filter(|place| !is_twins(place)),
            None => contents.place_of(id).filter(is_free),
        };
        if place.is_some() || contents.origin.must_have_had(id) {
            placed.push((log.clone(), place));
        }
    }
    placed
}

fn first_basis(log: &Log) -> Option<(&str, &str)> {
    let entry: &Entry = log.first()?;
    match &entry.about {
        About::Citation(id) => Some((id, entry.basis.row.as_deref().unwrap_or_default())),
        About::Authority(_) => None,
    }
}

/// An evidence ID without the number that changes when a row is added or removed beside it.
fn family(evidence_id: &str) -> &str {
    match evidence_id.rsplit_once(':') {
        Some((family, _)) if family.contains(':') => family,
        _ => evidence_id,
    }
}
