use serde::{Deserialize, Serialize};

/// What a make-up takes from the balances. A free one takes 0 of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// The points that it costs.
    pub points: u32,
    /// The make-up cards that it uses.
    pub cards: u32,
}
