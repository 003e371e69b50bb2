//! Values that a file may write short, as a number or a text, or in full, as a table.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Unlike an untagged enum, it passes on what is wrong with the value.
pub(super) enum ShortOrFull<Short, Full> {
    Short(Short),
    Full(Full),
}

impl<'de, Short: Deserialize<'de>, Full: Deserialize<'de>> Deserialize<'de>
    for ShortOrFull<Short, Full>
{
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // Binary formats do not say what they hold, and are always written in full.
        if from.is_human_readable() {
            from.deserialize_any(ShortOrFullVisitor(PhantomData))
        } else {
            Full::deserialize(from).map(Self::Full)
        }
    }
}

struct ShortOrFullVisitor<Short, Full>(PhantomData<(Short, Full)>);

impl<'de, Short: Deserialize<'de>, Full: Deserialize<'de>> Visitor<'de>
    for ShortOrFullVisitor<Short, Full>
{
    type Value = ShortOrFull<Short, Full>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, a text or a table")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        Short::deserialize(number.into_deserializer()).map(ShortOrFull::Short)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        Short::deserialize(number.into_deserializer()).map(ShortOrFull::Short)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Short::deserialize(text.into_deserializer()).map(ShortOrFull::Short)
    }

    fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Self::Value, M::Error> {
        Full::deserialize(MapAccessDeserializer::new(table)).map(ShortOrFull::Full)
    }
}
