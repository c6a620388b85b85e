//! Bounded parsing of untrusted JSON.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::OpenError;
use crate::limits::{JSON_DEPTH, JSON_VALUES};

/// The text of a JSON file, not yet parsed.
pub(crate) struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, OpenError> {
        // Follows a byte order mark, as Windows tools write one and some write UTF-16.
        let (text, _, is_not_text) = encoding_rs::UTF_8.decode(bytes);
        if is_not_text {
            return Err(OpenError::NotJson { path: path.to_owned(), detail: "it is not UTF-8 text".to_owned() });
        }
        Ok(Self { path: path.to_owned(), text: text.into_owned() })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, OpenError> {
        let (depth, values) = measure(&self.text);
        OpenError::check_limit(&self.path, depth, JSON_DEPTH, "levels of nesting")?;
        OpenError::check_limit(&self.path, values, JSON_VALUES, "values")?;
        serde_json::from_str(&self.text)
            .map_err(|error| OpenError::NotJson { path: self.path.clone(), detail: error.to_string() })
    }
}

/// The deepest nesting and the number of values, found without building any of them.
fn measure(text: &str) -> (usize, usize) {
    let (mut depth, mut deepest, mut values) = (0_usize, 0, 1);
    let mut in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            _ if in_string => {}
            b'[' | b'{' => {
                depth += 1;
                values += 1;
                deepest = deepest.max(depth);
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
    }
    (deepest, values)
}

/// A string as it is, and anything else but null as its JSON, so that nothing the producer said is lost.
pub(crate) fn as_prose(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// A list's members, or a lone value as a list of one.
pub(crate) fn as_list(value: Value) -> Vec<Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(members) => members,
        other => vec![other],
    }
}

/// Moves a key's value out of an object. Null where there is no such key, or no object.
pub(crate) fn take(object: &mut Value, key: &str) -> Value {
    object.get_mut(key).map(Value::take).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::measure;

    #[test]
    fn brackets_and_commas_in_strings_are_not_counted() {
        assert_eq!(measure(r#"{"a": [1, 2, {"b": "[[,\"[,"}]}"#), (3, 6));
    }
}
