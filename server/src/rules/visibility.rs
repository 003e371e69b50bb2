//! Which tracks someone may know of, and what that leaves of the catalog.
//!
//! A track is hidden until it is announced, and from everyone outside its audience. To them it is
//! the same as a track that does not exist. An API key knows every track.

use std::collections::BTreeSet;
use std::sync::Arc;

use daybit_shared::{Catalog, Day, DrawId, GroupId, ItemId, Offer, Rules};

use super::Rulebook;
use crate::support::error::{Error, Result};

/// What decides which tracks one user or visitor may know of.
pub(crate) struct TrackVisibility {
    pub(crate) today: Day,
    /// The audiences that they are in.
    pub(crate) groups: BTreeSet<GroupId>,
}

impl TrackVisibility {
    /// For someone who is in no audience.
    pub(crate) fn public(today: Day) -> Self {
        Self {
            today,
            groups: BTreeSet::new(),
        }
    }

    pub(crate) fn shows(&self, rules: &Rules) -> bool {
        rules.is_announced_by(self.today) && self.is_in_audience(rules)
    }

    /// Everyone is in the audience of a track that names none.
    pub(crate) fn is_in_audience(&self, rules: &Rules) -> bool {
        let audience = rules.audience.as_ref();
        audience.is_none_or(|group| self.groups.contains(group))
    }

    /// The refusal is that for a track that does not exist.
    pub(crate) fn require(&self, rules: &Rules) -> Result<()> {
        if !self.shows(rules) {
            return Err(Error::UnknownTrack(rules.track.to_string()));
        }
        Ok(())
    }

    pub(crate) fn tracks(&self, book: &Rulebook) -> Vec<Arc<Rules>> {
        let shown = book.tracks.iter().filter(|rules| self.shows(rules));
        shown.cloned().collect()
    }

    /// An offer would give its track away.
    pub(crate) fn shows_offer(&self, offer: &Offer, book: &Rulebook) -> bool {
        book.track(offer.track)
            .is_none_or(|rules| self.shows(rules))
    }

    /// The catalog without the offers, draws and items that belong only to hidden tracks.
    pub(crate) fn catalog(&self, book: &Rulebook) -> Catalog {
        let mut catalog = book.catalog.clone();
        catalog
            .shop
            .retain(|_, offer| self.shows_offer(offer, book));
        let by_any = Given::by(&book.tracks, &book.catalog);
        let openly = Given::by(&self.tracks(book), &catalog);
        catalog
            .items
            .retain(|id, _| openly.items.contains(id) || !by_any.items.contains(id));
        catalog
            .draws
            .retain(|id, _| openly.draws.contains(id) || !by_any.draws.contains(id));
        catalog
    }
}

/// The items and draws that some tracks and offers can give.
#[derive(Default)]
struct Given {
    items: BTreeSet<ItemId>,
    draws: BTreeSet<DrawId>,
}

impl Given {
    fn by(tracks: &[Arc<Rules>], catalog: &Catalog) -> Self {
        let prizes = tracks.iter().flat_map(|rules| rules.rewards.prizes());
        let offered = catalog.shop.values().map(|offer| &offer.gives);
        let mut given = Self::default();
        for prize in catalog.with_rows(prizes.chain(offered)) {
            let items = prize.items.iter();
            given.items.extend(items.map(|(id, _)| id.clone()));
            given.draws.extend(prize.draw.clone());
        }
        given
    }
}
