//! One citation row of the aggregate, carried unchanged.

use model::Severity;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

pub(crate) const MATCHED: &str = "matched_supplied_source";

/// Values stay the producer's strings, known or not; [`crate::plain_words`] puts the known ones into English.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Row {
    pub citation_as_written_in_unit: Option<String>,
    pub matched_citation: Option<String>,
    pub proposition: Option<String>,
    pub citation_kind: Option<String>,
    pub matched_source_id: Option<String>,
    pub source_resolution: Option<String>,
    pub source_excerpt: Option<String>,
    pub source_locator: Option<String>,
    pub fabrication_indicators: Vec<String>,
    pub colliding_source_id: Option<String>,
    pub existence_check_notes: Option<String>,
    pub accuracy_of_source_characterization: Option<String>,
    pub pincite_accuracy: Option<String>,
    pub accuracy_of_direct_quotation: Option<String>,
    /// Advice. Nothing applies it.
    pub recommended_changes: Option<String>,
    pub validation_flags: Vec<String>,
    #[serde(flatten)]
    pub triage: Triage,
    /// Fields that decide support and have the wrong type.
    #[serde(skip)]
    pub(crate) malformed: Vec<&'static str>,
    /// Lists that must be present, and empty, for a row to be verified.
    #[serde(skip)]
    pub(crate) missing: Vec<&'static str>,
}

/// The cite-check's own triage. Shown under that name and never recomputed.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Triage {
    pub severity: Option<String>,
    pub severity_bucket: Option<String>,
    pub severity_reason: Option<String>,
    pub aggregator_flags: Vec<String>,
    pub aggregator_colliding_source_id: Option<String>,
}

impl Triage {
    /// None for a missing or unknown severity, which must never pass for green.
    pub fn colour(&self) -> Option<Severity> {
        match self.severity.as_deref()? {
            "red" => Some(Severity::Red),
            "amber" => Some(Severity::Amber),
            "yellow" => Some(Severity::Yellow),
            "green" => Some(Severity::Green),
            _ => None,
        }
    }
}

impl From<Value> for Row {
    fn from(value: Value) -> Self {
        let mut fields = Fields::default();
        match value {
            Value::Object(map) => fields.map = map,
            _ => fields.malformed.push("citations"),
        }
        Self {
            citation_as_written_in_unit: fields.prose("citation_as_written_in_unit"),
            matched_citation: fields.prose("matched_citation"),
            proposition: fields.prose("proposition"),
            citation_kind: fields.prose("citation_kind"),
            matched_source_id: fields.strict("matched_source_id"),
            source_resolution: fields.strict("source_resolution"),
            source_excerpt: fields.strict("source_excerpt"),
            source_locator: fields.strict("source_locator"),
            fabrication_indicators: fields.required_list("fabrication_indicators"),
            colliding_source_id: fields.prose("colliding_source_id"),
            existence_check_notes: fields.prose("existence_check_notes"),
            accuracy_of_source_characterization: fields.strict("accuracy_of_source_characterization"),
            pincite_accuracy: fields.strict("pincite_accuracy"),
            accuracy_of_direct_quotation: fields.strict("accuracy_of_direct_quotation"),
            recommended_changes: fields.prose("recommended_changes"),
            validation_flags: fields.required_list("validation_flags"),
            triage: Triage {
                severity: fields.prose("severity"),
                severity_bucket: fields.prose("severity_bucket"),
                severity_reason: fields.prose("severity_reason"),
                aggregator_flags: fields.list("aggregator_flags"),
                aggregator_colliding_source_id: fields.strict("aggregator_colliding_source_id"),
            },
            malformed: fields.malformed,
            missing: fields.missing,
        }
    }
}

#[derive(Default)]
struct Fields {
    map: Map<String, Value>,
    malformed: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl Fields {
    fn take(&mut self, key: &str) -> Value {
        self.map.get_mut(key).map(Value::take).unwrap_or_default()
    }

    /// A field that decides nothing, so that any value can be shown as it is.
    fn prose(&mut self, key: &str) -> Option<String> {
        crate::json::as_prose(self.take(key))
    }

    fn strict(&mut self, key: &'static str) -> Option<String> {
        let value = self.take(key);
        if !value.is_string() && !value.is_null() {
            self.malformed.push(key);
        }
        crate::json::as_prose(value)
    }

    fn required_list(&mut self, key: &'static str) -> Vec<String> {
        if self.map.get(key).is_none_or(Value::is_null) {
            self.missing.push(key);
        }
        self.list(key)
    }

    fn list(&mut self, key: &'static str) -> Vec<String> {
        let value = self.take(key);
        if !value.is_null() && !value.as_array().is_some_and(|list| list.iter().all(Value::is_string)) {
            self.malformed.push(key);
        }
        crate::json::as_list(value).into_iter().filter_map(crate::json::as_prose).collect()
    }
}
