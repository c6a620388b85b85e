//! No JSON key or enum value is ever taken away.

use std::collections::BTreeSet;

use serde_json::Value;

/// Each key as `/items/verdict`, and each enum value as `/items/verdict=confirmed`.
fn collect(schema: &Value, part: &Value, place: &str, keys: &mut BTreeSet<String>) {
    let list = |key: &str| part[key].as_array().into_iter().flatten();
    if let Some(reference) = part["$ref"].as_str() {
        collect(schema, schema.pointer(reference.trim_start_matches('#')).unwrap(), place, keys);
    }
    for (key, value) in part["properties"].as_object().into_iter().flatten() {
        keys.insert(format!("{place}/{key}"));
        collect(schema, value, &format!("{place}/{key}"), keys);
    }
    for inner in list("anyOf").chain(list("oneOf")).chain(list("allOf")).chain(part.get("items")) {
        collect(schema, inner, place, keys);
    }
    for value in list("enum").chain(part.get("const")).filter_map(Value::as_str) {
        keys.insert(format!("{place}={value}"));
    }
}

#[test]
fn every_released_key_and_value_is_still_in_the_schemas() {
    let scratch = crate::released();
    for (output, released) in scratch.json("json/keys.json").as_object().unwrap() {
        let schema = scratch.citelight(&["schema", output]).exits(0).json();
        let mut keys = BTreeSet::new();
        collect(&schema, &schema, "", &mut keys);
        for key in released.as_array().unwrap() {
            assert!(keys.contains(key.as_str().unwrap()), "{output} has lost {key}");
        }
    }
}
