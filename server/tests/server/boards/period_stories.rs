//! Whatever happens to users, the boards of periods agree with their own summaries.

use daybit_shared::Day;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::harness::*;

const USERS: usize = 6;
const WRITES_A_DAY: usize = 25;
const RULES: &str = "
    goal = 10
    make_up = { cost = 3, per_month = 20, before_first = true }
    rewards.every = { 2 = 7 }
    streak_repair = { price = 2 }
    rewards.daily = [{ points = { min = 1, max = 70000 } }]
";
const PERIODS: [(&str, &str); 6] = [
    ("month", "2026-08-01"),
    ("month", "2026-09-01"),
    ("week", "2026-08-27"),
    ("week", "2026-09-01"),
    ("day", "2026-08-29"),
    ("day", "2026-09-01"),
];

/// A seeded series of writes, of which the rules refuse some.
struct Story<'a> {
    daybit: &'a Api,
    users: &'a [String],
    dice: StdRng,
}

impl Story<'_> {
    async fn write(&mut self, today: Day) {
        let user = self.daybit.user(self.users.choose(&mut self.dice).unwrap());
        let other = self.users.choose(&mut self.dice).unwrap();
        let recent = today.plus(-self.dice.random_range(0..4)).to_string();
        let key = self.dice.random::<u64>().to_string();
        let amount = json!({ "amount": self.dice.random_range(1..15) });

        let reply = match self.dice.random_range(0..40) {
            0..6 => user.check_in().await,
            6..16 => user.activity(&key, amount).await,
            16..21 => user.make_up(&recent).await,
            21..23 => user.repair(&key, json!({})).await,
            23..28 => {
                let ledger = user.ledger().await;
                let Some(event) = ledger.choose(&mut self.dice) else {
                    return;
                };
                user.undo(json!({ "event": event["id"], "force": true }))
                    .await
            }
            28..31 => user.settings(json!({ "name": "Owl" })).await,
            31 => user.settings(json!({ "name": null })).await,
            32 | 33 => {
                let is_hidden = self.dice.random_ratio(1, 3);
                user.settings(json!({ "hidden_from_boards": is_hidden }))
                    .await
            }
            34 => user.import(&recent).await,
            35 => user.correct(&recent, "missed").await,
            36 => user.correct(&recent, "checked").await,
            37 | 38 => user.merge(other).await,
            _ => user.erase().await,
        };
        assert!(
            reply.status.is_some_and(|status| status < 500),
            "{}",
            reply.text
        );
    }
}

/// Returns how many entries it compared.
async fn compare_all(daybit: &Api, users: &[String]) -> usize {
    let mut compared = 0;
    for (period, date) in PERIODS {
        let comparing = daybit.assert_period_matches_summaries(users, "default", period, date);
        compared += comparing.await;
    }
    compared
}

#[tokio::test]
async fn the_boards_agree_with_summaries_through_writes_a_recount_and_a_restore() {
    let daybit = Daybit::start(RULES).await;
    let users = Vec::from_iter((0..USERS).map(|number| number.to_string()));
    let mut story = Story {
        daybit: &daybit,
        users: &users,
        dice: StdRng::seed_from_u64(1),
    };
    for day in days("2026-08-28..2026-08-30 2026-09-01..2026-09-03") {
        daybit.noon(&day).await;
        for _ in 0..WRITES_A_DAY {
            story.write(day.parse().unwrap()).await;
        }
        compare_all(&daybit, &users).await;
    }
    let earliest = "by=order&period=day&date=2026-09-03";
    let orders = daybit.board(earliest).await;
    assert!(orders.len() > 1);

    let as_after_an_upgrade = "UPDATE installation SET scored_periods = '{}'";
    daybit.database().run(as_after_an_upgrade).await;
    assert!(compare_all(&daybit, &users).await > 30);
    assert_eq!(daybit.board(earliest).await, orders);

    let export = daybit.cli(&["export"]).await;
    let target = Daybit::start("").await;
    target.noon("2026-09-03").await;
    target
        .cli(&["import", target.file("all.jsonl", export)])
        .await;
    assert!(compare_all(&target, &users).await > 30);
    assert_eq!(target.board(earliest).await, orders);
}
