use serde::{Deserialize, Serialize};

use crate::{ItemId, RewardRules, Table, Title};

/// The items that users can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Catalog {
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Item>))]
    pub items: Table<ItemId, Item>,
}

impl Catalog {
    pub fn items_given_by(&self, rewards: &RewardRules) -> Table<ItemId, Item> {
        let given = rewards.prizes().flat_map(|prize| prize.items.iter());
        given
            .filter_map(|(id, _)| Some((id.clone(), self.items.get(id)?.clone())))
            .collect()
    }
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
