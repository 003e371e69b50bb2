//! Finds what gives an item or a draw, to say why that cannot be changed or removed.

use std::sync::Arc;

use daybit_app::console::Giver;
use daybit_shared::{Catalog, Day, Prize, Rules};

/// The saved tracks, draws and offers.
#[derive(Clone, Copy)]
pub(super) struct Givers<'a> {
    pub(super) tracks: &'a [Arc<Rules>],
    pub(super) catalog: &'a Catalog,
    pub(super) today: Day,
}

impl Givers<'_> {
    /// A track that has ended gives nothing more.
    pub(super) fn track_with(self, is_wanted: &dyn Fn(&Prize) -> bool) -> Option<Giver> {
        let today = self.today.earliest_elsewhere();
        let mut tracks = self.tracks.iter();
        let rules = tracks
            .find(|rules| !rules.has_ended_by(today) && rules.rewards.prizes().any(is_wanted))?;
        Some(Giver::Track(rules.track))
    }

    pub(super) fn draw_with(self, is_wanted: &dyn Fn(&Prize) -> bool) -> Option<Giver> {
        let mut draws = self.catalog.draws.iter();
        let (id, _) =
            draws.find(|(_, draw)| draw.prizes.iter().any(|row| is_wanted(&row.gives)))?;
        Some(Giver::Draw(id.clone()))
    }

    pub(super) fn offer_with(self, is_wanted: &dyn Fn(&Prize) -> bool) -> Option<Giver> {
        let mut offers = self.catalog.shop.iter();
        let (id, _) = offers.find(|(_, offer)| is_wanted(&offer.gives))?;
        Some(Giver::Offer(id.clone()))
    }
}
