//! From a track's rules to the fields of its form, and from those to its keys.

use std::collections::BTreeMap;

use daybit_app::console::{Fault, FieldFault};
use daybit_app::pages::FormData;
use daybit_shared::{
    Catalog, DayRange, MonthGoal, Prize, RestDays, RewardRules, Rules, TrackId, Weekday,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::prize_reader::{PRIZE_COLUMNS, PrizeReader};
use super::rows::{TableWriter, prize_json, set_key, title_cells};
use super::{goal_fields, repair_fields, simple_fields};
use crate::http::pages::console::reader::{ANY_NUMBER, Reader, Row};
use crate::rules::Keys;
use crate::rules::limits::{HIGHEST_PRIZE_COUNT, MOST_PRIZES_OF_A_RULE};

pub(super) fn fields_of(rules: &Rules) -> FormData {
    let mut form = FormData::default();
    for (name, text) in title_cells(rules.title.as_ref()) {
        form.set(name, text);
    }
    simple_fields::fill(&mut form, rules);
    goal_fields::fill(&mut form, rules);
    repair_fields::fill(&mut form, rules);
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
    let mut ladder = TableWriter::new(form, "daily");
    for (day, prize) in (1..).zip(&rewards.daily) {
        ladder.add_prize(vec![("days", format!("{day}"))], Vec::new(), prize);
    }

    let mut table = TableWriter::new(form, "prize");
    let mut add = |rule: &str, days: Option<u32>, prize: &Prize| {
        let days = days.map(|days| days.to_string()).unwrap_or_default();
        table.add_prize(
            vec![("rule", rule.into()), ("days", days)],
            Vec::new(),
            prize,
        );
    };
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
pub(super) fn keys_of(
    form: &FormData,
    track: TrackId,
    current: &Keys,
    catalog: &Catalog,
) -> Result<Keys, Vec<FieldFault>> {
    let reader = Reader::new(form);
    let top = reader.top();
    let mut keys = current.clone();
    set_key(&mut keys, "title", top.title());
    simple_fields::apply(&top, &mut keys);
    goal_fields::apply(&top, &mut keys);
    repair_fields::apply(&top, &mut keys);
    check_dates(&top);
    check_against_offers(&top, track, catalog);
    check_notices(&top);
    // The list of weekdays has no blank choice, and only a weekly track uses it.
    let week_start = top.text("days_per_week").and(top.text("week_start"));
    set_key(&mut keys, "week_start", week_start);
    set_key(&mut keys, "rest_days", rest_days(&top));

    // An ended track may name items and draws that have left the catalog since. The check of the rules as a
    // whole refuses those if the track is to run again.
    let saved = &prizes_in(current);
    let prizes = PrizeReader { catalog, saved };
    set_key(&mut keys, "rewards.daily", Some(ladder(&reader, &prizes)));
    apply_other_prizes(&reader, &prizes, &mut keys);
    keys.insert("boosts".into(), boosts(&reader));
    reader.finish(keys)
}

fn prizes_in(keys: &Keys) -> Vec<Prize> {
    let rewards = keys
        .get("rewards")
        .and_then(|rewards| RewardRules::deserialize(rewards).ok());
    let prizes = rewards.iter().flat_map(RewardRules::prizes);
    prizes.cloned().collect()
}

fn check_dates(top: &Row<'_>) {
    let starts = top.day("starts");
    // A track that is ended on its first day has to end on the day before.
    if top
        .day("ends")
        .is_some_and(|ends| Some(ends.plus(1)) < starts)
    {
        top.blame("ends", Fault::BeforeFirstDay);
    }
    if top.day("announce_from") > starts {
        top.blame("announce_from", Fault::NeedsLaterFirstDay);
    }
}

fn check_notices(top: &Row<'_>) {
    if top.number("remind_for_days", ANY_NUMBER) > Some(0) && !top.is_filled("remind_at") {
        top.blame("remind_for_days", Fault::NeedsReminderTime);
    }
    if top.is_filled("lost_after_minutes") && !top.is_filled("streak_lost") {
        top.blame("lost_after_minutes", Fault::NeedsLostStreaks);
    }
}

fn check_against_offers(top: &Row<'_>, track: TrackId, catalog: &Catalog) {
    let offers = catalog.shop.values().filter(|offer| offer.track == track);
    let freezes = offers.map(|offer| offer.gives.freezes).max().unwrap_or(0);
    if top
        .number("max_held", ANY_NUMBER)
        .is_some_and(|most| most < freezes)
    {
        top.blame("max_held", Fault::BelowAnOffer { freezes });
    }
}

/// `None` if there are none.
fn rest_days(top: &Row<'_>) -> Option<Value> {
    let is_ticked = |weekday: &Weekday| top.is_filled(&format!("rest_days.{weekday}"));
    let rest_days: RestDays = Weekday::MONDAY.week().filter(is_ticked).collect();
    if rest_days.is_empty() {
        return None;
    }
    if top.is_filled("days_per_week") {
        top.blame("rest_days", Fault::RestDaysInWeeklyTrack);
    } else if rest_days.is_every_day() {
        top.blame("rest_days", Fault::EveryDayRests);
    }
    Some(json!(rest_days))
}

fn ladder(reader: &Reader<'_>, prizes: &PrizeReader<'_>) -> Value {
    let mut ladder = vec![Prize::default()];
    for row in reader.rows("daily", &[&["days"], &PRIZE_COLUMNS[..]].concat()) {
        let day = row
            .require("days")
            .number("days", 1..=MOST_PRIZES_OF_A_RULE as u32);
        if let Some(day) = day.map(|day| day as usize) {
            // A day that has no row pays nothing.
            ladder.resize(ladder.len().max(day), Prize::default());
            prizes.add(&row, &mut ladder[day - 1]);
        } else {
            prizes.check(&row);
        }
    }
    ladder.iter().map(prize_json).collect()
}

fn apply_other_prizes(reader: &Reader<'_>, prizes: &PrizeReader<'_>, keys: &mut Keys) {
    let rules = ["milestones", "every", "monthly", "totals"];
    let mut tables = BTreeMap::from(rules.map(|rule| (rule, BTreeMap::<String, Prize>::new())));
    for row in reader.rows("prize", &[&["days"], &PRIZE_COLUMNS[..]].concat()) {
        let count = |most| {
            row.require("days")
                .number("days", 1..=most)
                .map(|count| count.to_string())
        };
        let (rule, key) = match row.text("rule").unwrap_or_default() {
            "full" => ("monthly", Some("full".into())),
            "monthly" => ("monthly", count(31)),
            rule => (rule, count(HIGHEST_PRIZE_COUNT)),
        };
        match (tables.get_mut(rule), key) {
            (Some(table), Some(key)) => prizes.add(&row, table.entry(key).or_default()),
            (Some(_), None) => prizes.check(&row),
            (None, _) => row.blame("rule", Fault::Missing),
        }
    }
    for (rule, table) in tables {
        let prizes = table.iter().map(|(key, prize)| (key, prize_json(prize)));
        set_key(
            keys,
            &format!("rewards.{rule}"),
            Some(Value::from_iter(prizes)),
        );
    }
}

fn boosts(reader: &Reader<'_>) -> Value {
    let mut boosted = Vec::<DayRange>::new();
    let mut boosts = Vec::new();
    for row in reader.rows("boost", &["from", "to", "percent"]) {
        let from = row.require("from").day("from");
        let to = row.require("to").day("to");
        let percent = row.require("percent").number("percent", 100..=1000);
        let Some(days) = from.zip(to).map(|(from, to)| DayRange { from, to }) else {
            continue;
        };
        if days.to < days.from {
            row.blame("to", Fault::BeforeFirstDay);
        } else if boosted.iter().any(|other| other.overlap(days).is_some()) {
            row.blame("from", Fault::BoostsOverlap);
        }
        boosted.push(days);
        boosts.push(json!({ "from": from, "to": to, "percent": percent }));
    }
    boosts.into()
}

#[cfg(test)]
mod tests {
    use daybit_shared::Bounded;

    use super::*;

    fn saved(rules: &Rules, current: Value) -> Value {
        keys_of(
            &fields_of(rules),
            rules.track,
            current.as_object().unwrap(),
            &Catalog::default(),
        )
        .unwrap()
        .into()
    }

    #[test]
    fn every_fault_is_found_at_once_and_names_its_field() {
        let mut form = fields_of(&Rules::default());
        let typed = [
            ("starts", "2026-08-09"),
            ("ends", "2026-08-01"),
            ("goal", "0"),
            ("daily.0.max_points", "3"),
            ("prize.1.item", "pin"),
            ("boost.0.from", "2026-08-01"),
        ];
        for (name, value) in typed {
            form.set(name, value);
        }
        let faults =
            keys_of(&form, TrackId::DEFAULT, &Keys::new(), &Catalog::default()).unwrap_err();
        let names = Vec::from_iter(faults.iter().map(|fault| fault.name.as_str()));
        assert_eq!(
            names,
            [
                "goal",
                "ends",
                "daily.0.max_points",
                "prize.1.item",
                "boost.0.to",
                "boost.0.percent"
            ]
        );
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
