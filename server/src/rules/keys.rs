//! Reads the keys of a track or of the catalog, as a file or a request gives them.
//!
//! The keys themselves are the fields of [`Rules`] and [`Catalog`]. None is listed here.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use daybit_shared::{Catalog, PointsExpire, Prize, Rules, Table, TrackId};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::limits::MOST_GOALS;
use super::{check_catalog, check_rewards};

/// A JSON object. It is stored as it was given, so that it reads back the same.
pub(crate) type Keys = serde_json::Map<String, Value>;

/// The names of a track's top-level keys.
static TRACK_KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut fields = to_keys(&Rules::default());
    fields.retain(|name, _| !Rules::FIXED_FIELDS.contains(&name.as_str()));
    fields.keys().cloned().collect()
});

/// The one key of the catalog that is not a table of entries.
pub(super) const EXPIRY_KEY: &str = "points_expire";

/// The old name of `rewards`. It is known only so that the error can give the new one.
const OLD_REWARDS_KEY: &str = "points";

/// Whether a key at the top level of the file is the default track's to read, or to refuse.
pub(super) fn is_track_key(name: &str) -> bool {
    name == OLD_REWARDS_KEY || TRACK_KEYS.iter().any(|key| key == name)
}

pub(super) fn is_catalog_key(name: &str) -> bool {
    to_keys(&Catalog::default()).contains_key(name)
}

/// Lays `keys` over `base`, which has the defaults and the installation's own keys.
pub(super) fn read_track(track: TrackId, keys: &Keys, base: &Rules) -> Result<Rules> {
    let mut fields = to_keys(base);
    for (name, value) in keys {
        check_name(name)?;
        // This key takes null for its default, and stored versions can hold that.
        if name == "self_check_in" && value.is_null() {
            continue;
        }
        fields.insert(name.clone(), value.clone());
    }
    let mut rules: Rules = parse(&fields)?;
    rules.track = track;
    if !track.is_default() {
        clear_default_prizes(&mut rules, keys);
    }
    Ok(rules)
}

fn check_name(name: &str) -> Result<()> {
    if name == OLD_REWARDS_KEY {
        bail!("{name}: this table is now called `rewards`; rename it and keep its contents");
    }
    ensure!(
        is_track_key(name),
        "{name}: unknown field `{name}`, expected one of `{}`",
        TRACK_KEYS.join("`, `")
    );
    Ok(())
}

/// Any track but the default one pays only the prizes that its keys name.
fn clear_default_prizes(rules: &mut Rules, keys: &Keys) {
    let rewards = keys.get("rewards").unwrap_or(&Value::Null);
    if rewards.get("daily").is_none() {
        rules.rewards.daily = vec![Prize::default()];
    }
    if rewards.get("milestones").is_none() {
        rules.rewards.milestones = Table::default();
    }
}

/// Checks what a field's type cannot, such as keys that contradict each other. Each message starts
/// with the key.
fn check_track(rules: &Rules) -> Result<()> {
    check_catalog::title("title", rules.title.as_ref())?;
    if let (Some(starts), Some(ends)) = (rules.starts, rules.ends) {
        // A track that is ended on its first day has to end on the day before.
        ensure!(starts <= ends.plus(1), "ends: {ends} is before `starts`");
    }
    ensure!(
        rules.audience.is_none() || !rules.track.is_default(),
        "audience: the track `default` is for everyone"
    );
    if let Some(announced) = rules.announce_from {
        ensure!(
            !rules.track.is_default(),
            "announce_from: the track `default` cannot be hidden"
        );
        ensure!(
            rules.starts.is_some_and(|starts| announced <= starts),
            "announce_from: it needs a `starts` that is not before it"
        );
    }
    ensure!(
        !rules.rest_days.is_every_day(),
        "rest_days: at least one day of the week has to count"
    );
    ensure!(
        rules.days_per_week.is_none() || rules.rest_days.is_empty(),
        "rest_days: a weekly track has none, since any days can meet its week"
    );
    ensure!(
        rules.days_per_week.is_none() || rules.streak_repair.is_none(),
        "streak_repair: only a daily track can have it"
    );
    check_goals(rules)?;
    let notices = rules.notices;
    ensure!(
        notices.remind_for_days.get() == 0 || notices.remind_at.is_some(),
        "notices.remind_for_days: it needs `remind_at`"
    );
    ensure!(
        notices.lost_after_minutes.is_none() || notices.streak_lost,
        "notices.lost_after_minutes: it needs `streak_lost = true`"
    );
    check_rewards::boosts(&rules.boosts)?;
    check_rewards::rewards(&rules.rewards)
}

fn check_goals(rules: &Rules) -> Result<()> {
    let goals = &rules.goals;
    check_catalog::title("goal_unit", rules.goal_unit.as_ref())?;
    if rules.goal.is_none() {
        ensure!(goals.is_empty(), "goals: it needs `goal`");
        ensure!(rules.goal_unit.is_none(), "goal_unit: it needs `goal`");
    }
    ensure!(
        goals.len() <= MOST_GOALS,
        "goals: a track has at most {MOST_GOALS}"
    );
    for (index, goal) in goals.iter().enumerate() {
        let is_new = !goals[..index].contains(goal);
        ensure!(is_new, "goals: {} is listed twice", goal.get());
    }
    Ok(())
}

pub(super) fn read_catalog(keys: &Keys) -> Result<Catalog> {
    parse(keys)
}

/// Reads `points_expire` alone from a catalog's keys.
pub(super) fn read_expiry(keys: &Keys) -> Result<PointsExpire> {
    let value = keys.get(EXPIRY_KEY).unwrap_or(&Value::Null);
    Ok(Option::deserialize(value)?.unwrap_or_default())
}

/// Reads a track's keys, and checks all that does not depend on another track or the catalog.
pub(super) fn checked_track(track: TrackId, keys: &Keys, base: &Rules) -> Result<Rules> {
    let rules = in_track(track, read_track(track, keys, base))?;
    in_track(track, check_track(&rules))?;
    Ok(rules)
}

/// Reads the catalog's keys, and checks all that does not depend on a track.
pub(super) fn checked_catalog(keys: &Keys) -> Result<Catalog> {
    let catalog = read_catalog(keys)?;
    check_catalog::catalog(&catalog)?;
    Ok(catalog)
}

/// `tracks.ID.` for any track but the default one, to put before a message about its keys.
pub(super) fn in_track<T>(track: TrackId, result: Result<T>) -> Result<T> {
    if track.is_default() {
        return result;
    }
    result.map_err(|error| anyhow!("tracks.{track}.{error:#}"))
}

/// An error starts with the path of the key.
pub(super) fn parse<T: DeserializeOwned>(keys: &Keys) -> Result<T> {
    serde_path_to_error::deserialize(keys).map_err(|error| {
        let key = error.path();
        let reason = error.inner().to_string();
        // A range's message goes on from the key, as in `goal must be from 1 to ...`.
        if reason.starts_with("must be ") {
            anyhow!("{key} {reason}")
        } else {
            anyhow!("{key}: {reason}")
        }
    })
}

/// Every field of a struct, as JSON.
pub(super) fn to_keys(fields: &impl Serialize) -> Keys {
    match serde_json::to_value(fields) {
        Ok(Value::Object(keys)) => keys,
        _ => panic!("a struct is a JSON object"),
    }
}

/// The table that a file has under `key`.
pub(super) fn table_in(value: Value, key: &str) -> Result<Keys> {
    serde_json::from_value(value)
        .ok()
        .with_context(|| format!("{key} must be a table"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(keys: Value) -> Result<Rules> {
        read_track(TrackId::DEFAULT, &to_keys(&keys), &Rules::default())
    }

    #[test]
    fn a_key_that_is_left_out_has_its_default() {
        assert_eq!(read(json!({})).unwrap(), Rules::default());
        let keys = json!({ "make_up": {}, "self_check_in": null });
        assert_eq!(read(keys).unwrap(), Rules::default());
    }

    #[test]
    fn a_track_has_the_installations_keys_and_cannot_set_them() {
        let base = Rules {
            zone: "Asia/Tokyo".into(),
            ..Rules::default()
        };
        let rules = read_track(TrackId::DEFAULT, &Keys::new(), &base).unwrap();
        assert_eq!(rules.zone, "Asia/Tokyo");

        let fields = to_keys(&base);
        for name in Rules::FIXED_FIELDS {
            let error = read(json!({ name: fields[name] })).unwrap_err().to_string();
            assert!(
                error.starts_with(&format!("{name}: unknown field")),
                "{error}"
            );
        }
    }

    #[test]
    fn a_number_out_of_range_is_named_with_its_range() {
        for (keys, message) in [
            (
                json!({ "late_minutes": 10_081 }),
                "late_minutes must be from 0 to 10080, not 10081",
            ),
            (
                json!({ "days_per_week": 0 }),
                "days_per_week must be from 1 to 7, not 0",
            ),
            (
                json!({ "make_up": { "window_days": 3661 } }),
                "make_up.window_days must be from 0 to 3660, not 3661",
            ),
        ] {
            assert_eq!(read(keys).unwrap_err().to_string(), message);
        }
    }
}
