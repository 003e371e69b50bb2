//! The keys of a track or of the catalog, as a file or a request gives them, and what they mean.

use anyhow::{Context, Result, anyhow, ensure};
use daybit_shared::wire::Activity;
use daybit_shared::{
    Catalog, DatedBoost, Day, FreezeRules, MakeUpRules, NoticeRules, Prize, RestDays, RewardRules,
    Rules, Table, Title, TrackId, Weekday,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{check_catalog, check_rewards};
use crate::support::range::within;

/// A JSON object. It is stored as it was given, so that it reads back in the same spelling.
pub(crate) type Keys = serde_json::Map<String, Value>;

pub(crate) const TRACK_KEYS: [&str; 16] = [
    "title",
    "starts",
    "ends",
    "self_check_in",
    "make_up",
    "rewards",
    "points",
    "freezes",
    "boosts",
    "rest_days",
    "pause_days_per_year",
    "late_minutes",
    "goal",
    "days_per_week",
    "week_start",
    "notices",
];
pub(crate) const CATALOG_KEYS: [&str; 2] = ["items", "shop"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TrackKeys {
    title: Option<Title>,
    starts: Option<Day>,
    ends: Option<Day>,
    self_check_in: Option<bool>,
    make_up: MakeUpRules,
    rewards: RewardRules,
    freezes: FreezeRules,
    boosts: Vec<DatedBoost>,
    rest_days: RestDays,
    pause_days_per_year: u32,
    late_minutes: u32,
    goal: Option<u32>,
    days_per_week: Option<u32>,
    week_start: Weekday,
    notices: NoticeRules,
}

/// `base` has what is the same in every track.
pub(super) fn read_track(track: TrackId, keys: &Keys, base: &Rules) -> Result<Rules> {
    ensure!(
        !keys.contains_key("points"),
        "points: this table is now called `rewards`; rename it and keep its contents"
    );
    let given: TrackKeys = parse(keys)?;
    let mut rewards = given.rewards;
    // Only the default track pays what it does not name.
    let names = |key| {
        keys.get("rewards")
            .is_some_and(|table| table.get(key).is_some())
    };
    if !track.is_default() && !names("daily") {
        rewards.daily = vec![Prize::default()];
    }
    if !track.is_default() && !names("milestones") {
        rewards.milestones = Table::default();
    }
    Ok(Rules {
        track,
        title: given.title,
        starts: given.starts,
        ends: given.ends,
        self_check_in: given.self_check_in.unwrap_or(true),
        make_up: given.make_up,
        rewards,
        boosts: given.boosts,
        freezes: given.freezes,
        rest_days: given.rest_days,
        pause_days_per_year: given.pause_days_per_year,
        late_minutes: given.late_minutes,
        goal: given.goal,
        days_per_week: given.days_per_week,
        week_start: given.week_start,
        notices: given.notices,
        ..base.clone()
    })
}

/// What parses, but cannot be used. Each message starts with the key.
pub(super) fn check_track(rules: &Rules, catalog: &Catalog) -> Result<()> {
    check_catalog::title("title", rules.title.as_ref())?;
    if let (Some(starts), Some(ends)) = (rules.starts, rules.ends) {
        ensure!(starts <= ends, "ends: {ends} is before `starts`");
    }
    within("make_up.window_days", rules.make_up.window_days, 0..=3660)?;
    within("freezes.max_held", rules.freezes.max_held, 0..=10_000)?;
    within("pause_days_per_year", rules.pause_days_per_year, 0..=366)?;
    ensure!(
        !rules.rest_days.is_every_day(),
        "rest_days: at least one day of the week has to count"
    );
    within("late_minutes", rules.late_minutes, 0..=2880)?;
    if let Some(goal) = rules.goal {
        within("goal", goal, 1..=Activity::MOST_AMOUNT)?;
    }
    if let Some(days) = rules.days_per_week {
        within("days_per_week", days, 1..=7)?;
        ensure!(
            rules.rest_days.is_empty(),
            "rest_days: a weekly track has none, since any days can meet its week"
        );
    }
    let notices = rules.notices;
    within("notices.remind_for_days", notices.remind_for_days, 0..=366)?;
    ensure!(
        notices.remind_for_days == 0 || notices.remind_at.is_some(),
        "notices.remind_for_days: it needs `remind_at`"
    );
    check_rewards::boosts(&rules.boosts)?;
    check_rewards::rewards(&rules.rewards, catalog)
}

pub(super) fn read_catalog(keys: &Keys) -> Result<Catalog> {
    parse(keys)
}

/// `tracks.ID.` for any track but the default one, to put before a message about its keys.
pub(super) fn in_track<T>(track: TrackId, result: Result<T>) -> Result<T> {
    if track.is_default() {
        return result;
    }
    result.map_err(|error| anyhow!("tracks.{track}.{error:#}"))
}

pub(super) fn parse<T: DeserializeOwned>(keys: &Keys) -> Result<T> {
    serde_path_to_error::deserialize(keys)
        .map_err(|error| anyhow!("{}: {}", error.path(), error.inner()))
}

/// The table that a file has under `key`.
pub(super) fn table_in(value: Value, key: &str) -> Result<Keys> {
    serde_json::from_value(value)
        .ok()
        .with_context(|| format!("{key} must be a table"))
}
