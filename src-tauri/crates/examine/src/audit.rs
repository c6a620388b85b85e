//! Reads a cite-check's brief for itself: for the citations that have no row, and the brief's own pinpoints.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use model::sentence::Paragraph;
use model::{Authority, Citation, EvidenceId, Imported, Place, Unit, UnitKind};
use quotes::brief::BriefQuotation;

use crate::Cited;
use crate::cited::{key_of, title_of};
use crate::import::{in_brief, of_reading};
use crate::reading::{evidence_ids, plain};
use crate::units::Units;

/// So many words tell one paragraph under a heading from the next.
const FIRST_WORDS: usize = 5;
/// In characters.
const LONGEST_HEADING: usize = 48;

#[derive(Default)]
pub struct Audit {
    /// For each citation that was found in the brief's text.
    pub readings: HashMap<EvidenceId, cites::Citation>,
    pub quotations: Vec<MissedQuotation>,
}

/// A quotation that goes with a missed citation.
pub struct MissedQuotation {
    /// Its `unit` is a place among the matter's units.
    pub found: BriefQuotation,
    /// A place among the matter's citations.
    pub citation: usize,
}

/// Appends the missed citations, and says where each row's is. Reads no file.
pub fn audit(imported: &mut Imported) -> Audit {
    let paragraphs = paragraphs(&imported.units);
    label(imported, &paragraphs);
    let reading = cites::read(&paragraphs.iter().map(plain).collect::<Vec<_>>());
    let (mut audit, mut files) = (Audit::default(), HashMap::new());
    let (own, is_covered) = claims(imported, &paragraphs, &reading);
    for (citation, index) in imported.citations.iter_mut().zip(own) {
        let Some(read) = index.map(|index| &reading.citations[index]) else { continue };
        Arc::make_mut(citation).in_brief = Some(in_brief(read, &paragraphs));
        if let (Some(authority), Ok(_)) = (read.authority, citation.readable_source()) {
            files.entry(authority).or_insert_with(|| citation.named.clone());
        }
        // A bare "Id." is left to the cite-check, which may have followed the chain differently.
        if read.pinpoint.as_ref().is_none_or(|pinpoint| citation.written.contains(pinpoint)) {
            audit.readings.insert(citation.id.clone(), read.clone());
        }
    }

    let is_missed = |(index, read): &(usize, &cites::Citation)| {
        !is_covered[*index] && !read.is_nested && read.form != cites::Form::Name
    };
    let missed: Vec<_> = reading.citations.iter().enumerate().filter(is_missed).collect();
    if missed.is_empty() {
        return audit;
    }
    let units = Units::new(&paragraphs, &reading);
    let mut sentences = units.sentences();
    let (ids, mut places) = (evidence_ids(&paragraphs, &reading, &sentences), HashMap::new());
    let supplied = files_by_key(imported);
    for (index, read) in missed {
        let authority = read.authority.and_then(|at| reading.authorities.get(at));
        let file = read.authority.and_then(|at| files.get(&at)?.clone());
        let file = file.or_else(|| supplied.get(&key_of(authority?)).cloned()).filter(|_| read.alternatives.is_empty());
        let (id, sentence) = (ids[index].replacen("brief", "missed", 1), sentences.remove(&index).unwrap_or_default());
        let mut citation = of_reading(&id, read, &paragraphs, sentence, authority.map(title_of), file);
        (citation.is_missed, citation.place) = (true, Place::Brief(imported.units[read.paragraph].clone()));
        audit.readings.insert(citation.id.clone(), read.clone());
        places.insert(index, imported.citations.len());
        imported.citations.push(Arc::new(citation));
    }
    for mut found in units.quotations() {
        let citation = found.rows.first().and_then(|row| places.get(&units.citation_at(*row)?));
        if let Some((&citation, unit)) = citation.zip(units.paragraph_of(found.unit)) {
            found.unit = unit;
            audit.quotations.push(MissedQuotation { found, citation });
        }
    }
    audit
}

/// One for each unit. Those that hold no citations, such as a table of authorities, have no text.
fn paragraphs(units: &[Arc<Unit>]) -> Vec<brief::Paragraph> {
    let read: Vec<_> = units.iter().map(|unit| Paragraph::read(unit.text().unwrap_or_default())).collect();
    let places: HashMap<&str, usize> = units.iter().map(|unit| unit.unit_id.as_str()).zip(0..).collect();
    let (mut paragraphs, mut heading) = (Vec::new(), String::new());
    for (unit, own) in units.iter().zip(&read) {
        let is_heading = unit.kind == UnitKind::Heading;
        if is_heading {
            heading = own.text().trim_end_matches(['.', ':']).to_owned();
        }
        let is_note = matches!(unit.kind, UnitKind::Footnote | UnitKind::Endnote);
        let is_table = !is_note && heading.to_lowercase().starts_with("table of");
        let is_furniture = matches!(unit.kind, UnitKind::Header | UnitKind::Footer | UnitKind::Caption);
        let caller = unit.footnote_anchor_unit_id.as_deref().and_then(|id| places.get(id).copied());
        let call = caller.map(|at| (at, read[at].call_to(own).unwrap_or(read[at].text().len())));
        paragraphs.push(brief::Paragraph {
            text: if is_table || is_furniture { String::new() } else { own.text().to_owned() },
            is_block_quote: own.is_block_quote(),
            is_heading,
            footnote: is_note.then(|| brief::Footnote { label: unit.unit_id.clone(), call }),
            words: Vec::new(),
            places: vec![(0, place(unit, if is_note || is_heading { "" } else { &heading }, own.text()))],
        });
    }
    paragraphs
}

/// The heading, and the paragraph's first words.
fn place(unit: &Unit, heading: &str, text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().take(FIRST_WORDS + 1).collect();
    let start = words[..words.len().min(FIRST_WORDS)].join(" ").replace(['“', '”', '"'], "");
    let start = format!("“{}{}”", start.trim_end_matches([',', ';']), if words.len() > FIRST_WORDS { "…" } else { "" });
    let cut = heading.char_indices().nth(LONGEST_HEADING).and_then(|(end, _)| heading[..end].rsplit_once(' '));
    match cut {
        _ if words.is_empty() => unit.place(),
        Some((heading, _)) => format!("{heading}…, at {start}"),
        None if heading.is_empty() => format!("{} {start}", unit.kind.label()),
        None => format!("{heading}, at {start}"),
    }
}

fn label(imported: &mut Imported, paragraphs: &[brief::Paragraph]) {
    for (unit, paragraph) in imported.units.iter_mut().zip(paragraphs) {
        Arc::make_mut(unit).label = Some(paragraph.place_at(0).to_owned());
    }
    let units: HashMap<&str, &Arc<Unit>> = imported.units.iter().map(|unit| (unit.unit_id.as_str(), unit)).collect();
    for citation in &mut imported.citations {
        if let Some(unit) = citation.unit().and_then(|unit| units.get(unit.unit_id.as_str())) {
            Arc::make_mut(citation).place = Place::Brief(Arc::clone(unit));
        }
    }
}

/// For each row, the citation that it is; and for each citation, whether some row answers for it.
fn claims(
    imported: &Imported,
    paragraphs: &[brief::Paragraph],
    reading: &cites::Reading,
) -> (Vec<Option<usize>>, Vec<bool>) {
    let places: HashMap<&str, usize> = imported.units.iter().map(|unit| unit.unit_id.as_str()).zip(0..).collect();
    let (mut own, mut is_covered) = (Vec::new(), vec![false; reading.citations.len()]);
    let in_paragraph = |at: usize| {
        let first = |at: usize| reading.citations.partition_point(|it| it.paragraph < at);
        first(at)..first(at + 1)
    };
    let mut unplaced = Vec::new();
    for citation in &imported.citations {
        let Some(&paragraph) = citation.unit().and_then(|unit| places.get(unit.unit_id.as_str())) else {
            own.push(None);
            continue;
        };
        let overlapping = |span: &Range<usize>| {
            let overlaps = |at: &usize| {
                reading.citations[*at].span.start < span.end && span.start < reading.citations[*at].span.end
            };
            in_paragraph(paragraph).filter(overlaps).collect::<Vec<_>>()
        };
        let mut offered: Vec<_> = spans(citation, &paragraphs[paragraph].text).iter().map(overlapping).collect();
        let is_in_text = !offered.is_empty();
        offered.retain(|found| found.iter().any(|at| !is_covered[*at]));
        let found = offered.into_iter().next().unwrap_or_default();
        found.iter().for_each(|at| is_covered[*at] = true);
        // A row that spans two citations has no one pinpoint.
        own.push(
            found
                .iter()
                .copied()
                .find(|at| found.iter().all(|other| other == at || reading.citations[*other].is_nested)),
        );
        unplaced.extend((!is_in_text).then_some(paragraph));
    }
    // A row that words its citation in its own way still answers for one.
    for paragraph in unplaced {
        if let Some(at) = in_paragraph(paragraph).find(|at| !is_covered[*at] && !reading.citations[*at].is_nested) {
            is_covered[at] = true;
        }
    }
    (own, is_covered)
}

/// Where its words are, with those first that are a whole citation: "Id." is also the start of "Id. at 4".
fn spans(citation: &Citation, text: &str) -> Vec<Range<usize>> {
    let written = Paragraph::read(&citation.written);
    let written = written.text();
    let mut spans: Vec<_> = text.match_indices(written).map(|(at, _)| at..at + written.len()).collect();
    spans.retain(|span| !span.is_empty());
    spans.sort_by_key(|span| {
        text[span.end..].starts_with(char::is_alphanumeric) || text[span.end..].starts_with(" at ")
    });
    spans
}

/// The files that the manifest itself identifies, and those that rows are matched to.
fn files_by_key(imported: &Imported) -> HashMap<String, Arc<Authority>> {
    let identified = |authority: &Arc<Authority>| {
        let identity = &authority.identity;
        let title = [&identity.case_name, &identity.reporter_citation, &identity.title].into_iter().flatten();
        let title = title.map(String::as_str).collect::<Vec<_>>().join(", ");
        Citation { named: Some(authority.clone()), ..Citation::bare(EvidenceId::new(&authority.source_id), title) }
    };
    let is_readable = |it: &&Arc<Authority>| it.readability == model::Readability::Readable && !it.faulty;
    let by_id: HashMap<_, _> = imported.authorities.iter().filter(is_readable).map(|it| (it.id(), it)).collect();
    let mut citations = imported.citations.clone();
    citations.extend(imported.authorities.iter().map(|it| Arc::new(identified(it))));
    let file = |cited: &crate::CitedAuthority| Some((cited.key(), Arc::clone(by_id.get(cited.source_id.as_ref()?)?)));
    Cited::by_title(&citations).authorities.iter().filter_map(file).collect()
}
