use serde::{Deserialize, Serialize};

/// A whole number from `MIN` to `MAX`. A number outside that range does not deserialize.
///
/// ```
/// # use daybit_shared::Bounded;
/// assert_eq!(Bounded::<1, 7>::try_from(7).unwrap().get(), 7);
/// let error = Bounded::<1, 7>::try_from(8).unwrap_err();
/// assert_eq!(error.to_string(), "must be from 1 to 7, not 8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Bounded<const MIN: u32, const MAX: u32>(u32);

#[derive(Debug, thiserror::Error)]
#[error("must be from {min} to {max}, not {number}")]
pub struct OutOfRange {
    min: u32,
    max: u32,
    number: u32,
}

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    /// For a number in the source, such as a default. It panics if the number is out of range.
    pub const fn new(number: u32) -> Self {
        assert!(MIN <= number && number <= MAX);
        Self(number)
    }

    pub const fn get(self) -> u32 {
        self.0
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<u32> for Bounded<MIN, MAX> {
    type Error = OutOfRange;

    fn try_from(number: u32) -> Result<Self, OutOfRange> {
        if (MIN..=MAX).contains(&number) {
            Ok(Self(number))
        } else {
            Err(OutOfRange {
                min: MIN,
                max: MAX,
                number,
            })
        }
    }
}

#[cfg(feature = "wire")]
impl<const MIN: u32, const MAX: u32> utoipa::ToSchema for Bounded<MIN, MAX> {
    fn name() -> std::borrow::Cow<'static, str> {
        format!("Integer{MIN}To{MAX}").into()
    }
}

#[cfg(feature = "wire")]
impl<const MIN: u32, const MAX: u32> utoipa::PartialSchema for Bounded<MIN, MAX> {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::{KnownFormat, ObjectBuilder, SchemaFormat, Type};

        ObjectBuilder::new()
            .schema_type(Type::Integer)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int32)))
            .minimum(Some(MIN))
            .maximum(Some(MAX))
            .into()
    }
}
