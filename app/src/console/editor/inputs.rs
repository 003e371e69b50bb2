//! The editors' fields, alone or in tables. Each shows what `form` has under its name.

use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::FormData;
use crate::pages::parts::Choice;

/// How many blank rows follow the filled ones.
const BLANK_ROWS: usize = 3;

pub(in crate::console) enum Kind {
    Text,
    Number,
    Date,
    Time,
    Checkbox,
    Select(Vec<Choice>),
}

pub(in crate::console) struct Input {
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) kind: Kind,
}

impl Input {
    pub(in crate::console) fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        Self { name, label, kind }
    }

    fn control(&self, form: &FormData, name: String, label: Option<String>) -> Html {
        let value = form.named(&name).unwrap_or_default().to_string();
        let kind = match &self.kind {
            Kind::Text => "text",
            Kind::Number => "number",
            Kind::Date => "date",
            Kind::Time => "time",
            Kind::Checkbox => {
                let is_checked = !value.is_empty();
                return view! { <input type="checkbox" name=name aria-label=label checked=is_checked/> }.into_html();
            }
            Kind::Select(choices) => {
                let options = choices.iter().map(|choice| {
                    let is_chosen = choice.value == value;
                    view! { <option value=choice.value.clone() selected=is_chosen>{choice.text.clone()}</option> }
                });
                // Keep a value that is no longer a choice, such as a deleted item.
                let is_unlisted =
                    !value.is_empty() && choices.iter().all(|choice| choice.value != value);
                let unlisted =
                    is_unlisted.then(|| view! { <option selected>{value.clone()}</option> });
                return view! { <select name=name aria-label=label>{options.collect_view()}{unlisted}</select> }.into_html();
            }
        };
        view! { <input type=kind name=name aria-label=label value=value/> }.into_html()
    }
}

pub(in crate::console) fn choice(value: &str, text: &str) -> Choice {
    Choice {
        value: value.into(),
        text: text.into(),
    }
}

pub(in crate::console) fn fields(form: &FormData, inputs: &[Input]) -> Html {
    let field = |input: &Input| {
        let control = input.control(form, input.name.into(), None);
        match input.kind {
            Kind::Checkbox => {
                view! { <label class="wide">{control}{input.label}</label> }.into_html()
            }
            _ => view! { <label class="field">{input.label}{control}</label> }.into_html(),
        }
    };
    view! { <div class="fields">{inputs.iter().map(field).collect_view()}</div> }.into_html()
}

/// The rows that were typed and a few blank ones, each with a box that removes it.
pub(super) fn table(
    language: Language,
    form: &FormData,
    name: &str,
    mut columns: Vec<Input>,
) -> Html {
    let rows = form.row_count(name, columns[0].name) + BLANK_ROWS;
    columns.push(Input::new(
        "remove",
        language.pick("Remove", "删除"),
        Kind::Checkbox,
    ));
    let heading = |column: &Input| view! { <th scope="col">{column.label}</th> };
    let row = |row: usize| {
        let cell = |column: &Input| {
            let label = format!("{} {}", column.label, row + 1);
            let control =
                column.control(form, format!("{name}.{row}.{}", column.name), Some(label));
            view! { <td>{control}</td> }
        };
        view! { <tr>{columns.iter().map(cell).collect_view()}</tr> }.into_html()
    };
    view! {
        <div class="scrolls">
            <table class="entries">
                <thead><tr>{columns.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{(0..rows).map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_html()
}

/// The columns of a prize other than its points.
pub(super) fn goods_columns(language: Language, item: Kind) -> [Input; 4] {
    [
        Input::new("freezes", language.pick("Freezes", "保护卡"), Kind::Number),
        Input::new("cards", language.pick("Cards", "补签卡"), Kind::Number),
        Input::new("item", language.pick("Item", "物品"), item),
        Input::new("count", language.pick("How many", "数量"), Kind::Number),
    ]
}

pub(super) fn title_inputs(language: Language) -> [Input; 2] {
    [
        Input::new(
            "en",
            language.pick("Title in English", "英文名称"),
            Kind::Text,
        ),
        Input::new(
            "zh",
            language.pick("Title in Chinese", "中文名称"),
            Kind::Text,
        ),
    ]
}
