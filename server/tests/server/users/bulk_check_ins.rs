//! Many users in one request.

use crate::harness::*;

#[tokio::test]
async fn each_item_has_its_own_result_and_a_user_is_paid_once() {
    let daybit = Daybit::start("").await;
    let items = json!([
        { "user": 1, "zone": "Pacific/Auckland" },
        { "user": "2", "day": "2026-08-01" },
        { "user": "1" },
        { "user": "3", "zone": "Nowhere" },
        { "user": 4, "colour": "red" },
        { "user": "" },
        5,
        { "user": "6", "source": "import" },
    ]);
    let results = json!([
        { "user": "1", "status": 201, "day": "2026-08-08", "reward": { "points": 10 } },
        { "user": "2", "status": 409, "code": "day_changed" },
        { "user": "1", "status": 200, "new": false, "state": { "points": 10 } },
        { "user": "3", "status": 400, "code": "unknown_zone" },
        { "user": "4", "status": 400, "code": "invalid_request" },
        { "user": "", "status": 400 },
        { "user": null, "status": 400 },
        { "user": "6", "status": 201 },
    ]);
    daybit
        .send("POST /v1/check-ins", json!({ "check_ins": items }))
        .await
        .is(200)
        .has(json!({ "results": results }));

    let query = json!({ "users": [6, 2, 6], "month": "2026-07" });
    let states = json!([
        { "user": "6", "points": 10 },
        { "user": "2", "points": 0 },
        { "user": "6", "month": { "month": "2026-07" } },
    ]);
    daybit
        .send("POST /v1/states", query)
        .await
        .has(json!({ "states": states }));
}

#[tokio::test]
async fn a_thousand_users_fit_and_one_more_is_refused_whole() {
    let daybit = Daybit::start("").await;
    let too_many: Vec<_> = (0..1001).map(|user| json!({ "user": user })).collect();
    daybit
        .send("POST /v1/check-ins", json!({ "check_ins": too_many }))
        .await
        .refused(400, "invalid_request");

    daybit.check_in_many(1000).await;
    daybit
        .get("/v1/stats/days?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "days": [{ "users": 1000 }] }));
}
