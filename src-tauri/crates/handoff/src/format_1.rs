//! The digest of a row that entries of review format 1 stand on. Its keys and their order must never change.

use serde_json::json;

use crate::{Fingerprint, Row, Stated};

pub(crate) fn row_fingerprint(row: &Row, stated: Option<&Stated>) -> Fingerprint {
    let fields = json!({
        "citation_as_written_in_unit": row.citation_as_written_in_unit,
        "matched_citation": row.matched_citation,
        "proposition": row.proposition,
        "citation_kind": row.citation_kind,
        "matched_source_id": row.matched_source_id,
        "source_resolution": row.source_resolution,
        "source_excerpt": row.source_excerpt,
        "source_locator": row.source_locator,
        "fabrication_indicators": row.fabrication_indicators,
        "colliding_source_id": row.colliding_source_id,
        "existence_check_notes": row.existence_check_notes,
        "accuracy_of_source_characterization": row.accuracy_of_source_characterization,
        "pincite_accuracy": row.pincite_accuracy,
        "accuracy_of_direct_quotation": row.accuracy_of_direct_quotation,
        "recommended_changes": row.recommended_changes,
        "validation_flags": row.validation_flags,
        "severity": row.triage.severity,
        "severity_bucket": row.triage.severity_bucket,
        "severity_reason": row.triage.severity_reason,
        "aggregator_flags": row.triage.aggregator_flags,
        "aggregator_colliding_source_id": row.triage.aggregator_colliding_source_id,
    });
    let stated = stated.map(|it| json!([it.url, it.date, it.current, it.status]));
    Fingerprint::of(json!([fields, stated]).to_string().as_bytes())
}
