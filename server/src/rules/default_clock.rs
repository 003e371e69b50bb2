//! The default zone and day start. Only the configuration file sets them, but they have versions
//! like any other rules, because a change has to act on users' days from the time that it was made.

use daybit_shared::{DayStart, PastClock, Rules};
use serde::{Deserialize, Serialize};

use super::version::RuleVersion;
use super::{Keys, keys};
use crate::zones::{DefaultClock, Zones};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockKeys {
    zone: String,
    day_start: DayStart,
    user_zones: bool,
}

impl ClockKeys {
    pub(crate) fn of(rules: &Rules) -> Self {
        Self {
            zone: rules.zone.clone(),
            day_start: rules.day_start,
            user_zones: rules.user_zones,
        }
    }

    pub(crate) fn to_keys(&self) -> Keys {
        keys::to_keys(self)
    }

    /// The clocks that were in force before the one that `rules` have.
    pub(super) fn earlier(rules: &Rules) -> impl Iterator<Item = Self> {
        rules.past_clocks.iter().map(|past| Self {
            zone: past.zone.clone(),
            day_start: past.day_start,
            user_zones: past.user_zones,
        })
    }

    pub(super) fn read(version: &RuleVersion) -> anyhow::Result<Self> {
        let keys: Self = keys::parse(&version.keys)?;
        Ok(Self {
            zone: Zones::name(&keys.zone)?.into(),
            ..keys
        })
    }
}

/// Gives `base` the clock of the last version, and the earlier ones as its past.
pub(super) fn apply_versions(base: &mut Rules, versions: &[&RuleVersion]) -> anyhow::Result<()> {
    let mut past = Vec::new();
    for (index, version) in versions.iter().enumerate() {
        if index > 0 {
            past.push(PastClock {
                changed_at: version.at.into(),
                zone: base.zone.clone(),
                day_start: base.day_start,
                user_zones: base.user_zones,
            });
        }
        let keys = ClockKeys::read(version)?;
        base.zone = keys.zone;
        base.day_start = keys.day_start;
        base.user_zones = keys.user_zones;
    }
    base.past_clocks = past.into();
    Ok(())
}

/// The default clock of `base`, with its past.
pub(super) fn through_time(base: &Rules, zones: &Zones) -> DefaultClock {
    fn of(zone: &str, day_start: DayStart, past: &[PastClock], zones: &Zones) -> DefaultClock {
        let clock = zones.default_clock(zone, day_start);
        match past.split_last() {
            Some((old, older)) => {
                clock.replacing(of(&old.zone, old.day_start, older, zones), old.changed_at)
            }
            None => clock,
        }
    }
    of(&base.zone, base.day_start, &base.past_clocks, zones)
}
