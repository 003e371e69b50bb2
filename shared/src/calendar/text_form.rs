//! What days, months and day starts have in common: one strict spelling, and a number in
//! binary formats.

use std::fmt;

/// Text that does not spell what it should, such as a day or an id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        Self {
            text: text.chars().take(40).collect(),
            expected,
        }
    }
}

/// Reads runs of digits with exactly these widths, such as `[4, 2]` for `2026-08`.
pub(crate) fn numbers<const N: usize>(
    text: &str,
    separator: u8,
    widths: [usize; N],
) -> Option<[u32; N]> {
    let mut parts = text.as_bytes().split(|byte| *byte == separator);
    let mut found = [0; N];
    for (number, width) in found.iter_mut().zip(widths) {
        let digits = parts.next()?;
        if digits.len() != width || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        for digit in digits {
            *number = *number * 10 + u32::from(digit - b'0');
        }
    }
    parts.next().is_none().then_some(found)
}

/// The reverse of [`numbers`]. `write!` takes several times as long, and each request spells many
/// dates.
pub(crate) fn write_numbers(
    f: &mut fmt::Formatter<'_>,
    numbers: &[u32],
    separator: u8,
    widths: &[usize],
) -> fmt::Result {
    let mut buffer = [separator; "2026-08-07".len()];
    let mut start = 0;
    for (&(mut number), width) in numbers.iter().zip(widths) {
        for digit in buffer[start..start + width].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        start += width + 1;
    }
    let text = str::from_utf8(&buffer[..start - 1]).map_err(|_| fmt::Error)?;
    f.write_str(text)
}

/// For a type with `Display`, `FromStr`, `index` and `from_index`.
macro_rules! text_form {
    ($name:ident, $pattern:literal, $example:literal, $description:literal) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() {
                    to.collect_str(self)
                } else {
                    to.serialize_u32(self.index())
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                use serde::de::Error;
                if from.is_human_readable() {
                    String::deserialize(from)?.parse().map_err(Error::custom)
                } else {
                    let index = u32::deserialize(from)?;
                    Self::from_index(index).ok_or_else(|| Error::custom("out of range"))
                }
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        #[cfg(feature = "wire")]
        impl utoipa::ToSchema for $name {}

        #[cfg(feature = "wire")]
        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                let text = utoipa::openapi::ObjectBuilder::new()
                    .schema_type(utoipa::openapi::Type::String);
                let text = text.description(Some($description));
                text.pattern(Some($pattern)).examples([$example]).into()
            }
        }
    };
}
pub(crate) use text_form;
