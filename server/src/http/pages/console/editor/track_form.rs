//! From a track's rules to the fields of its form, and from those to its keys.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use daybit_app::pages::FormData;
use daybit_shared::{MonthGoal, Prize, RestDays, RewardRules, Rules, Weekday};
use serde_json::{Value, json};

use super::rows::{Row, TableWriter, prize_json, set_key, title_cells};
use super::simple_fields;
use crate::rules::Keys;

const LONGEST_LADDER: u32 = 1000;

pub(super) fn fields_of(rules: &Rules) -> FormData {
    let mut form = FormData::default();
    for (name, text) in title_cells(rules.title.as_ref()) {
        form.set(name, text);
    }
    simple_fields::fill(&mut form, rules);
    form.set("week_start", rules.week_start);
    for weekday in rules.rest_days.weekdays() {
        form.set(format!("rest_days.{weekday}"), "on");
    }
    add_prizes(&mut form, &rules.rewards);
    let mut boosts = TableWriter::new(&mut form, "boost");
    for boost in &rules.boosts {
        boosts.add(vec![
            ("from", boost.from.to_string()),
            ("to", boost.to.to_string()),
            ("percent", boost.percent.get().to_string()),
        ]);
    }
    form
}

fn add_prizes(form: &mut FormData, rewards: &RewardRules) {
    let mut table = TableWriter::new(form, "prize");
    let mut add = |rule: &str, days: Option<u32>, prize: &Prize| {
        let days = days.map(|days| days.to_string()).unwrap_or_default();
        table.add_prize(
            vec![("rule", rule.into()), ("days", days)],
            Vec::new(),
            prize,
        );
    };
    for (day, prize) in (1..).zip(&rewards.daily) {
        add("daily", Some(day), prize);
    }
    for (rule, prizes) in [
        ("milestones", &rewards.milestones),
        ("every", &rewards.every),
        ("totals", &rewards.totals),
    ] {
        for (days, prize) in prizes.iter() {
            add(rule, Some(*days), prize);
        }
    }
    for (goal, prize) in rewards.monthly.iter() {
        match *goal {
            MonthGoal::Days(days) => add("monthly", Some(days), prize),
            MonthGoal::Full => add("full", None, prize),
        }
    }
}

/// Changes a copy of the track's `current` keys, so a key that has no field keeps its value.
pub(super) fn keys_of(form: &FormData, current: &Keys) -> Result<Keys> {
    let top = Row::top(form);
    let mut keys = current.clone();
    set_key(&mut keys, "title", top.title());
    simple_fields::apply(&top, &mut keys)?;
    // The list of weekdays has no blank choice, and only a weekly track uses it.
    let week_start = top.text("days_per_week").and(top.text("week_start"));
    set_key(&mut keys, "week_start", week_start);
    set_key(&mut keys, "rest_days", rest_days(&top));
    apply_prizes(form, &mut keys)?;
    keys.insert("boosts".into(), boosts(form)?);
    Ok(keys)
}

/// `None` if there are none.
fn rest_days(top: &Row<'_>) -> Option<Value> {
    let is_checked = |weekday: &Weekday| top.is_checked(&format!("rest_days.{weekday}"));
    let rest_days: RestDays = Weekday::MONDAY.week().filter(is_checked).collect();
    (!rest_days.is_empty()).then(|| json!(rest_days))
}

fn apply_prizes(form: &FormData, keys: &mut Keys) -> Result<()> {
    const FILLED_IN: [&str; 7] = [
        "days",
        "points",
        "max_points",
        "freezes",
        "cards",
        "item",
        "count",
    ];
    let mut ladder = vec![Prize::default()];
    let mut tables = BTreeMap::from(
        ["milestones", "every", "monthly", "totals"]
            .map(|rule| (rule, BTreeMap::<String, Prize>::new())),
    );
    for row in Row::all_of(form, "prize", &FILLED_IN) {
        let rule = row.required("rule", row.text("rule"))?;
        let days = || row.required("days", row.number("days")?);
        let prize = if rule == "daily" {
            let day = days()?;
            ensure!(
                (1..=LONGEST_LADDER).contains(&day),
                "a daily prize's day is from 1 to {LONGEST_LADDER}"
            );
            // A day that has no row pays nothing.
            ladder.resize(ladder.len().max(day as usize), Prize::default());
            &mut ladder[day as usize - 1]
        } else {
            let (rule, key) = match rule {
                "full" => ("monthly", rule.to_string()),
                _ => (rule, days()?.to_string()),
            };
            let Some(table) = tables.get_mut(rule) else {
                bail!("`{rule}` is no kind of prize");
            };
            table.entry(key).or_default()
        };
        prize.add(&row.prize()?);
    }

    let daily: Value = ladder.iter().map(prize_json).collect();
    set_key(keys, "rewards.daily", Some(daily));
    for (rule, table) in tables {
        let prizes: Value = table
            .iter()
            .map(|(key, prize)| (key, prize_json(prize)))
            .collect();
        set_key(keys, &format!("rewards.{rule}"), Some(prizes));
    }
    Ok(())
}

fn boosts(form: &FormData) -> Result<Value> {
    let boost = |row: Row<'_>| {
        Ok(json!({
            "from": row.required("from", row.text("from"))?,
            "to": row.required("to", row.text("to"))?,
            "percent": row.required("percent", row.number("percent")?)?,
        }))
    };
    Row::all_of(form, "boost", &["from", "to", "percent"])
        .into_iter()
        .map(boost)
        .collect()
}

#[cfg(test)]
mod tests {
    use daybit_shared::Bounded;

    use super::*;

    fn saved(rules: &Rules, current: Value) -> Value {
        keys_of(&fields_of(rules), current.as_object().unwrap())
            .unwrap()
            .into()
    }

    #[test]
    fn a_key_that_has_no_field_is_kept() {
        let current = json!({ "new": 1, "notices": { "new": 2 }, "rewards": { "new": 3 } });
        let keys = saved(&Rules::default(), current);
        assert_eq!(keys["new"], 1);
        assert_eq!(keys["notices"], json!({ "new": 2 }));
        assert_eq!(keys["rewards"]["new"], 3);
    }

    #[test]
    fn a_field_replaces_its_key_or_removes_it() {
        let rules = Rules {
            late_minutes: Bounded::new(5),
            ..Rules::default()
        };
        let current = json!({
            "title": "Gym",
            "goal": 50,
            "late_minutes": 60,
            "rest_days": ["sun"],
            "make_up": { "cost": 20 },
            "notices": { "remind_at": "20:00", "streak_lost": true },
        });
        let wanted = json!({
            "late_minutes": 5,
            "self_check_in": true,
            "make_up": { "window_days": 30, "per_month": 3, "cost": 0, "before_first": true },
            "freezes": { "earn_every": 0, "max_held": 2 },
            "boosts": [],
            "rewards": {
                "daily": [10],
                "daily_by": "streak",
                "cycle": false,
                "milestones": { "7": 50, "30": 300, "100": 1000, "365": 5000 },
                "every": {},
                "monthly": {},
                "totals": {},
            },
        });
        assert_eq!(saved(&rules, current), wanted);
    }
}
