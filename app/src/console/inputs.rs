//! The fields of the forms that are previewed, alone or in tables.

use leptos::prelude::*;

use super::fault::FieldFault;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::FormData;
use crate::pages::parts::Choice;

pub(super) enum Kind {
    Text,
    Number,
    Date,
    Time,
    Checkbox,
    Select(Vec<Choice>),
}

pub(super) struct Input {
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) kind: Kind,
}

impl Input {
    pub(super) fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        Self { name, label, kind }
    }
}

pub(super) fn choice(value: &str, text: &str) -> Choice {
    Choice {
        value: value.into(),
        text: text.into(),
    }
}

/// Rows whose fields are named like `prize.0.points`.
pub(super) struct Table {
    pub(super) name: &'static str,
    /// What a screen reader calls a row. Without it, a field is named by its column and number.
    pub(super) row_label: Option<&'static str>,
    pub(super) add_label: &'static str,
    pub(super) columns: Vec<Input>,
    /// It comes right under the last row.
    pub(super) footer: Option<Html>,
}

/// What a form holds, and what is wrong with that.
#[derive(Clone, Copy)]
pub(super) struct Filled<'a> {
    pub(super) language: Language,
    pub(super) form: &'a FormData,
    pub(super) faults: &'a [FieldFault],
    pub(super) is_read_only: bool,
}

impl Filled<'_> {
    /// Says that nothing was saved, if any field is at fault.
    pub(super) fn summary_of_faults(self) -> Option<Html> {
        let text = match self.faults.len() {
            0 => return None,
            1 => say!(
                self.language,
                "Nothing was saved. Mend the field that is marked below.",
                "未保存任何内容。请修改下方标出的一处问题。"
            ),
            count => say!(
                self.language,
                "Nothing was saved. Mend the {count} fields that are marked below.",
                "未保存任何内容。请修改下方标出的 {count} 处问题。"
            ),
        };
        let label = self.language.pick("Go to the first", "前往查看");
        let first = format!("#{}", fault_id(&self.faults[0].name));
        Some(view! { <p class="problem" role="alert">{text}<a class="button quiet" href=first>{label}</a></p> }.into_html())
    }

    pub(super) fn fault(self, name: &str) -> Option<Html> {
        let at_fault = self.faults.iter().find(|at_fault| at_fault.name == name)?;
        let text = at_fault.fault.text(self.language);
        Some(view! { <small class="fault" id=fault_id(name)>{text}</small> }.into_html())
    }

    pub(super) fn fields(self, inputs: &[Input]) -> Html {
        let field = |input: &Input| {
            let control = self.control(&input.kind, input.name.into(), None);
            match input.kind {
                Kind::Checkbox => view! { <label class="wide">{control}{input.label}</label>{self.fault(input.name)} }.into_html(),
                _ => view! { <div><label class="field">{input.label}{control}</label>{self.fault(input.name)}</div> }.into_html(),
            }
        };
        view! { <div class="fields">{inputs.iter().map(field).collect_view()}</div> }.into_html()
    }

    /// Each row has a box that removes it. An empty table has one blank row. A fault that has the
    /// table's name is shown under it.
    pub(super) fn table(self, mut table: Table) -> Html {
        let name = table.name;
        let rows = self.form.row_count(name).max(1);
        if !self.is_read_only {
            table.columns.push(Input::new(
                "remove",
                self.language.pick("Remove", "删除"),
                Kind::Checkbox,
            ));
        }
        let heading = |column: &Input| view! { <th scope="col">{column.label}</th> };
        let add = (!self.is_read_only).then(|| {
            view! { <button class="button quiet" name="add" value=name formnovalidate="">{table.add_label}</button> }
        });
        let body = (0..rows).map(|row| self.row(&table, row)).collect_view();
        view! {
            <div class="scrolls" id=name tabindex=self.is_read_only.then_some("0")>
                <table class="entries">
                    <thead><tr>{table.columns.iter().map(heading).collect_view()}</tr></thead>
                    <tbody>{body}</tbody>
                </table>
            </div>
            {self.fault(name)}
            {table.footer}
            {add}
        }
        .into_html()
    }

    fn row(self, table: &Table, row: usize) -> Html {
        let number = row + 1;
        let cell = |column: &Input| {
            let label = match table.row_label {
                Some(row_label) => format!("{row_label} {number}: {}", column.label),
                None => format!("{} {number}", column.label),
            };
            let name = format!("{}.{row}.{}", table.name, column.name);
            let fault = self.fault(&name);
            view! { <td data-label=column.label>{self.control(&column.kind, name, Some(label))}{fault}</td> }
        };
        view! { <tr>{table.columns.iter().map(cell).collect_view()}</tr> }.into_html()
    }

    fn control(self, kind: &Kind, name: String, label: Option<String>) -> Html {
        let value = self.form.named(&name).unwrap_or_default().to_string();
        let is_at_fault = self.faults.iter().any(|at_fault| at_fault.name == name);
        let invalid = is_at_fault.then_some("true");
        let description = is_at_fault.then(|| fault_id(&name));
        let is_checked = matches!(kind, Kind::Checkbox) && !value.is_empty();
        let (input_type, value) = match kind {
            Kind::Text => ("text", value),
            Kind::Number => ("number", value),
            Kind::Date => ("date", value),
            Kind::Time => ("time", value),
            Kind::Checkbox => ("checkbox", "on".into()),
            Kind::Select(choices) => {
                let options = options(choices, &value);
                return view! { <select name=name aria-label=label aria-invalid=invalid aria-describedby=description>{options}</select> }.into_html();
            }
        };
        view! {
            <input
                type=input_type
                name=name
                aria-label=label
                aria-invalid=invalid
                aria-describedby=description
                checked=is_checked
                value=value
            />
        }
        .into_html()
    }
}

fn fault_id(name: &str) -> String {
    format!("fault-{name}")
}

fn options(choices: &[Choice], chosen: &str) -> Html {
    let listed = choices.iter().map(|choice| {
        view! { <option value=choice.value.clone() selected={choice.value == chosen}>{choice.text.clone()}</option> }
    });
    // Keep a value that is no longer a choice, such as a deleted item.
    let is_unlisted = !chosen.is_empty() && choices.iter().all(|choice| choice.value != chosen);
    let unlisted = is_unlisted.then(|| view! { <option selected>{chosen.to_string()}</option> });
    view! { {listed.collect_view()}{unlisted} }.into_html()
}

/// `reason` is only in English.
pub(super) fn not_saved(language: Language, reason: &str) -> Html {
    view! {
        <p class="problem" role="alert">
            <span>
                {language.pick("Nothing was saved.", "未保存任何内容。")}
                <small lang="en">{reason.to_string()}</small>
            </span>
        </p>
    }
    .into_html()
}
