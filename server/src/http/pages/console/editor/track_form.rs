//! From a track's rules to the fields of its form, and from those to its keys.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use daybit_app::pages::FormData;
use daybit_shared::{MonthGoal, Prize, RestDays, RewardRules, Rules, Weekday};
use serde_json::{Value, json};

use super::rows::{Row, TableWriter, prize_json, set_if, title_cells};
use crate::rules::Keys;

const LONGEST_LADDER: u32 = 1000;

pub(super) fn fields_of(rules: &Rules) -> FormData {
    let mut typed = FormData::default();
    for (name, text) in title_cells(rules.title.as_ref()) {
        typed.set(name, text);
    }
    for (name, day) in [("starts", rules.starts), ("ends", rules.ends)] {
        typed.set(name, day.map(|day| day.to_string()).unwrap_or_default());
    }
    for (name, is_ticked) in [
        ("self_check_in", rules.self_check_in),
        ("cycle", rules.rewards.cycle),
        ("before_first", rules.make_up.before_first),
        ("streak_lost", rules.notices.streak_lost),
    ] {
        typed.set(name, if is_ticked { "on" } else { "" });
    }
    typed.set(
        "daily_by",
        json!(rules.rewards.daily_by).as_str().unwrap_or_default(),
    );
    typed.set("window_days", rules.make_up.window_days.get());
    typed.set("per_month", rules.make_up.per_month);
    typed.set("cost", rules.make_up.cost);
    typed.set("earn_every", rules.freezes.earn_every);
    typed.set("max_held", rules.freezes.max_held.get());
    let remind_at = rules.notices.remind_at.map(|time| time.to_string());
    typed.set("remind_at", remind_at.unwrap_or_default());
    typed.set("remind_for_days", rules.notices.remind_for_days.get());
    add_which_days(&mut typed, rules);
    add_prizes(&mut typed, &rules.rewards);
    let mut boosts = TableWriter::new(&mut typed, "boost");
    for boost in &rules.boosts {
        boosts.add(vec![
            ("from", boost.from.to_string()),
            ("to", boost.to.to_string()),
            ("percent", boost.percent.get().to_string()),
        ]);
    }
    typed
}

fn add_which_days(typed: &mut FormData, rules: &Rules) {
    for (name, number) in [
        ("days_per_week", rules.days_per_week.map(|days| days.get())),
        ("goal", rules.goal.map(|goal| goal.get())),
    ] {
        typed.set(
            name,
            number.map(|number| number.to_string()).unwrap_or_default(),
        );
    }
    typed.set("week_start", rules.week_start);
    typed.set("late_minutes", rules.late_minutes.get());
    typed.set("pause_days_per_year", rules.pause_days_per_year.get());
    for weekday in rules.rest_days.weekdays() {
        typed.set(format!("rest_days.{weekday}"), "on");
    }
}

fn add_prizes(typed: &mut FormData, rewards: &RewardRules) {
    let mut table = TableWriter::new(typed, "prize");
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

pub(super) fn keys_of(typed: &FormData) -> Result<Keys> {
    let top = Row::top(typed);
    let number = |name| top.required(name, top.number(name)?);
    let mut keys = Keys::new();
    set_if(&mut keys, "title", top.title());
    set_if(&mut keys, "starts", top.text("starts"));
    set_if(&mut keys, "ends", top.text("ends"));
    keys.insert(
        "self_check_in".into(),
        top.is_ticked("self_check_in").into(),
    );
    let make_up = json!({
        "window_days": number("window_days")?,
        "per_month": number("per_month")?,
        "cost": number("cost")?,
        "before_first": top.is_ticked("before_first"),
    });
    keys.insert("make_up".into(), make_up);
    let freezes = json!({ "earn_every": number("earn_every")?, "max_held": number("max_held")? });
    keys.insert("freezes".into(), freezes);
    keys.insert("rewards".into(), rewards(typed)?);
    keys.insert("boosts".into(), boosts(typed)?);
    keys.extend(which_days(&top)?);
    set_if(&mut keys, "notices", notices(&top)?);
    Ok(keys)
}

/// `None` if all of them are off.
fn notices(top: &Row<'_>) -> Result<Option<Keys>> {
    let mut keys = Keys::new();
    set_if(&mut keys, "remind_at", top.text("remind_at"));
    let days = top.number("remind_for_days")?;
    set_if(&mut keys, "remind_for_days", days.filter(|days| *days > 0));
    set_if(
        &mut keys,
        "streak_lost",
        top.is_ticked("streak_lost").then_some(true),
    );
    Ok((!keys.is_empty()).then_some(keys))
}

/// Leaves out what is blank, or at its default.
fn which_days(top: &Row<'_>) -> Result<Keys> {
    let mut keys = Keys::new();
    let days_per_week = top.number("days_per_week")?;
    set_if(&mut keys, "days_per_week", days_per_week);
    set_if(
        &mut keys,
        "week_start",
        days_per_week.and(top.text("week_start")),
    );
    set_if(&mut keys, "goal", top.number("goal")?);
    for name in ["late_minutes", "pause_days_per_year"] {
        set_if(
            &mut keys,
            name,
            top.number(name)?.filter(|number| *number > 0),
        );
    }
    let is_ticked = |weekday: &Weekday| top.is_ticked(&format!("rest_days.{weekday}"));
    let rest_days: RestDays = Weekday::MONDAY.week().filter(is_ticked).collect();
    set_if(
        &mut keys,
        "rest_days",
        (!rest_days.is_empty()).then(|| json!(rest_days)),
    );
    Ok(keys)
}

fn rewards(typed: &FormData) -> Result<Value> {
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
    for row in Row::all_of(typed, "prize", &FILLED_IN) {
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

    let top = Row::top(typed);
    let mut rewards = json!({
        "daily": Vec::from_iter(ladder.iter().map(prize_json)),
        "daily_by": top.text("daily_by"),
        "cycle": top.is_ticked("cycle"),
    });
    for (rule, table) in tables {
        rewards[rule] = table
            .iter()
            .map(|(key, prize)| (key, prize_json(prize)))
            .collect();
    }
    Ok(rewards)
}

fn boosts(typed: &FormData) -> Result<Value> {
    let boost = |row: Row<'_>| {
        Ok(json!({
            "from": row.required("from", row.text("from"))?,
            "to": row.required("to", row.text("to"))?,
            "percent": row.required("percent", row.number("percent")?)?,
        }))
    };
    Row::all_of(typed, "boost", &["from", "to", "percent"])
        .into_iter()
        .map(boost)
        .collect()
}
