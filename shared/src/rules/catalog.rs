use serde::{Deserialize, Serialize};

use crate::{ItemId, Table, Title};

/// The items that users can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Catalog {
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Item>))]
    pub items: Table<ItemId, Item>,
}

/// Something that daybit counts, and the host app gives a meaning, such as a coupon.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub title: Option<Title>,
    /// An emoji, or a character or two.
    pub icon: Option<String>,
}
