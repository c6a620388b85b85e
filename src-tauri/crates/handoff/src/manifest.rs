//! The manifest's schema. Reading goes on past a fault, so that every one is reported.

use std::collections::HashSet;

use files::path;
use model::LimitationOrigin;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{
    Authority, ContentIdentity, Limitation, Problem, ProblemCode, ReadError, Readability, Role, Unit, UnitKind,
};
use model::quoted;

#[derive(Default)]
pub(crate) struct Manifest {
    pub run_id: Option<String>,
    pub display_name: Option<String>,
    /// The target's `path` and `fullDocumentRef`.
    pub brief_paths: Vec<String>,
    pub authorities: Vec<Authority>,
    pub units: Vec<Unit>,
    pub limitations: Vec<Limitation>,
}

pub(crate) fn read(value: Value, problems: &mut Vec<Problem>) -> Manifest {
    let manifest = Object::read(value, String::new(), problems, |top| {
        let version = Role::Manifest.schema_version();
        top.required("schemaVersion", &format!("\"{version}\""), |value| (value == version).then_some(()));
        let run_id = top.id("runId");
        let (brief_paths, display_name) = top
            .object("target", |target| {
                let paths = [target.path("path"), target.path("fullDocumentRef")];
                (paths.into_iter().flatten().collect(), target.text_or_null("displayName"))
            })
            .unwrap_or_default();
        let authorities = top.objects("authorities", authority);
        if top.map.get("units").and_then(Value::as_array).is_some_and(Vec::is_empty) {
            top.report("units", "It must list at least one unit.");
        }
        let units = top.objects("units", unit);
        let limitations = Limitation::all(LimitationOrigin::Manifest, top.texts("limitations"));
        Manifest { run_id, display_name, brief_paths, authorities, units, limitations }
    });
    let mut manifest = manifest.unwrap_or_default();
    check_unit_ids(&mut manifest.units, problems);
    manifest
}

fn authority(object: &mut Object) -> Option<Authority> {
    let source_id = object.id("sourceId");
    let path = object.path("path");
    let filename = object.required("filename", "text that is not empty", |value| text(value).filter(|t| !t.is_empty()));
    let readability = object.required("readability", "readable, unreadable, incomplete or unknown", word);
    let identity = object.object("contentIdentity", |identity| {
        let mut optional = |key| identity.map.contains_key(key).then(|| identity.text_or_null(key)).flatten();
        ContentIdentity {
            case_name: optional("caseName"),
            reporter_citation: optional("reporterCitation"),
            court: optional("court"),
            date: optional("date"),
            docket: optional("docket"),
            title: optional("title"),
            section: optional("section"),
            canonical_url: optional("canonicalUrl"),
        }
    });
    let notes = if object.map.contains_key("notes") { object.texts("notes") } else { Vec::new() };
    Some(Authority {
        source_id: source_id?,
        faulty: path.is_none(),
        path: path.unwrap_or_default(),
        filename: filename.unwrap_or_default(),
        readability: readability.unwrap_or(Readability::Unknown),
        identity: identity.unwrap_or_default(),
        limitations: Limitation::all(LimitationOrigin::AuthorityNote, notes),
        added_by: None,
    })
}

fn unit(object: &mut Object) -> Option<Unit> {
    const KINDS: &str =
        "paragraph, list_item, table_cell, heading, caption, footnote, endnote, header, footer or text_box";
    let unit_id = object.id("unitId");
    let kind = object.required("kind", KINDS, word);
    let path = object.path("path");
    let [start, end] = ["lineStart", "lineEnd"].map(|key| object.required(key, "a whole number from 1", line));
    if start.zip(end).is_some_and(|(start, end)| start > end) {
        object.report("lineEnd", "It must not be less than lineStart.");
    }
    let anchor = object.text_or_null("footnoteAnchorUnitId");
    Some(Unit {
        unit_id: unit_id?,
        kind: kind.unwrap_or(UnitKind::Paragraph),
        path: path.unwrap_or_default(),
        line_start: start.unwrap_or_default(),
        line_end: end.unwrap_or_default(),
        footnote_anchor_unit_id: anchor,
        state: None,
        limitations: Vec::new(),
        text: None,
        label: None,
    })
}

/// Reports repeated IDs and dangling anchors, and keeps the first unit of each ID.
fn check_unit_ids(units: &mut Vec<Unit>, problems: &mut Vec<Problem>) {
    let place = |unit: &Unit| format!("Manifest, unit {}", quoted(&unit.unit_id));
    let mut ids = HashSet::new();
    units.retain(|unit| {
        let is_new = ids.insert(unit.unit_id.clone());
        if !is_new {
            problems.push(Problem::new(ProblemCode::DuplicateUnit, &place(unit), "Another unit has the same ID."));
        }
        is_new
    });
    for unit in units {
        if let Some(anchor) = unit.footnote_anchor_unit_id.as_ref().filter(|anchor| !ids.contains(*anchor)) {
            let fault = format!("Its footnoteAnchorUnitId, {}, is not the ID of any unit.", quoted(anchor));
            problems.push(Problem::new(ProblemCode::ManifestSchema, &place(unit), &fault));
        }
    }
}

fn text(value: Value) -> Option<String> {
    if let Value::String(text) = value { Some(text) } else { None }
}

/// One of an enum's names. Only a string will do: serde would also take `{"readable": null}`.
pub(crate) fn word<T: DeserializeOwned>(value: Value) -> Option<T> {
    value.is_string().then(|| serde_json::from_value(value).ok())?
}

fn line(value: Value) -> Option<u32> {
    value.as_f64().filter(|n| n.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(n)).map(|n| n as u32)
}

fn is_id(text: &str) -> bool {
    text.len() <= 128
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

/// A JSON object whose keys are taken one by one. Any left at the end are unknown.
struct Object<'a> {
    map: Map<String, Value>,
    /// Such as `authorities[2].`
    prefix: String,
    problems: &'a mut Vec<Problem>,
}

impl Object<'_> {
    fn read<T>(
        value: Value,
        name: String,
        problems: &mut Vec<Problem>,
        read: impl FnOnce(&mut Object) -> T,
    ) -> Option<T> {
        let (place, prefix) =
            if name.is_empty() { ("Manifest".to_owned(), name) } else { (format!("Manifest, {name}"), name + ".") };
        let Value::Object(map) = value else {
            problems.push(Problem::new(ProblemCode::ManifestSchema, &place, "It must be an object."));
            return None;
        };
        let mut object = Object { map, prefix, problems };
        let result = read(&mut object);
        for key in object.map.keys() {
            let fault = format!("The key {} is not part of the format.", quoted(key));
            object.problems.push(Problem::new(ProblemCode::ManifestSchema, &place, &fault));
        }
        Some(result)
    }

    fn report_as(&mut self, code: ProblemCode, key: &str, fault: &str) {
        self.problems.push(Problem::new(code, &format!("Manifest, {}{key}", self.prefix), fault));
    }

    fn report(&mut self, key: &str, fault: &str) {
        self.report_as(ProblemCode::ManifestSchema, key, fault);
    }

    fn required<T>(&mut self, key: &str, wanted: &str, convert: impl FnOnce(Value) -> Option<T>) -> Option<T> {
        let Some(value) = self.map.swap_remove(key) else {
            self.report(key, &format!("It is missing, and must be {wanted}."));
            return None;
        };
        let converted = convert(value);
        if converted.is_none() {
            self.report(key, &format!("It must be {wanted}."));
        }
        converted
    }

    /// A malformed ID is reported and kept, so that what refers to it is not reported as well.
    fn id(&mut self, key: &str) -> Option<String> {
        let id = self.required(key, "text", text)?;
        if !is_id(&id) {
            self.report(key, "An ID is a letter, then up to 127 letters, digits, dots, underscores or hyphens.");
        }
        Some(id)
    }

    fn path(&mut self, key: &str) -> Option<String> {
        let path = self.required(key, "a path", text)?;
        let Some(fault) = path::fault(&path) else { return Some(path) };
        self.report_as(ProblemCode::UnsafePath, key, &ReadError::UnsafePath(fault).to_string());
        None
    }

    fn text_or_null(&mut self, key: &str) -> Option<String> {
        self.required(key, "text or null", |value| serde_json::from_value(value).ok()).flatten()
    }

    fn texts(&mut self, key: &str) -> Vec<String> {
        self.required(key, "a list of texts", |value| serde_json::from_value(value).ok()).unwrap_or_default()
    }

    fn object<T>(&mut self, key: &str, read: impl FnOnce(&mut Object) -> T) -> Option<T> {
        let value = self.required(key, "an object", Some)?;
        Object::read(value, format!("{}{key}", self.prefix), self.problems, read)
    }

    fn objects<T>(&mut self, key: &str, read: fn(&mut Object) -> Option<T>) -> Vec<T> {
        let list = self.required(key, "a list", |value| value.is_array().then(|| crate::json::as_list(value)));
        let members = list.into_iter().flatten().enumerate();
        members.filter_map(|(at, value)| Object::read(value, format!("{key}[{at}]"), self.problems, read)?).collect()
    }
}
