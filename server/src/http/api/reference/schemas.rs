//! Fields and their types, in the reference.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{alternatives, items, link_to, members, text};

/// The document's named schemas. It notes each one that is linked to, so as to define just those.
pub(super) struct Schemas<'d> {
    by_name: &'d Value,
    linked: BTreeSet<String>,
}

/// A member of an object, or a parameter.
pub(super) struct Field<'d> {
    pub(super) name: &'d str,
    /// Where a parameter goes: `path`, `query` or `header`.
    pub(super) place: Option<&'d str>,
    pub(super) schema: &'d Value,
    pub(super) is_required: bool,
    pub(super) description: &'d str,
}

impl<'d> Schemas<'d> {
    pub(super) fn of(document: &'d Value) -> Self {
        Self {
            by_name: &document["components"]["schemas"],
            linked: BTreeSet::new(),
        }
    }

    pub(super) fn link(&mut self, name: &str) -> String {
        self.linked.insert(name.into());
        link_to(name)
    }

    /// Like "list of [Day](#day)", or "integer from 1 to 1000".
    pub(super) fn type_name(&mut self, schema: &Value) -> String {
        let schema = without_null(schema);
        if let Some(name) = referenced_name(schema) {
            return self.link(name);
        }
        if let Some(names) = schema.get("enum") {
            return alternatives(names);
        }
        // A type that may be null is a list of its name and "null".
        let name = schema["type"].get(0).unwrap_or(&schema["type"]);
        let map_values = &schema["additionalProperties"];
        match (text(name), schema.get("maxLength"), schema.get("maximum")) {
            ("", ..) => "any value".into(),
            ("array", ..) => format!("list of {}", self.type_name(&schema["items"])),
            ("object", ..) if map_values.is_object() => {
                format!("map of {}", self.type_name(map_values))
            }
            ("string", ..) if schema["format"] == "date-time" => "RFC 3339 time".into(),
            ("string", Some(longest), _) => format!("string of up to {longest} characters"),
            ("integer", _, Some(most)) => format!("integer from {} to {most}", schema["minimum"]),
            (name, ..) => name.into(),
        }
    }

    /// An object's fields as a list, with the required ones first. `None` if it names no fields.
    pub(super) fn fields(&mut self, schema: &Value) -> Option<String> {
        let by_name = self.by_name;
        let object = referenced_name(schema).map_or(schema, |name| &by_name[name]);
        let mut fields = Vec::new();
        for (name, schema) in members(object.get("properties")?) {
            let described = schema.get("description");
            fields.push(Field {
                name,
                place: None,
                schema,
                is_required: items(&object["required"]).any(|required| required == name),
                description: text(described.unwrap_or(&without_null(schema)["description"])),
            });
        }
        fields.sort_by_key(|field| !field.is_required);
        let lines: Vec<_> = fields.iter().map(|field| self.list_item(field)).collect();
        Some(lines.join("\n"))
    }

    pub(super) fn list_item(&mut self, field: &Field) -> String {
        let mut facts = vec![self.type_name(field.schema)];
        facts.extend(field.place.map(|place| format!("in the {place}")));
        if !field.is_required {
            facts.push("optional".into());
        }
        let item = format!("- `{}` ({})", field.name, facts.join(", "));
        match field.description {
            "" => item,
            description => format!("{item}: {}", description.replace('\n', " ")),
        }
    }

    /// A section for each schema that was linked to, and for each that those link to in turn.
    pub(super) fn definitions(mut self) -> Vec<String> {
        let mut defined = BTreeMap::new();
        while let Some(name) = self.linked.pop_first() {
            defined
                .entry(name)
                .or_insert_with_key(|name| self.definition(name));
        }
        defined.into_values().collect()
    }

    fn definition(&mut self, name: &str) -> String {
        let schema = &self.by_name[name];
        let mut blocks = vec![format!("### {name}")];
        blocks.extend(schema["description"].as_str().map(String::from));
        if let Some(fields) = self.fields(schema) {
            blocks.push(fields);
        } else if let Some(example) = schema["examples"].get(0) {
            let pattern = text(&schema["pattern"]);
            blocks.push(format!(
                "It is a string such as `{example}`, and it matches `{pattern}`."
            ));
        } else if let Some(names) = schema.get("enum") {
            blocks.push(format!("It is {}.", alternatives(names)));
        } else {
            blocks.push(format!("In JSON it is one {}.", self.type_name(schema)));
        }
        blocks.join("\n\n")
    }
}

/// The document's only unions are of one schema and null.
fn without_null(schema: &Value) -> &Value {
    schema["oneOf"].get(0).unwrap_or(schema)
}

fn referenced_name(schema: &Value) -> Option<&str> {
    schema["$ref"]
        .as_str()?
        .strip_prefix("#/components/schemas/")
}
