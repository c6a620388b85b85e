//! The aggregate's coverage record, checked against the manifest's units.

use std::collections::HashMap;

use serde_json::Value;

use crate::manifest::word;
use crate::{Coverage, Problem, ProblemCode, Unit};
use model::quoted;

/// Sets each unit's state, and returns the coverage that holds if the handoff turns out to be valid.
/// `places` gives each unit's index by its ID.
pub(crate) fn read(
    record: &Value,
    run_id: &str,
    units: &mut [Unit],
    places: &HashMap<String, usize>,
    problems: &mut Vec<Problem>,
) -> Coverage {
    let mut report = |code, fault: &str| problems.push(Problem::new(code, "Results, coverage", fault));
    if !record.is_object() {
        report(ProblemCode::Coverage, "There is no coverage record.");
        return Coverage::InvalidHandoff;
    }
    for (key, wanted, code) in [
        ("schemaVersion", "cite-check.coverage.v2", ProblemCode::Coverage),
        ("runId", run_id, ProblemCode::RunIdMismatch),
        ("phase", "final", ProblemCode::Coverage),
    ] {
        if record[key] != wanted {
            let found = record[key].as_str().map_or("missing".to_owned(), quoted);
            report(code, &format!("Its {key} is {found}, and must be {}.", quoted(wanted)));
        }
    }
    let mut report = |fault: &str| report(ProblemCode::Coverage, fault);
    let Some(states) = record["unitStates"].as_array() else {
        report("Its unitStates must be a list.");
        return Coverage::InvalidHandoff;
    };
    // With no units to compare with, every state would be reported for the manifest's one fault.
    if units.is_empty() {
        return Coverage::InvalidHandoff;
    }

    let mut counts = vec![0_usize; units.len()];
    for entry in states {
        let id = entry["unitId"].as_str().unwrap_or_default();
        let Some(&place) = places.get(id) else {
            report(&format!("It gives a state for unit {}, which is not in the manifest.", quoted(id)));
            continue;
        };
        counts[place] += 1;
        units[place].state = word(entry["state"].clone());
        if units[place].state.is_none() {
            report(&format!("The state of unit {} is not one that Citelight knows.", quoted(id)));
        }
    }
    for (unit, count) in units.iter_mut().zip(counts).filter(|(_, count)| *count != 1) {
        unit.state = None;
        let how_many = if count == 0 { "no state" } else { "more than one state" };
        report(&format!("It gives {how_many} for unit {}.", quoted(&unit.unit_id)));
    }

    let says_complete = record["status"] == "complete" && record["isComplete"] == true;
    if says_complete && units.iter().all(Unit::is_checked) { Coverage::Complete } else { Coverage::Incomplete }
}
