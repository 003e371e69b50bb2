//! Validates a form's fields. Each error names its field, and has a cause that a page can
//! translate.

use std::str::FromStr;

use daybit_app::pages::{Cause, Field, FormData};
use daybit_shared::wire::{Text, TextError};

use crate::http::{Problem, Result};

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

/// Requires the confirmation checkbox beside a button whose action cannot be undone.
pub(super) fn require_tick(typed: &FormData) -> Result<()> {
    if typed.named("sure").is_none() {
        return Err(Problem::invalid("the form lacks `sure`").because(Cause::NotTicked));
    }
    Ok(())
}
