use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Day, Draw, DrawId, ItemId, OfferId, PointsExpire, Prize, Refusal, RewardRules, Rules, Table,
    Title, TrackId,
};

/// The items that users can hold, and what they can buy or draw.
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
    /// The lucky draws that prizes and offers can give, by id.
    #[cfg_attr(feature = "wire", schema(value_type = std::collections::HashMap<String, Draw>))]
    pub draws: Table<DrawId, Draw>,
    /// When points expire. It goes by the default zone.
    pub points_expire: Option<PointsExpire>,
}

impl Catalog {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_limited_items(&self) -> bool {
        self.items.values().any(Item::is_limited)
    }

    pub fn has_codes(&self, item: &ItemId) -> bool {
        self.items.get(item).is_some_and(|item| item.codes)
    }

    /// Whether the prize itself has a limited item. Its draw is not looked at.
    pub fn is_limited(&self, prize: &Prize) -> bool {
        let mut items = prize.items.iter().filter_map(|(id, _)| self.items.get(id));
        items.any(Item::is_limited)
    }

    /// Whether the draw has a row that can never run out.
    pub fn has_unlimited_row(&self, draw: &Draw) -> bool {
        draw.prizes.iter().any(|row| !self.is_limited(&row.gives))
    }

    /// The mean points of the offer's draw once its limited rows have run out, if they reach the
    /// price. Users could buy such a draw for ever, and lose nothing by it.
    pub fn excessive_payback(&self, offer: &Offer) -> Option<f64> {
        let draw = self.draws.get(offer.gives.draw.as_ref()?)?;
        let mean = draw.mean_points(|prize| !self.is_limited(prize));
        (mean > 0.0 && mean >= f64::from(offer.price)).then_some(mean)
    }

    /// The prizes, and then the prize of each row of their draws. A draw's rows are listed once.
    pub fn with_rows<'a>(&'a self, prizes: impl Iterator<Item = &'a Prize>) -> Vec<&'a Prize> {
        let mut prizes = Vec::from_iter(prizes);
        let ids = BTreeSet::from_iter(prizes.iter().filter_map(|prize| prize.draw.as_ref()));
        for draw in ids.into_iter().filter_map(|id| self.draws.get(id)) {
            prizes.extend(draw.prizes.iter().map(|row| &row.gives));
        }
        prizes
    }

    pub fn items_given_by(&self, rewards: &RewardRules) -> Table<ItemId, Item> {
        let prizes = self.with_rows(rewards.prizes()).into_iter();
        let given = prizes.flat_map(|prize| prize.items.iter());
        given
            .filter_map(|(id, _)| Some((id.clone(), self.items.get(id)?.clone())))
            .collect()
    }

    pub fn titles_of_draws_in(&self, rewards: &RewardRules) -> Table<DrawId, Option<Title>> {
        let given = rewards.prizes().filter_map(|prize| prize.draw.as_ref());
        given
            .filter_map(|id| Some((id.clone(), self.draws.get(id)?.title.clone())))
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
    /// The most that prizes and offers ever give, across all users.
    pub stock: Option<u32>,
    /// Whether each one that is given takes a code from the item's pool.
    pub codes: bool,
    /// The item is low once no more than this many are left. If it is left out, that is a tenth of
    /// `stock`, or of the pool when it was last refilled.
    pub warn_at: Option<u32>,
}

impl Item {
    pub fn is_limited(&self) -> bool {
        self.stock.is_some() || self.codes
    }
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
    /// What the buyer gets. It can include points only through a draw.
    pub gives: Prize,
    /// How often one user can buy it in a month of their own calendar.
    pub per_month: Option<u32>,
    /// How often one user can ever buy it.
    pub per_user: Option<u32>,
    /// The first day on which it can be bought, on each user's own calendar.
    pub starts: Option<Day>,
    /// The last day on which it can be bought.
    pub ends: Option<Day>,
    /// The track that its freezes are for. Only those who can see that track can see the offer.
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

    pub fn is_open_on(&self, day: Day) -> bool {
        self.starts.is_none_or(|starts| starts <= day) && self.ends.is_none_or(|ends| day <= ends)
    }

    /// Only freezes belong to a track, so an offer that cannot give any ignores its `track`.
    pub fn track_to_write(&self) -> TrackId {
        if self.gives.freezes > 0 || self.gives.draw.is_some() {
            self.track
        } else {
            TrackId::DEFAULT
        }
    }
}
