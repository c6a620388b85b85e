//! Joins a manifest and an aggregate into a run.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use crate::aggregate::{Aggregate, UnitResult};
use crate::citation::Joined;
use crate::discover::{Found, is_html};
use crate::manifest::{self, Manifest};
use crate::sentences::Brief;
use crate::{
    Authority, Coverage, EvidenceId, Limitation, OpenError, Problem, ProblemCode, Role, Row, Run, Support,
    SupportBasis, UnitState, brief_file, coverage, identity, ladder, limits, named_files,
};
use model::{Imported, Origin, quoted};

/// One unit's rows, each with its own limitations. The first groups are the manifest's units, in order.
struct Group {
    unit_id: String,
    rows: Vec<(Row, Vec<Limitation>)>,
    has_result: bool,
}

pub(crate) fn join(Found { folder, manifest, aggregate: document }: Found) -> Result<Run, OpenError> {
    let mut problems = Vec::new();
    let mut own_files = vec![document.path.clone(), folder.root().join(identity::PATH)];
    let mut manifest = match manifest {
        Some(manifest) => {
            let value: Value = manifest.parse()?;
            for (key, limit) in [("authorities", limits::AUTHORITIES), ("units", limits::UNITS)] {
                OpenError::check_limit(&manifest.path, value[key].as_array().map_or(0, Vec::len), limit, key)?;
            }
            own_files.push(manifest.path);
            manifest::read(value, &mut problems)
        }
        None => {
            problems.push(Problem::new(ProblemCode::ManifestMissing, "Manifest", "None was found for these results."));
            Manifest::default()
        }
    };
    let mut aggregate: Aggregate = document.parse()?;
    let results = aggregate.unit_results.iter().flatten();
    OpenError::check_limit(&document.path, results.clone().count(), limits::UNITS, "units")?;
    OpenError::check_limit(&document.path, results.flat_map(|it| &it.rows).flatten().count(), limits::ROWS, "rows")?;
    let is_embedded = is_html(&document.path);
    drop(document);

    let run_id = check_header(&manifest, &aggregate, &mut problems);
    let mut places: HashMap<_, _> = manifest.units.iter().map(|unit| unit.unit_id.clone()).zip(0..).collect();
    let coverage = coverage::read(&aggregate.coverage.take(), &run_id, &mut manifest.units, &places, &mut problems);
    let mut groups = group(aggregate.unit_results.take(), &mut manifest, &mut places, &mut problems);
    named_files::check(&mut manifest, &folder, &mut problems);
    let mut brief_files = brief_file::read_all(&manifest.units, &folder);
    for unit in manifest.units.iter_mut().filter(|unit| unit.text.is_none()) {
        unit.text = brief_files.get(&unit.path).and_then(|file| file.lines_of(unit));
    }

    let mut limitations = place_limitations(&mut aggregate, &mut manifest, &mut groups, &places);
    limitations.extend(aggregate.take_notes());
    limitations.append(&mut manifest.limitations);
    let mut at_check = identity::read(&folder, &manifest);
    if is_embedded {
        at_check.warnings.push("The results were read from the copy inside the cite-check's HTML report.".to_owned());
    }
    let mut target = aggregate.take_target();
    target.display_name = target.display_name.or(manifest.display_name);
    own_files.extend(manifest.brief_paths.iter().filter_map(|path| folder.join(path).ok()));

    brief_files.retain(|path, _| !at_check.unchanged_briefs.contains(path));
    let brief = Brief::new(&manifest.units, &places, &brief_files);
    let sentences_of = |(place, group): (usize, &Group)| brief.sentences(place, group.rows.iter().map(|(row, _)| row));
    let sentences: Vec<_> = groups.iter().enumerate().map(sentences_of).collect();
    // With no digest to go by, the passages themselves tell.
    if !at_check.has_brief_changed
        && let Some(path) = brief.changed_file()
    {
        at_check.has_brief_changed = true;
        at_check.warnings.push(identity::warning(path).to_string());
    }

    let is_spoiled = problems.iter().any(|problem| problem.code.spoils_every_item());
    let units: Vec<_> = manifest.units.into_iter().map(Arc::new).collect();
    let authorities: Vec<_> = manifest.authorities.into_iter().map(Arc::new).collect();
    let by_id: HashMap<&str, &Arc<Authority>> = authorities.iter().map(|it| (it.source_id.as_str(), it)).collect();
    let mut items = Vec::new();
    for (place, (group, sentences)) in groups.into_iter().zip(sentences).enumerate() {
        let mut sentences = sentences.into_iter();
        for (index, (row, limitations)) in group.rows.into_iter().enumerate() {
            let authority = row.matched_source_id.as_deref().and_then(|id| by_id.get(id).copied().cloned());
            let (support, basis) = if is_spoiled { spoiled() } else { ladder::assess(&row, authority.as_deref()) };
            let id = EvidenceId::new(format!("ccv2:{run_id}:{}:{index}", group.unit_id));
            let (unit, sentence) = (units.get(place).cloned(), sentences.next());
            let joined = Joined { id, row, support, basis, unit, sentence, authority, limitations, stated: None };
            items.push(joined.into_item());
        }
    }
    let imported = Imported {
        origin: Origin::CiteCheck { run_id: run_id.clone() },
        run_id,
        target,
        coverage: if problems.is_empty() { coverage } else { Coverage::InvalidHandoff },
        citations: items.iter().map(|item| item.citation.clone()).collect(),
        authorities,
        units,
        problems,
        warnings: at_check.warnings,
        limitations,
    };
    let mut run = Run::new(imported, items, folder, own_files, at_check.authorities);
    run.has_brief_changed = at_check.has_brief_changed;
    Ok(run)
}

fn spoiled() -> (Support, SupportBasis) {
    let reason = "The cite-check's files have faults that affect every citation. The list of problems names them.";
    (Support::InvalidHandoff, SupportBasis { reason: reason.to_owned(), decided_by: Vec::new() })
}

/// Checks the aggregate's version and run ID, and returns the run's ID.
fn check_header(manifest: &Manifest, aggregate: &Aggregate, problems: &mut Vec<Problem>) -> String {
    let version = Role::Report.schema_version();
    if aggregate.schema_version != version {
        let fault = format!("It must be \"{version}\", the only version that Citelight reads.");
        problems.push(Problem::new(ProblemCode::ResultsSchema, "Results, schemaVersion", &fault));
    }
    let stated = aggregate.run_id.as_str();
    if let Some(run_id) = manifest.run_id.as_deref().filter(|run_id| Some(*run_id) != stated) {
        let found = stated.map_or("missing".to_owned(), quoted);
        let fault = format!("It is {found}, but the manifest's is {}.", quoted(run_id));
        problems.push(Problem::new(ProblemCode::RunIdMismatch, "Results, runId", &fault));
    }
    shortened(manifest.run_id.as_deref().or(stated))
}

/// An ID to build others from. It is copied to every row, so an invalid one must not be of any length.
fn shortened(id: Option<&str>) -> String {
    id.unwrap_or("unknown").chars().take(128).collect()
}

/// Sorts the rows into the manifest's order. Those of a duplicate or unknown result are kept, so that none is hidden.
fn group(
    results: Option<Vec<UnitResult>>,
    manifest: &mut Manifest,
    places: &mut HashMap<String, usize>,
    problems: &mut Vec<Problem>,
) -> Vec<Group> {
    let empty = |unit_id: &str| Group { unit_id: shortened(Some(unit_id)), rows: Vec::new(), has_result: false };
    let mut groups: Vec<_> = manifest.units.iter().map(|unit| empty(&unit.unit_id)).collect();
    let Some(results) = results else {
        problems.push(Problem::new(ProblemCode::ResultsSchema, "Results, unitResults", "It must be a list."));
        return groups;
    };
    let mut report = |code, unit_id: &str, fault| {
        problems.push(Problem::new(code, &format!("Results, unit {}", quoted(unit_id)), fault));
    };
    for result in results {
        let unit_id = result.unit_id.unwrap_or_default();
        let place = *places.entry(unit_id.clone()).or_insert_with(|| {
            groups.push(empty(&unit_id));
            groups.len() - 1
        });
        if std::mem::replace(&mut groups[place].has_result, true) {
            report(ProblemCode::DuplicateUnitResult, &unit_id, "It has more than one result.");
        }
        let has_units = !manifest.units.is_empty();
        match manifest.units.get_mut(place) {
            Some(unit) => unit.text = result.text.map(|text| (text.as_str().into(), 0..text.len())),
            None if has_units => report(ProblemCode::UnknownUnitResult, &unit_id, "The manifest has no such unit."),
            None => {}
        }
        match result.rows {
            Some(rows) => groups[place].rows.extend(rows.into_iter().map(|row| (row, Vec::new()))),
            None => report(ProblemCode::ResultsSchema, &unit_id, "Its citations must be a list."),
        }
    }
    for (unit, group) in manifest.units.iter().zip(&groups) {
        if unit.state == Some(UnitState::Complete) && !group.has_result {
            report(ProblemCode::MissingUnitResult, &unit.unit_id, "Coverage calls it complete, but it has no result.");
        }
    }
    groups
}

/// Stores each of the aggregate's limitations with its row, unit or source, and returns the rest, which are run-wide.
/// One that names something unknown goes to the next wider place rather than being lost.
fn place_limitations(
    aggregate: &mut Aggregate,
    manifest: &mut Manifest,
    groups: &mut [Group],
    places: &HashMap<String, usize>,
) -> Vec<Limitation> {
    let sources: HashMap<_, usize> = manifest.authorities.iter().map(|it| it.source_id.clone()).zip(0..).collect();
    let mut run_wide = Vec::new();
    for scoped in aggregate.take_limitations() {
        let place = scoped.unit_id.and_then(|id| places.get(&id).copied());
        let row = place.zip(scoped.row).and_then(|(place, row)| groups.get_mut(place)?.rows.get_mut(row));
        let unit = place.and_then(|place| manifest.units.get_mut(place));
        let source = scoped.source_id.and_then(|id| manifest.authorities.get_mut(*sources.get(&id)?));
        let list =
            row.map(|(_, list)| list).or(unit.map(|it| &mut it.limitations)).or(source.map(|it| &mut it.limitations));
        list.unwrap_or(&mut run_wide).push(scoped.limitation);
    }
    run_wide
}
