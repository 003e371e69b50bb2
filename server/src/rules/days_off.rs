//! Declaring and deleting days off. Each is stored among the versions, so that it has its place in
//! their order.

use anyhow::ensure;
use daybit_shared::wire::{NewDaysOff, Text};
use daybit_shared::{Day, DayRange, DaysOff, DaysOffId, TrackId};
use serde::{Deserialize, Serialize};

use super::limits::{MOST_DAYS_OFF_AHEAD, MOST_DAYS_OFF_AT_ONCE, MOST_DAYS_OFF_BACK};
use super::version::{Author, Draft, RuleVersion, Subject};
use super::{Keys, RuleStore, Rulebook, keys};
use crate::support::error::{Error, Result, require};
use crate::support::real_time::RealTime;

/// Declarations whose days are older than any new one could be do not count.
const MOST_DECLARED: usize = 2000;

/// Days off have one version that declares them, and at most one more.
const DELETING_VERSION: u32 = 2;

/// No zone's clocks are further ahead of UTC.
const EARLIEST_ZONE_SECONDS: i64 = 14 * 3600;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DaysOffKeys {
    from: Day,
    to: Day,
    track: Option<TrackId>,
    reason: Text<200>,
}

pub(crate) struct Declared {
    pub(crate) days_off: DaysOff,
    /// False if the same days were off already, for the same tracks.
    pub(crate) is_new: bool,
}

impl RuleStore {
    pub(crate) async fn declare(&self, request: &NewDaysOff, by: Author) -> Result<Declared> {
        let known = self.refresh().await?.last_days_off;
        let book = self
            .store(|book| {
                if book.same_days_off(request)?.is_some() {
                    return Ok(Vec::new());
                }
                let days_off = self.drafted(book, request)?;
                let draft = Draft::new(
                    Subject::DaysOff(days_off.id),
                    by,
                    keys_of(&days_off, request),
                );
                Ok(vec![draft])
            })
            .await?;
        let days_off = book.same_days_off(request)?;
        let days_off = days_off.ok_or(Error::RulesChanged {
            version: DELETING_VERSION,
        })?;
        Ok(Declared {
            is_new: Some(days_off.id) > known,
            days_off: days_off.clone(),
        })
    }

    /// What declaring them now would store.
    pub(crate) fn drafted(&self, book: &Rulebook, request: &NewDaysOff) -> Result<DaysOff> {
        let days = DayRange {
            from: request.from,
            to: request.to,
        };
        check_days(days).map_err(super::edit::invalid)?;
        let earliest = self.today().plus(-MOST_DAYS_OFF_BACK);
        let latest = self.today().plus(MOST_DAYS_OFF_AHEAD);
        require!(
            days.from >= earliest,
            "from: days off go back {MOST_DAYS_OFF_BACK} days, which is to {earliest}"
        );
        require!(days.to <= latest, "to: days off have to end by {latest}");
        require!(
            !request.reason.trim().is_empty(),
            "`reason` must not be empty"
        );
        let recent = book.days_off().iter().filter(|off| off.days.to >= earliest);
        require!(
            recent.count() < MOST_DECLARED,
            "{MOST_DECLARED} declarations of days off end on or after {earliest}, which is the limit"
        );
        // Ids follow real time. A user who is restored into another installation then still finds
        // that days off declared later have higher ids than those that they have seen.
        let after_the_last = book.last_days_off.map_or(0, |id| id.0.saturating_add(1));
        let now = RealTime::now().unix_millis().cast_unsigned();
        Ok(DaysOff {
            id: DaysOffId(now.max(after_the_last)),
            days,
            track: book.track_of(request)?,
            reason: request.reason.to_string(),
            declared_at: self.clock.now(),
        })
    }

    pub(crate) async fn delete_days_off(&self, id: DaysOffId, by: Author) -> Result<()> {
        self.store(|book| {
            let days_off = book.days_off().iter().find(|days_off| days_off.id == id);
            let days_off = days_off.ok_or(Error::UnknownDaysOff(id))?;
            if self.has_begun_somewhere(days_off) {
                return Err(Error::DaysOffBegun(days_off.days.from));
            }
            let draft = Draft::new(Subject::DaysOff(id), by, Keys::new());
            Ok(vec![draft])
        })
        .await?;
        Ok(())
    }

    pub(crate) fn has_begun_somewhere(&self, days_off: &DaysOff) -> bool {
        let start = days_off.days.from.utc_start();
        self.clock.now() >= start.plus_seconds(-EARLIEST_ZONE_SECONDS)
    }
}

impl Rulebook {
    /// Oldest first.
    pub(crate) fn days_off(&self) -> &[DaysOff] {
        &self.default_track().days_off
    }

    fn track_of(&self, request: &NewDaysOff) -> Result<Option<TrackId>> {
        let named = request.track.as_deref().map(|name| self.named(Some(name)));
        Ok(named.transpose()?.map(|rules| rules.track))
    }

    fn same_days_off(&self, request: &NewDaysOff) -> Result<Option<&DaysOff>> {
        let track = self.track_of(request)?;
        let is_same = |old: &&DaysOff| {
            old.days.from == request.from && old.days.to == request.to && old.track == track
        };
        Ok(self.days_off().iter().find(is_same))
    }
}

fn keys_of(days_off: &DaysOff, request: &NewDaysOff) -> Keys {
    let given = DaysOffKeys {
        from: days_off.days.from,
        to: days_off.days.to,
        track: days_off.track,
        reason: request.reason.clone(),
    };
    keys::to_keys(&given)
}

/// `None` for the version that deletes them.
pub(super) fn read(id: DaysOffId, version: &RuleVersion) -> anyhow::Result<Option<DaysOff>> {
    if version.keys.is_empty() {
        return Ok(None);
    }
    let given: DaysOffKeys = keys::parse(&version.keys)?;
    let days = DayRange {
        from: given.from,
        to: given.to,
    };
    check_days(days)?;
    Ok(Some(DaysOff {
        id,
        days,
        track: given.track,
        reason: given.reason.to_string(),
        declared_at: version.at.into(),
    }))
}

fn check_days(days: DayRange) -> anyhow::Result<()> {
    ensure!(days.from <= days.to, "to: {} is before `from`", days.to);
    ensure!(
        days.length() <= MOST_DAYS_OFF_AT_ONCE,
        "to: at most {MOST_DAYS_OFF_AT_ONCE} days can be declared off at once"
    );
    Ok(())
}
