//! The check that a configured number lies in its range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

pub(crate) fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    ensure!(
        range.contains(&value),
        "{key} must be from {} to {}, not {value}",
        range.start(),
        range.end()
    );
    Ok(())
}
