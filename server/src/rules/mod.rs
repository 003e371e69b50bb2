//! Tracks, the catalog and days off, which change while the server runs.
//!
//! SQL holds every version, whether it came from the console, the API or the configuration file.
//! Each server keeps the latest in memory.

mod apply;
mod backup;
mod book;
mod changes;
mod check_catalog;
mod check_rewards;
mod check_whole;
mod context;
mod days_off;
mod default_clock;
mod dice;
mod edit;
mod engine_input;
mod expiry_now;
mod file;
mod file_history;
mod keys;
pub(crate) mod limits;
mod rows;
mod rule_set;
mod takeover;
mod test_clock;
mod version;
mod visibility;

use std::collections::BTreeSet;
use std::sync::{Arc, RwLock};
use std::time::Duration;

use daybit_shared::{Day, Rules, Timestamp, WallClock};
use tokio::sync::Mutex;

pub(crate) use apply::{AppliedRules, ApplyRules, ChangedSubject};
pub(crate) use backup::rename_points;
pub(crate) use book::Rulebook;
pub(crate) use changes::{KeyChange, changes};
pub(crate) use default_clock::ClockKeys;
pub(crate) use edit::Edit;
pub(crate) use file::{FileRules, Trigger};
pub(crate) use keys::Keys;
pub(crate) use rule_set::RuleSet;
pub(crate) use version::{Author, Origin, RuleVersion, RulesExport, Subject};
pub(crate) use visibility::TrackVisibility;

pub(crate) use self::context::{Context, RulesSnapshot};
pub(crate) use self::dice::DiceKey;
pub(crate) use self::engine_input::EngineInput;
pub(crate) use self::expiry_now::ExpiryNow;

pub(crate) use self::rows::load_rules_stamp;

use self::rows::{RulesStamp, load_rule_versions};
use crate::clock::Clock;
use crate::db::{Db, Sql};
use crate::support::error::Result;
use crate::support::jobs::Job;
use crate::support::store_error::{Store, StoreResult};

pub(crate) const MOST_TRACKS: usize = 1000;
const REFRESH_PAUSE: Duration = Duration::from_secs(1);

/// Every server has a change within five seconds. This adds one as a margin.
pub(crate) const TIME_TO_SPREAD: Duration = Duration::from_secs(6);

/// Stores new versions, and hands out the current [`Rulebook`].
pub(crate) struct RuleStore {
    sql: Arc<Sql>,
    clock: Arc<Clock>,
    current: RwLock<Arc<Rulebook>>,
    /// Held during a refresh, so that a slow one cannot overwrite the result of a later one.
    refreshing: Mutex<()>,
    /// What this server's configuration file said when it was last applied.
    file: std::sync::Mutex<FileRules>,
    /// The dates of the versions that were made before the test clock was set.
    provisional_dates: std::sync::Mutex<BTreeSet<Timestamp>>,
}

impl RuleStore {
    /// `base` has the defaults and the installation's own keys.
    pub(crate) fn new(sql: Arc<Sql>, clock: Arc<Clock>, base: Rules, dice_key: DiceKey) -> Self {
        let book = Rulebook::of_defaults(base.into(), clock.moment().zones, dice_key);
        Self {
            current: RwLock::new(book.into()),
            sql,
            clock,
            refreshing: Mutex::new(()),
            file: FileRules::default().into(),
            provisional_dates: BTreeSet::new().into(),
        }
    }

    pub(crate) fn book(&self) -> Arc<Rulebook> {
        let current = self.current.read();
        current.expect("no holder of the lock can panic").clone()
    }

    /// Whether this server has every change of the rules. The caller must hold the write lock.
    pub(crate) fn is_up_to_date(&self, db: &mut Db<'_>) -> bool {
        RulesStamp::is_latest(self.book().stamp, db)
    }

    /// Loads the versions that any server has stored since the last refresh.
    pub(crate) async fn refresh(&self) -> StoreResult<Arc<Rulebook>> {
        let _guard = self.refreshing.lock().await;
        let old = self.book();
        let stamp = self
            .sql
            .without_transaction(async |db| load_rules_stamp(db).await)
            .await?;
        if stamp == old.stamp {
            return Ok(old);
        }
        let versions = load_rule_versions(&self.sql, None).await?;
        let new = old.next(stamp, &versions);
        let mut new =
            new.map_err(|error| Store::Sql.damaged(format!("the stored rules: {error:#}")))?;
        new.dice_key = DiceKey::new(&self.sql.dice_key().await?);
        let new = Arc::new(new);
        *self
            .current
            .write()
            .expect("no holder of the lock can panic") = new.clone();
        Ok(new)
    }

    /// Oldest first.
    pub(crate) async fn versions(&self, subject: Subject) -> StoreResult<Vec<RuleVersion>> {
        load_rule_versions(&self.sql, Some(subject)).await
    }

    fn today(&self) -> Day {
        self.clock.moment().day_in(self.book().base.clock())
    }
}

impl Job for Arc<RuleStore> {
    const NAME: &'static str = "rules";

    async fn round(&self) -> Result<Duration> {
        self.refresh().await?;
        Ok(REFRESH_PAUSE)
    }
}
