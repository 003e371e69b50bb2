//! The fields of the forms about groups.

use daybit_shared::wire::GroupSummary;
use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::{Field, FilledField, RefusedForm};

/// A field for a group's id. It suggests some groups, but there can be too many for a list.
pub(in crate::console) fn group_field(
    label: &'static str,
    filled: FilledField,
    suggestions: &[GroupSummary],
) -> Html {
    let option = |group: &GroupSummary| {
        view! { <option value=group.id.to_string()>{group.name.clone()}</option> }
    };
    let aria_invalid = filled.aria_invalid();
    view! {
        <label class="field">
            {label}
            <input name=filled.field.name() list="groups" autocomplete="off" aria-invalid=aria_invalid value=filled.value/>
        </label>
        <datalist id="groups">{suggestions.iter().map(option).collect_view()}</datalist>
    }
    .into_html()
}

pub(super) fn text_field(language: Language, filled: FilledField) -> Html {
    let aria_invalid = filled.aria_invalid();
    // A group need not have a name.
    let is_required = filled.field != Field::GroupName;
    view! {
        <label class="field">
            {filled.field.label(language)}
            <input name=filled.field.name() required=is_required aria-invalid=aria_invalid value=filled.value/>
        </label>
    }
    .into_html()
}

pub(super) fn visibility_box(
    language: Language,
    is_visible: bool,
    refused: Option<&RefusedForm>,
) -> Html {
    let is_ticked = refused.map_or(is_visible, |refused| {
        refused.typed.named("visible").is_some()
    });
    let label = language.pick(
        "Members see the group, with each other's names and streaks",
        "成员可以看到小组，以及彼此的昵称和连签",
    );
    view! { <label class="wide"><input type="checkbox" name="visible" checked=is_ticked/>{label}</label> }
        .into_html()
}
