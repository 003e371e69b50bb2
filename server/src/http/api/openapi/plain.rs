//! Restates what utoipa derives from Rust's types in the plain forms that client generators handle.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::members;

pub(super) fn simplify(document: &mut Value) {
    inline_bounded_numbers(document);
    flatten_unions(&mut document["components"]["schemas"]);
    for (_, operations) in members(&mut document["paths"]) {
        for (_, operation) in members(operations) {
            forbid_null_inputs(operation);
        }
    }
    open_free_form_objects(document);
}

/// A `Bounded` number is derived as a type that is named after its range. Clients would get that
/// name, and it would change whenever the range does.
fn inline_bounded_numbers(document: &mut Value) {
    let mut numbers = Map::new();
    let schemas = document["components"]["schemas"].as_object_mut();
    schemas.expect("the API has types").retain(|name, schema| {
        let is_bounded = name.starts_with("Integer");
        if is_bounded {
            numbers.insert(format!("#/components/schemas/{name}"), schema.take());
        }
        !is_bounded
    });
    replace_references(document, &numbers);
}

fn replace_references(node: &mut Value, schemas: &Map<String, Value>) {
    if let Some(schema) = node["$ref"].as_str().and_then(|target| schemas.get(target)) {
        let mut inlined = schema.clone();
        if let Some(description) = node.get("description") {
            inlined["description"] = description.clone();
        }
        *node = inlined;
    }
    if let Value::Array(items) = node {
        items
            .iter_mut()
            .for_each(|item| replace_references(item, schemas));
    }
    for (_, member) in members(node) {
        replace_references(member, schemas);
    }
}

/// An untagged enum is derived as a `oneOf`, and a flattened field as an `allOf`. Generated clients
/// guess at the variant, and fail on a valid answer.
fn flatten_unions(schemas: &mut Value) {
    let derived = schemas.clone();
    for (_, schema) in members(schemas) {
        if schema.get("oneOf").is_none() && schema.get("allOf").is_none() {
            continue;
        }
        let fields = Fields::of(schema, &derived);
        let mut object = json!({
            "type": "object",
            "properties": fields.properties,
            "required": fields.required,
        });
        if let Some(description) = schema.get("description") {
            object["description"] = description.clone();
        }
        *schema = object;
    }
}

/// All that an object may have, and the names of what it always has.
struct Fields {
    properties: Map<String, Value>,
    required: BTreeSet<String>,
}

impl Fields {
    fn of(schema: &Value, schemas: &Value) -> Self {
        let fields_of = |part| Self::of(part, schemas);
        let fields = if let Some(reference) = schema["$ref"].as_str() {
            let name = reference.trim_start_matches("#/components/schemas/");
            Some(fields_of(&schemas[name]))
        } else if let Some(variants) = schema["oneOf"].as_array() {
            variants.iter().map(fields_of).reduce(Self::either)
        } else if let Some(parts) = schema["allOf"].as_array() {
            parts.iter().map(fields_of).reduce(Self::both)
        } else {
            Self::of_object(schema)
        };
        fields.expect("a union in the API is made of objects")
    }

    fn of_object(schema: &Value) -> Option<Self> {
        let names = schema["required"].as_array().into_iter().flatten();
        Some(Self {
            properties: schema["properties"].as_object()?.clone(),
            required: names.filter_map(Value::as_str).map(String::from).collect(),
        })
    }

    fn either(mut self, other: Self) -> Self {
        self.properties.extend(other.properties);
        self.required.retain(|name| other.required.contains(name));
        self
    }

    fn both(mut self, other: Self) -> Self {
        self.properties.extend(other.properties);
        self.required.extend(other.required);
        self
    }
}

/// An `Option` is derived as "or null". A body or a header may be left out, but is never null.
fn forbid_null_inputs(operation: &mut Value) {
    if let Some(body) = operation.pointer_mut("/requestBody/content/application~1json/schema") {
        forbid_null(body);
    }
    if let Some(Value::Array(parameters)) = operation.get_mut("parameters") {
        for parameter in parameters {
            forbid_null(&mut parameter["schema"]);
        }
    }
}

fn forbid_null(schema: &mut Value) {
    if let Some([value, null]) = schema["oneOf"].as_array().map(Vec::as_slice)
        && null["type"] == "null"
    {
        *schema = value.clone();
    } else if let Some([name, null]) = schema["type"].as_array().map(Vec::as_slice)
        && null == "null"
    {
        schema["type"] = name.clone();
    }
}

/// Some generators take an object that says nothing of its keys for one that has none.
fn open_free_form_objects(node: &mut Value) {
    let describes_keys =
        node.get("properties").is_some() || node.get("additionalProperties").is_some();
    if node["type"] == "object" && !describes_keys {
        node["additionalProperties"] = true.into();
    }
    for (_, member) in members(node) {
        open_free_form_objects(member);
    }
}
