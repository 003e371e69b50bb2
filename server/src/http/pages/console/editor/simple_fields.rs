//! The fields of a track's form that each hold one key: a text, a number, a choice or a checkbox.
//!
//! To give a key such a field, list it in [`FIELDS`] and add its labelled input to the page, in the
//! `app` crate's `console/editor/track_inputs.rs`. The input's name is the last part of the key.

use std::ops::RangeInclusive;

use daybit_app::console::Fault;
use daybit_app::pages::FormData;
use daybit_shared::{GroupId, Rules, TimeOfDay};
use serde_json::{Value, json};

use super::goal_fields::ANY_GOAL;
use super::rows::set_key;
use crate::http::pages::console::reader::{ANY_NUMBER, Row};
use crate::rules::Keys;

const FIELDS: &[Field] = &[
    Field::optional("audience", Kind::Group),
    Field::optional("announce_from", Kind::Day),
    Field::optional("starts", Kind::Day),
    Field::optional("ends", Kind::Day),
    Field::required("self_check_in", Kind::Checkbox),
    Field::optional("self_undo", Kind::Checkbox),
    Field::required("make_up.window_days", Kind::Number(0..=3660)),
    Field::required("make_up.per_month", Kind::Number(ANY_NUMBER)),
    Field::required("make_up.cost", Kind::Number(ANY_NUMBER)),
    Field::required("make_up.before_first", Kind::Checkbox),
    Field::optional("make_up.by_user", Kind::TrueOrFalse),
    Field::required("freezes.earn_every", Kind::Number(ANY_NUMBER)),
    Field::required("freezes.max_held", Kind::Number(0..=10_000)),
    Field::required("rewards.daily_by", Kind::Text),
    Field::required("rewards.cycle", Kind::Checkbox),
    Field::optional("days_per_week", Kind::Number(1..=7)),
    Field::optional("goal", Kind::Number(ANY_GOAL)),
    Field::optional("late_minutes", Kind::Number(0..=10_080)),
    Field::optional("pause_days_per_year", Kind::Number(0..=366)),
    Field::optional("notices.remind_at", Kind::Time),
    Field::optional("notices.remind_for_days", Kind::Number(0..=366)),
    Field::optional("notices.streak_lost", Kind::Checkbox),
    Field::optional("notices.lost_after_minutes", Kind::Number(0..=10_080)),
];

struct Field {
    key: &'static str,
    kind: Kind,
    is_required: bool,
}

enum Kind {
    Text,
    Day,
    Time,
    Group,
    Number(RangeInclusive<u32>),
    Checkbox,
    /// A choice, for a key whose absence is neither of the two.
    TrueOrFalse,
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
            Value::Bool(choice) if matches!(field.kind, Kind::TrueOrFalse) => choice.to_string(),
            Value::Null | Value::Bool(false) => String::new(),
            Value::Bool(true) => "on".into(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        form.set(field.name(), text);
    }
}

/// Sets or removes each field's key.
pub(super) fn apply(form: &Row<'_>, keys: &mut Keys) {
    let defaults = json!(Rules::default());
    for field in FIELDS {
        let name = field.name();
        if field.is_required && !matches!(field.kind, Kind::Checkbox) {
            form.require(name);
        }
        let entered = match &field.kind {
            Kind::Text => form.text(name).map(Value::from),
            Kind::Day => form.day(name).map(|day| json!(day)),
            Kind::Time => form
                .parsed::<TimeOfDay>(name, Fault::NotATime)
                .map(|time| json!(time)),
            Kind::Group => form
                .parsed::<GroupId>(name, Fault::NotAGroupId)
                .map(|group| json!(group)),
            Kind::Number(range) => form.number(name, range.clone()).map(Value::from),
            Kind::Checkbox => Some(form.is_filled(name).into()),
            Kind::TrueOrFalse => form.parsed::<bool>(name, Fault::Missing).map(Value::from),
        };
        let value = entered.filter(|value| field.is_required || value != field.value_in(&defaults));
        set_key(keys, field.key, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_has_the_range_of_its_key() {
        for field in FIELDS {
            let Kind::Number(range) = &field.kind else {
                continue;
            };
            let is_taken = |number: i64| {
                let mut keys = json!(Rules::default()).as_object().unwrap().clone();
                set_key(&mut keys, field.key, Some(number));
                serde_json::from_value::<Rules>(keys.into()).is_ok()
            };
            let [min, max] = [*range.start(), *range.end()].map(i64::from);
            assert_eq!(
                [min - 1, min, max, max + 1].map(is_taken),
                [false, true, true, false],
                "{}",
                field.key
            );
        }
    }
}
