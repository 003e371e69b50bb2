//! The fields of a track's form that each hold one key: a text, a number or a checkbox.
//!
//! To give a key such a field, list it in [`FIELDS`] and add its labelled input to the page, in the
//! `app` crate's `console/editor`. The input's name is the last part of the key.

use anyhow::Result;
use daybit_app::pages::FormData;
use daybit_shared::Rules;
use serde_json::{Value, json};

use super::rows::{Row, set_key};
use crate::rules::Keys;

const FIELDS: &[Field] = &[
    Field::optional("announce_from", Kind::Text),
    Field::optional("starts", Kind::Text),
    Field::optional("ends", Kind::Text),
    Field::required("self_check_in", Kind::Checkbox),
    Field::required("make_up.window_days", Kind::Number),
    Field::required("make_up.per_month", Kind::Number),
    Field::required("make_up.cost", Kind::Number),
    Field::required("make_up.before_first", Kind::Checkbox),
    Field::required("freezes.earn_every", Kind::Number),
    Field::required("freezes.max_held", Kind::Number),
    Field::required("rewards.daily_by", Kind::Text),
    Field::required("rewards.cycle", Kind::Checkbox),
    Field::optional("days_per_week", Kind::Number),
    Field::optional("goal", Kind::Number),
    Field::optional("late_minutes", Kind::Number),
    Field::optional("pause_days_per_year", Kind::Number),
    Field::optional("notices.remind_at", Kind::Text),
    Field::optional("notices.remind_for_days", Kind::Number),
    Field::optional("notices.streak_lost", Kind::Checkbox),
];

struct Field {
    key: &'static str,
    kind: Kind,
    is_required: bool,
}

enum Kind {
    Text,
    Number,
    Checkbox,
}

impl Field {
    /// It must not be blank, and its key is always saved.
    const fn required(key: &'static str, kind: Kind) -> Self {
        Self {
            key,
            kind,
            is_required: true,
        }
    }

    /// Its key is left out if the field is blank or has the default.
    const fn optional(key: &'static str, kind: Kind) -> Self {
        Self {
            key,
            kind,
            is_required: false,
        }
    }

    fn name(&self) -> &'static str {
        self.key
            .split_once('.')
            .map_or(self.key, |(_table, name)| name)
    }

    fn value_in<'a>(&self, rules: &'a Value) -> &'a Value {
        self.key.split('.').fold(rules, |table, name| &table[name])
    }
}

/// Shows the rules in the form.
pub(super) fn fill(form: &mut FormData, rules: &Rules) {
    let rules = json!(rules);
    for field in FIELDS {
        let text = match field.value_in(&rules) {
            Value::Null | Value::Bool(false) => String::new(),
            Value::Bool(true) => "on".into(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        form.set(field.name(), text);
    }
}

/// Sets or removes each field's key.
pub(super) fn apply(form: &Row<'_>, keys: &mut Keys) -> Result<()> {
    let defaults = json!(Rules::default());
    for field in FIELDS {
        let name = field.name();
        let entered = match field.kind {
            Kind::Text => form.text(name).map(Value::from),
            Kind::Number => form.number(name)?.map(Value::from),
            Kind::Checkbox => Some(form.is_checked(name).into()),
        };
        let value = if field.is_required {
            Some(form.required(name, entered)?)
        } else {
            entered.filter(|value| value != field.value_in(&defaults))
        };
        set_key(keys, field.key, value);
    }
    Ok(())
}
