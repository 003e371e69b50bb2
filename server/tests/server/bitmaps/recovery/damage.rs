//! One damaged item stops nobody else. What Redis holds can always be written again.

use super::answers::Answers;
use super::fixture::{Fixture, TODAYS_FIGURE};
use crate::harness::*;

const VICTIM: &str = "regular";
const VICTIMS_ROW: &str = "users WHERE user_id = 'regular'";

impl Fixture {
    async fn garble_victims_row(&self) {
        let garbage = match self.daybit.database() {
            Database::Sqlite(_) => "x'03ff'",
            Database::Postgres(_) => r"'\x03ff'",
        };
        let update = format!("UPDATE users SET record = {garbage} WHERE user_id = '{VICTIM}'");
        self.daybit.database().run(&update).await;
    }

    /// Verify and repair both name the victim alone, and then nothing is left to say.
    async fn repair(&self) {
        let report = self.daybit.cli_refusal(&["verify"]).await;
        assert!(report.contains(VICTIM), "{report}");
        assert!(!report.contains("bystander"), "{report}");
        let repaired = self.daybit.cli(&["verify", "--repair"]).await;
        assert!(repaired.contains(VICTIM), "{repaired}");
        self.daybit.cli(&["verify"]).await;
    }
}

#[tokio::test]
async fn garbled_keys_are_written_again() {
    Fixture::assert_recovers_from(async |fixture| {
        let garbled = [
            fixture.record_key(VICTIM),
            fixture.key_beside("bystander", "mark"),
        ];
        for key in garbled {
            fixture.redis.run::<()>(&["SET", &key, "\u{3}garbage"]);
        }
        let august = fixture.redis.key("*:m:2026-08:dormant");
        fixture.redis.run::<()>(&["SETBIT", &august, "20", "1"]);
    })
    .await;
}

#[tokio::test]
async fn any_redis_keys_of_the_wrong_type_are_written_again() {
    Fixture::assert_recovers_from(async |fixture| {
        fixture.make_a_list(&fixture.record_key(VICTIM));
        fixture.make_a_list(&fixture.redis.key("*:m:2026-08:dormant"));
        fixture.make_a_list(&fixture.redis.key("*:d:2026-08-03"));
        fixture.make_a_list(&fixture.key_beside("bystander", "mark"));
    })
    .await;
}

/// No count gives this away.
#[tokio::test]
async fn a_bit_that_has_moved_is_found_and_repaired() {
    let fixture = Fixture::start().await;
    let before = Answers::of(&fixture.daybit).await;
    let august = fixture.redis.key("*:m:2026-08:regular");
    let mut moving = redis::pipe();
    moving.atomic().setbit(&august, 2, false);
    moving.setbit(&august, 0, true);
    moving.exec(&mut fixture.redis.connection()).unwrap();

    fixture.repair().await;
    Answers::of(&fixture.daybit).await.assert_same_as(&before);
}

#[tokio::test]
async fn lost_events_are_found_and_carried_as_a_sum() {
    let fixture = Fixture::start().await;
    let before = fixture.daybit.user(VICTIM).state().await.ok();
    let paid = format!("points > 0 AND user_number IN (SELECT number FROM {VICTIMS_ROW})");
    let loss = format!("DELETE FROM events WHERE {paid}");
    fixture.daybit.database().run(&loss).await;

    fixture.repair().await;
    assert_eq!(fixture.daybit.user(VICTIM).state().await.ok(), before);
}

#[tokio::test]
async fn a_damaged_row_fails_alone() {
    let fixture = Fixture::start().await;
    let daybit = &fixture.daybit;
    fixture.garble_victims_row().await;
    fixture.redis.run::<()>(&["FLUSHALL"]);
    daybit.noon("2026-08-08").await;

    let check_ins = json!({ "check_ins": [{ "user": VICTIM }, { "user": "bystander" }] });
    let results = json!([{ "status": 503 }, { "status": 201 }]);
    let batch = daybit.send("POST /v1/check-ins", check_ins).await;
    batch.has(json!({ "results": results }));
    daybit
        .send("POST /v1/states", json!({ "users": [VICTIM, "bystander"] }))
        .await
        .has(json!({ "states": [
            { "user": VICTIM, "code": "store_unavailable" },
            { "user": "bystander", "points": 20 },
        ] }));

    daybit.until_readiness("ok").await;
    let report = daybit.cli_refusal(&["verify"]).await;
    assert!(
        report.contains(VICTIM) && report.contains("1 differ"),
        "{report}"
    );
    let export = daybit.try_cli(&["export"]).await;
    assert!(!export.succeeded, "it passed for whole");
    assert!(export.stderr.contains(VICTIM), "{}", export.stderr);
    assert!(export.stdout.contains("bystander"), "{}", export.stdout);
}

#[tokio::test]
async fn a_user_whose_row_is_damaged_can_be_erased_whole() {
    let fixture = Fixture::start().await;
    let daybit = &fixture.daybit;
    fixture.garble_victims_row().await;

    let user = daybit.user(VICTIM);
    user.erase().await.is(204);
    // Nobody else checked in on these days.
    for day in ["2026-05-11", "2026-08-03"] {
        let path = format!("/v1/stats/active?from={day}&to={day}");
        daybit.figure(&path).await.has(json!({ "any": 0 }));
    }
    until("their keys have gone", async || {
        fixture.keys_of(VICTIM).is_empty()
    })
    .await;
    daybit.figure(TODAYS_FIGURE).await.is(200);
    daybit.cli(&["verify"]).await;

    let new_life = json!({ "state": { "points": 10, "streak": { "total": 1 } } });
    user.check_in().await.is(201).has(new_life);
}
