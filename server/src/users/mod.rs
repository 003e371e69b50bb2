//! Reading and changing one user: the clock, `shared`'s rules and the stores, put together.
//!
//! Every change goes through [`Users::transact`].

mod act;
mod act_once;
mod actions;
mod activity;
mod adjustment;
mod backoff;
mod batch;
mod bitmap_steps;
mod days_off;
mod decision;
mod dice;
mod directory;
mod erasure;
mod events;
mod freezes;
mod guest_days;
mod history;
mod idempotency;
mod import;
mod in_step;
mod names;
mod opening;
mod pauses;
mod purchase;
mod put_back;
mod rewind;
mod shared_streak;
mod standing;
mod tracks;
mod transact;
mod update;
mod view;

use std::sync::Arc;

use daybit_shared::{Day, Month, Rules, WallClock, wire::UserId};
use prometheus::IntCounter;
use tokio::sync::Notify;

pub(crate) use act::Mode;
pub(crate) use backoff::Backoff;
pub(crate) use batch::per_user;
pub(crate) use decision::Decision;
pub(crate) use dice::DiceKey;
pub(crate) use directory::Directory;
pub(crate) use erasure::Eraser;
pub(crate) use events::{Note, Occasion};
pub(crate) use idempotency::{has_live_key, keys_kept_since, remembered_as};
pub(crate) use names::is_visible;
pub(crate) use opening::Opening;
pub(crate) use put_back::Bitmaps;
pub(crate) use standing::values_on_boards;
pub(crate) use update::Update;
pub(crate) use view::{Audience, UserView};

use crate::clock::Clock;
use crate::error::Result;
use crate::horizons::Horizons;
use crate::rules::{RuleKeeper, Rulebook};
use crate::store::{Snapshot, StoreResult, redis::Redis, sql::Sql};
use crate::zones::Zones;

pub(crate) struct Users {
    pub(crate) redis: Arc<Redis>,
    /// Only for archived months, so a check-in never needs it.
    pub(crate) sql: Arc<Sql>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) rules: Arc<RuleKeeper>,
    pub(crate) dice_key: DiceKey,
    pub(crate) configured_horizons: Horizons,
    pub(crate) conflicts: IntCounter,
    /// Told when a commit is held because Redis has restarted or failed over.
    pub(crate) epoch_changed: Arc<Notify>,
}

impl Users {
    pub(crate) fn book(&self) -> &'static Rulebook {
        self.rules.book()
    }

    pub(crate) fn default_rules(&self) -> &'static Rules {
        self.book().default_track()
    }

    /// Those of the default track.
    pub(crate) fn horizons(&self) -> Horizons {
        self.configured_horizons
            .with_window(self.default_rules().open_days())
    }

    /// The user as stored, and not brought up to today.
    pub(crate) async fn snapshot(&self, user: &UserId) -> StoreResult<Snapshot> {
        let utc_day = self.clock.moment().utc_day();
        self.redis
            .read(user, self.horizons().likely_open_months(utc_day))
            .await
    }

    /// Whether this is the id of a guest who was erased.
    pub(crate) async fn is_retired(&self, user: &UserId) -> StoreResult<bool> {
        self.redis.is_retired(user).await
    }

    /// Days and events from before this month may have been forgotten.
    pub(crate) fn first_kept_month(&self) -> Month {
        self.horizons()
            .first_kept_month(self.clock.moment().utc_day())
    }

    /// Today for those who have no zone.
    pub(crate) fn default_today(&self) -> Day {
        self.clock.moment().day_in(self.default_rules().clock())
    }
}

/// Checks a zone that a caller named, and gives it its proper letter case.
pub(crate) fn known_zone(text: Option<&str>) -> Result<Option<&'static str>> {
    Ok(text.map(Zones::name).transpose()?)
}
