//! The aggregate: the cite-check's results. It has no published schema, so unknown keys are ignored.

use std::fmt;

use model::LimitationOrigin;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::json::{as_list, as_prose, take};
use crate::{Limitation, Row, Target};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
pub(crate) struct Aggregate {
    pub schema_version: Value,
    pub run_id: Value,
    pub coverage: Value,
    pub target: Value,
    /// None unless it is a list.
    #[serde(deserialize_with = "unit_results")]
    pub unit_results: Option<Vec<UnitResult>>,
    pub limitations: Value,
    pub notes: Value,
}

pub(crate) struct UnitResult {
    pub unit_id: Option<String>,
    pub text: Option<String>,
    /// None unless `citations` is a list.
    pub rows: Option<Vec<Row>>,
}

impl From<Value> for UnitResult {
    fn from(mut value: Value) -> Self {
        let rows = match take(&mut value, "citations") {
            Value::Array(rows) => Some(rows.into_iter().map(Row::from).collect()),
            Value::Null if take(&mut value, "disposition") == "no_citations_found" => Some(Vec::new()),
            _ => None,
        };
        let text = as_prose(take(&mut value, "unitText")).filter(|text| !text.trim().is_empty());
        Self { unit_id: as_prose(take(&mut value, "unitId")), text, rows }
    }
}

/// A limitation with what it is about.
pub(crate) struct Scoped {
    pub limitation: Limitation,
    pub unit_id: Option<String>,
    pub row: Option<usize>,
    pub source_id: Option<String>,
}

impl Aggregate {
    pub fn take_target(&mut self) -> Target {
        let mut field = |key| as_prose(take(&mut self.target, key));
        Target {
            display_name: field("displayName"),
            intended_use: field("intendedUse"),
            tribunal: field("tribunal"),
            jurisdiction: field("jurisdiction"),
            procedural_posture: field("proceduralPosture"),
            as_of_date: field("asOfDate"),
        }
    }

    pub fn take_notes(&mut self) -> Vec<Limitation> {
        Limitation::all(
            LimitationOrigin::AggregateNote,
            as_list(self.notes.take()).into_iter().filter_map(as_prose).collect(),
        )
    }

    pub fn take_limitations(&mut self) -> impl Iterator<Item = Scoped> + use<> {
        as_list(self.limitations.take()).into_iter().filter_map(|mut value| {
            let row = take(&mut value, "citationIndex").as_u64().and_then(|index| index.try_into().ok());
            let [code, message, unit_id, source_id] =
                ["code", "message", "unitId", "sourceId"].map(|key| as_prose(take(&mut value, key)));
            let message = message.or_else(|| code.clone()).or_else(|| as_prose(value))?;
            Some(Scoped {
                limitation: Limitation { origin: LimitationOrigin::Aggregate, code, message },
                unit_id,
                row,
                source_id,
            })
        })
    }
}

/// Converts each unit as it is parsed, since a whole run's rows as `Value`s take five times the memory. Any other type
/// is a problem to report, not a reason to stop reading.
fn unit_results<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<UnitResult>>, D::Error> {
    struct List;
    macro_rules! not_a_list {
        ($($visit:ident($($value:ty)?)),*) => {
            $(fn $visit<E>(self $(, _: $value)?) -> Result<Self::Value, E> { Ok(None) })*
        };
    }
    impl<'de> Visitor<'de> for List {
        type Value = Option<Vec<UnitResult>>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut results = Vec::new();
            while let Some(value) = list.next_element::<Value>()? {
                results.push(value.into());
            }
            Ok(Some(results))
        }

        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
            IgnoredAny.visit_map(map).map(|_| None)
        }

        not_a_list!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));
    }
    deserializer.deserialize_any(List)
}
