//! An entry of `captures.json` as plain values by their paths, so that its spacing and order do not count.

use std::collections::BTreeMap;

use model::Fingerprint;
use serde::Serialize;
use serde_json::Value;

/// Such as `images/0/caption`, with its value.
pub(crate) type Leaves = BTreeMap<String, String>;

/// When and by what an entry was made is no part of what it says, and two captures of one matter have one seal.
const UNSEALED: [&str; 4] = ["seal", "captured_at", "tool", "renderer"];

/// Through text, so that each number is rounded as it is in the file.
pub(crate) fn written(entry: &impl Serialize) -> serde_json::Result<Leaves> {
    Ok(of(&serde_json::from_slice(&serde_json::to_vec(entry)?)?))
}

pub(crate) fn of(entry: &Value) -> Leaves {
    let mut leaves = Leaves::new();
    for (name, value) in entry.as_object().into_iter().flatten().filter(|(name, _)| !UNSEALED.contains(&name.as_str()))
    {
        gather(name.clone(), value, &mut leaves);
    }
    leaves
}

pub(crate) fn seal(leaves: &Leaves) -> String {
    let lines: String = leaves.iter().map(|(path, value)| format!("{path} {} {value}\n", value.len())).collect();
    Fingerprint::of(lines.as_bytes()).sha256
}

/// The JSON parser limits the depth.
fn gather(path: String, value: &Value, leaves: &mut Leaves) {
    let plain = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(name, it)| gather(format!("{path}/{name}"), it, leaves));
        }
        Value::Array(all) => {
            return all.iter().enumerate().for_each(|(at, it)| gather(format!("{path}/{at}"), it, leaves));
        }
        Value::Null => return,
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Bool(answer) => answer.to_string(),
        Value::String(text) => text.clone(),
    };
    leaves.insert(path, plain);
}
