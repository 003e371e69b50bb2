//! The API reference. It is made from the OpenAPI document alone, as Markdown for the manual and
//! from that as a page for `/docs`.

mod json_layout;
mod operation;
pub(super) mod page;
mod schemas;

use serde_json::Value;

use self::{operation::Operation, schemas::Schemas};

const TITLE: &str = "API reference";

const MANUAL_NOTE: &str = "\
`daybit openapi --markdown` generates this page from the OpenAPI document, so do not edit it. A
running server shows the same reference at `/docs`, and the document at `/openapi.json`.
[API conventions](api-conventions.md) has what all routes share, such as paging and the error codes.
[Events](events.md) has the types of events.";

const TYPES_TITLE: &str = "Types";

/// Each part is Markdown.
pub(super) struct Reference {
    introduction: String,
    contents: String,
    sections: String,
}

impl Reference {
    pub(super) fn of(document: &Value) -> Self {
        let operations = Operation::all_in(document);
        let mut schemas = Schemas::of(document);
        let mut contents = Vec::new();
        let mut blocks = Vec::new();

        for section in items(&document["x-sections"]) {
            let title = text(&section["title"]);
            contents.push(format!("- {}", link_to(title)));
            blocks.push(format!("## {title}"));
            blocks.push(text(&section["description"]).into());

            for id in items(&section["operations"]) {
                let operation = operations.get(text(id));
                let operation = operation.expect("a section lists operations of the document");
                let users_own = operations.get(format!("my_{}", text(id)).as_str());
                contents.push(format!("  - {}", link_to(&operation.title)));
                blocks.extend(operation.blocks(users_own, &mut schemas));
            }
        }

        contents.push(format!("- {}", link_to(TYPES_TITLE)));
        blocks.push(format!("## {TYPES_TITLE}"));
        blocks.push(format!(
            "An optional field may be absent or null. Any route can answer with a {}.",
            schemas.link("Problem")
        ));
        blocks.extend(schemas.definitions());

        Self {
            introduction: text(&document["info"]["description"]).into(),
            contents: format!("## Contents\n\n{}", contents.join("\n")),
            sections: blocks.join("\n\n"),
        }
    }

    /// The page of the manual.
    pub(super) fn markdown(&self) -> String {
        let Self {
            introduction,
            contents,
            sections,
        } = self;
        format!("# {TITLE}\n\n{MANUAL_NOTE}\n\n{introduction}\n\n{contents}\n\n{sections}\n")
    }
}

fn link_to(heading: &str) -> String {
    format!("[{heading}](#{})", anchor_of(heading))
}

/// The anchor that GitHub gives a heading, so that one link works there and at `/docs`.
fn anchor_of(heading: &str) -> String {
    let mut anchor = heading.to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'));
    anchor
}

fn code_block(language: &str, code: &str) -> String {
    format!("```{language}\n{}\n```", code.trim_end())
}

/// It is empty if the document has no text there.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// Gives "`a`, `b` or `c`".
fn alternatives(names: &Value) -> String {
    let names: Vec<_> = items(names)
        .map(|name| format!("`{}`", text(name)))
        .collect();
    match names.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
