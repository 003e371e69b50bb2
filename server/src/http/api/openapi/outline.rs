//! The document's introduction, and the sections that the reference is read in.
//!
//! Sections are not tags, because generated clients name their classes after the tags.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Outline {
    introduction: String,
    sections: Vec<Section>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Section {
    title: String,
    description: String,
    operations: Vec<String>,
}

pub(super) fn add_to(document: &mut Value) {
    let outline: Outline =
        toml::from_str(include_str!("outline.toml")).expect("outline.toml is well formed");
    document["info"]["description"] = outline.introduction.into();
    document["x-sections"] = json!(outline.sections);
}
