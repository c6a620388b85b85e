use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Ran, command};

pub const MANIFEST: &str = "manifest.json";
pub const AGGREGATE: &str = "report/cite-check-results.json";
const RUN_ID: &str = "run-1";
const BRIEF: &str = "input/brief.md";

/// Of row `index`, from 0, in the builder's unit `unit`, from 1.
pub fn evidence_id(unit: usize, index: usize) -> String {
    format!("ccv2:{RUN_ID}:P{unit:04}:{index}")
}

/// A row that the ladder verifies.
pub fn row(source_id: &str, excerpt: &str, locator: &str) -> Value {
    json!({
        "citation_as_written_in_unit": format!("{source_id} at {locator}"),
        "matched_citation": source_id,
        "proposition": "The source supports the claim.",
        "citation_kind": "case",
        "matched_source_id": source_id,
        "source_resolution": "matched_supplied_source",
        "source_excerpt": excerpt,
        "source_locator": locator,
        "fabrication_indicators": [],
        "accuracy_of_source_characterization": "confirmed_fair_characterization_of_source",
        "pincite_accuracy": "pincite_confirmed_accurate",
        "accuracy_of_direct_quotation": "NA_no_direct_quotation_for_this_citation",
        "recommended_changes": null,
        "validation_flags": [],
        "severity": "green",
    })
}

/// A row for an authority that was not supplied, with one of the `not_supplied_…` resolutions.
pub fn unsupplied_row(citation: &str, resolution: &str) -> Value {
    let changes = json!({
        "citation_as_written_in_unit": citation,
        "matched_source_id": null,
        "source_resolution": resolution,
        "source_excerpt": null,
        "source_locator": null,
        "severity": "amber",
    });
    with(row(citation, "", ""), changes)
}

/// `object` with the keys of `changes` set.
pub fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

/// A valid, complete handoff, until a test changes `manifest` or `aggregate`.
#[derive(Clone)]
pub struct RunBuilder {
    pub manifest: Value,
    pub aggregate: Value,
    brief: String,
    files: Vec<(String, Vec<u8>)>,
}

impl Default for RunBuilder {
    fn default() -> Self {
        let manifest = json!({
            "schemaVersion": "cite-check.manifest.v2",
            "runId": RUN_ID,
            "target": {"path": BRIEF, "fullDocumentRef": BRIEF, "displayName": "Test brief (fictional)"},
            "authorities": [],
            "units": [],
            "limitations": [],
        });
        let aggregate = json!({
            "schemaVersion": "cite-check.report.v2",
            "runId": RUN_ID,
            "target": {"displayName": "Test brief (fictional)"},
            "coverage": {
                "schemaVersion": "cite-check.coverage.v2",
                "runId": RUN_ID,
                "phase": "final",
                "status": "complete",
                "isComplete": true,
                "unitStates": [],
            },
            "unitResults": [],
            "limitations": [],
            "notes": [],
        });
        Self { manifest, aggregate, brief: String::new(), files: Vec::new() }
    }
}

impl RunBuilder {
    /// A readable authority at `authorities/<file_name>`.
    pub fn authority(mut self, source_id: &str, file_name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let path = format!("authorities/{file_name}");
        let authority = json!({"sourceId": source_id, "path": path, "filename": file_name, "readability": "readable", "contentIdentity": {}});
        push(&mut self.manifest["authorities"], authority);
        self.files.push((path, bytes.into()));
        self
    }

    /// A checked paragraph of the brief. Units are `P0001`, `P0002` and so on.
    pub fn unit(mut self, text: &str, rows: impl IntoIterator<Item = Value>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let (state, disposition) = if rows.is_empty() {
            ("no_citations_found", "no_citations_found")
        } else {
            ("complete", "citations_found")
        };
        let id = self.add_unit(text, state);
        push(
            &mut self.aggregate["unitResults"],
            json!({"unitId": id, "disposition": disposition, "citations": rows, "unitText": text}),
        );
        self
    }

    /// A paragraph that the cite-check never reached, which makes the run incomplete.
    pub fn unchecked_unit(mut self, text: &str) -> Self {
        self.add_unit(text, "still_missing");
        self.aggregate["coverage"]["status"] = json!("incomplete");
        self.aggregate["coverage"]["isComplete"] = json!(false);
        self
    }

    fn add_unit(&mut self, text: &str, state: &str) -> String {
        let units = self.manifest["units"].as_array().unwrap();
        let id = format!("P{:04}", units.len() + 1);
        let start = units.last().map_or(1, |last| last["lineEnd"].as_u64().unwrap() + 2);
        let end = start + text.matches('\n').count() as u64;
        self.brief += &format!("{text}\n\n");
        let unit = json!({"unitId": id, "kind": "paragraph", "path": BRIEF, "lineStart": start, "lineEnd": end, "footnoteAnchorUnitId": null});
        push(&mut self.manifest["units"], unit);
        push(&mut self.aggregate["coverage"]["unitStates"], json!({"unitId": id, "state": state}));
        id
    }

    pub fn write(&self) -> Scratch {
        let scratch = Scratch::default();
        scratch.write(MANIFEST, self.manifest.to_string());
        scratch.write(AGGREGATE, self.aggregate.to_string());
        scratch.write(BRIEF, &self.brief);
        self.files.iter().for_each(|(path, bytes)| scratch.write(path, bytes));
        scratch
    }
}

fn push(list: &mut Value, member: Value) {
    list.as_array_mut().unwrap().push(member);
}

/// A temporary folder with the run in `run/`. Commands start in the folder itself, so `--out out` lands beside the run.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Scratch {
    pub fn root(&self) -> PathBuf {
        self.beside("run")
    }

    /// A place in the scratch folder, outside the run unless it starts with `run/`.
    pub fn beside(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file of the run, by its path from the run root.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Changes one of the run's JSON files.
    pub fn edit(&self, path: &str, change: impl FnOnce(&mut Value)) {
        let mut value = self.json(self.root().join(path));
        change(&mut value);
        self.write(path, value.to_string());
    }

    /// Reads a JSON file, by its path from the scratch folder.
    pub fn json(&self, path: impl AsRef<Path>) -> Value {
        serde_json::from_slice(&fs::read(self.beside(path)).unwrap()).unwrap()
    }

    /// The sorted names in a folder, by its path from the scratch folder.
    pub fn names(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.beside(path)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `citelight ARGS…`, not yet started. The run is `run`.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = command(args);
        command.current_dir(self.0.path());
        command
    }

    /// Runs `citelight ARGS…`, such as `["check", "run", "--json"]`.
    pub fn citelight(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }
}
