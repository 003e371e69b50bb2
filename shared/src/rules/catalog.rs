use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Day, ItemId, OfferId, Prize, Refusal, RewardRules, Rules, Table, Title, TrackId};

/// The items that users can hold, and what they can buy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Catalog {
    /// The items that users can hold, by id.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Item>))]
    pub items: Table<ItemId, Item>,
    /// The offers that users can buy, by id.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Offer>))]
    pub shop: Table<OfferId, Offer>,
}

impl Catalog {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.shop.is_empty()
    }

    pub fn items_given_by(&self, rewards: &RewardRules) -> Table<ItemId, Item> {
        let given = rewards.prizes().flat_map(|prize| prize.items.iter());
        given
            .filter_map(|(id, _)| Some((id.clone(), self.items.get(id)?.clone())))
            .collect()
    }
}

/// Something of your own that users can hold, such as a coupon. daybit counts it, and your app
/// gives it a meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    /// What users see the item called.
    pub title: Option<Title>,
    /// An emoji or a short text, of up to 12 characters.
    pub icon: Option<String>,
}

/// Something to spend points on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wire", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// What users see the offer called.
    pub title: Option<Title>,
    /// The price in points.
    pub price: u32,
    /// What the buyer gets. It cannot include points.
    pub gives: Prize,
    /// How often one user can buy it in a month of their own calendar.
    pub per_month: Option<u32>,
    /// The track that its freezes are for.
    #[serde(default)]
    pub track: TrackId,
}

impl Offer {
    /// Refuses to sell make-up cards to a user who can spend none. `tracks` are those that they know
    /// of, and `today` is theirs.
    pub fn require_use_for_cards(&self, tracks: &[Arc<Rules>], today: Day) -> Result<(), Refusal> {
        if self.gives.cards > 0 && !tracks.iter().any(|rules| rules.takes_cards_from(today)) {
            return Err(Refusal::CardsOfNoUse);
        }
        Ok(())
    }

    /// Only freezes belong to a track, so an offer without any ignores its `track`.
    pub fn track_to_write(&self) -> TrackId {
        if self.gives.freezes > 0 {
            self.track
        } else {
            TrackId::DEFAULT
        }
    }
}
