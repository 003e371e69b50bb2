//! Validates a form's fields. Each error names its field, and has a cause that a page can
//! translate.

use std::str::FromStr;

use daybit_app::pages::{Cause, Field, FormData};
use daybit_shared::RemindAt;
use daybit_shared::wire::{Name, Text, TextError};

use crate::http::{Problem, Result};
use crate::support::visible_text::is_visible;

pub(super) fn bad_field(field: Field, cause: Cause) -> Problem {
    Problem::invalid(format!("`{}` cannot be used", field.name()))
        .because(cause)
        .in_field(field)
}

pub(super) fn parse<T: FromStr>(field: Field, value: &str, otherwise: Cause) -> Result<T> {
    value
        .trim()
        .parse()
        .map_err(|_| bad_field(field, otherwise))
}

pub(super) fn text<const MAX: usize>(field: Field, value: &str) -> Result<Text<MAX>> {
    Text::try_from(value.to_string()).map_err(|error| match error {
        TextError::TooLong(most) => bad_field(field, Cause::TooLong(most)),
        _ => bad_field(field, Cause::ControlCharacter),
    })
}

/// Validates a name that cannot be left out.
pub(super) fn name(field: Field, typed: &str) -> Result<Name> {
    if typed.trim().is_empty() {
        return Err(bad_field(field, Cause::Missing));
    }
    if !is_visible(typed) {
        return Err(bad_field(field, Cause::Invisible));
    }
    text(field, typed)
}

/// Requires the confirmation checkbox beside a button whose action cannot be undone.
pub(super) fn require_tick(typed: &FormData) -> Result<()> {
    if typed.named("sure").is_none() {
        return Err(Problem::invalid("the form lacks `sure`").because(Cause::NotTicked));
    }
    Ok(())
}

/// Makes an idempotency key for a form, so that it counts once however often it is sent.
pub(super) fn fresh_key(prefix: &str) -> String {
    format!("{prefix}-{:032x}", rand::random::<u128>())
}

/// Parses a field that the page fills in, and that the user cannot edit.
pub(super) fn hidden<T: FromStr>(typed: &FormData, name: &str) -> Result<T> {
    let value = typed.named(name).and_then(|value| value.parse().ok());
    value.ok_or_else(|| Problem::invalid(format!("the form lacks a valid `{name}`")))
}

/// Returns `None` if the reminder was left as it was, and `Some(None)` if it goes back to its default.
pub(super) fn edited_reminder(typed: &FormData) -> Result<Option<Option<RemindAt>>> {
    Ok(match typed.edited(Field::RemindAt) {
        None => None,
        Some("") => Some(None),
        Some(time) => Some(Some(parse(Field::RemindAt, time, Cause::NotAChoice)?)),
    })
}
