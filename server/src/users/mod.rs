//! Reading and changing one user: the clock, `shared`'s rules and the stores, put together.
//!
//! Every change goes through [`Users::transact`].

mod act;
mod actions;
mod adjustment;
mod backoff;
mod batch;
mod bitmap_steps;
mod directory;
mod erasure;
mod events;
mod history;
mod import;
mod rewind;
mod standing;
mod transact;
mod update;
mod view;

use std::sync::Arc;

use daybit_shared::{Day, Rules, WallClock, wire::UserId};
use prometheus::IntCounter;

pub(crate) use act::Mode;
pub(crate) use backoff::Backoff;
pub(crate) use batch::per_user;
pub(crate) use directory::Directory;
pub(crate) use erasure::Eraser;
pub(crate) use events::{Note, Occasion};
pub(crate) use transact::Decision;
pub(crate) use update::Update;
pub(crate) use view::{Audience, UserView};

use crate::clock::Clock;
use crate::error::Result;
use crate::horizons::Horizons;
use crate::store::{Snapshot, StoreResult, redis::Redis, sql::Sql};
use crate::zones::Zones;

pub(crate) struct Users {
    pub(crate) redis: Arc<Redis>,
    /// Only for archived months, so a check-in never needs it.
    pub(crate) sql: Arc<Sql>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) rules: Rules,
    pub(crate) horizons: Horizons,
    pub(crate) conflicts: IntCounter,
}

impl Users {
    /// The user as stored, and not brought up to today.
    pub(crate) async fn snapshot(&self, user: &UserId) -> StoreResult<Snapshot> {
        let utc_day = self.clock.moment().utc_day();
        self.redis
            .read(user, self.horizons.likely_open_months(utc_day))
            .await
    }

    /// Today for those who have no zone.
    pub(crate) fn default_today(&self) -> Day {
        self.clock.moment().day_in(self.rules.clock())
    }
}

/// Checks a zone that a caller named, and gives it its proper letter case.
pub(crate) fn known_zone(text: Option<&str>) -> Result<Option<&'static str>> {
    Ok(text.map(Zones::name).transpose()?)
}
