//! One member asks another to check in.

use serde_json::Value;

use crate::harness::*;

async fn family(config: &str) -> Daybit {
    let daybit = Daybit::start(config).await;
    let members = ["lark", "owl", "wren"];
    daybit
        .group("family", json!({ "visible": true }), &members)
        .await;
    for id in members {
        daybit
            .user(id)
            .settings(json!({ "name": id, "zone": "UTC" }))
            .await
            .ok();
    }
    daybit
}

/// How `viewer` sees the member with this name.
async fn seen(daybit: &Api, viewer: &str, name: &str) -> Value {
    let groups = daybit.user(viewer).get("/groups").await.ok();
    let mut members = groups["groups"][0]["members"].as_array().unwrap().iter();
    members
        .find(|member| member["name"] == name)
        .unwrap()
        .clone()
}

async fn nudge(daybit: &Api, sender: &str, member: &Value) -> Reply {
    let body = json!({ "group": "family", "member": member });
    daybit
        .user(sender)
        .send_as_self("POST", "/nudges", body)
        .await
}

async fn nudges(daybit: &Api) -> Value {
    daybit.get("/v1/events?type=user.nudged").await.ok()["events"].clone()
}

#[tokio::test]
async fn a_member_nudges_another_once_on_that_members_day() {
    let daybit = family("").await;
    daybit
        .user("owl")
        .settings(json!({ "zone": "Asia/Tokyo" }))
        .await
        .ok();
    let owl = &seen(&daybit, "lark", "owl").await["member"];
    nudge(&daybit, "lark", owl)
        .await
        .has(json!({ "new": true }));
    nudge(&daybit, "lark", owl)
        .await
        .has(json!({ "new": false }));
    let sent = json!([{ "user": "owl", "from": "lark", "group": "family", "day": "2026-08-07", "track": "default",
        "expires_at": "2026-08-07T15:00:00Z" }]);
    assert!(holds(&nudges(&daybit).await, &sent));
    assert!(holds(
        &seen(&daybit, "lark", "owl").await,
        &json!({ "nudged": true, "can_nudge": false })
    ));
    assert_eq!(seen(&daybit, "owl", "lark").await["nudged_me"], true);
    assert_eq!(seen(&daybit, "wren", "owl").await["can_nudge"], true);
    assert!(
        !json!(daybit.user("owl").ledger().await)
            .to_string()
            .contains("lark")
    );

    daybit.at("2026-08-07T15:00:00Z").await;
    nudge(&daybit, "lark", owl)
        .await
        .has(json!({ "new": true }));
}

#[tokio::test]
async fn nobody_is_nudged_who_need_not_check_in_or_by_someone_outside_the_group() {
    let daybit = family("").await;
    let owl = &seen(&daybit, "lark", "owl").await["member"];
    let wren = &seen(&daybit, "lark", "wren").await["member"];
    nudge(&daybit, "outsider", owl)
        .await
        .refused(404, "unknown_group");
    nudge(&daybit, "owl", owl)
        .await
        .refused(400, "invalid_request");
    // A user must not be able to test ids.
    nudge(&daybit, "lark", &json!("owl"))
        .await
        .refused(404, "not_found");

    daybit.user("owl").check_in().await.is(201);
    daybit
        .user("wren")
        .pause("2026-08-07", "2026-08-08")
        .await
        .ok();
    for member in [owl, wren] {
        nudge(&daybit, "lark", member)
            .await
            .refused(409, "nudge_not_needed");
    }
    assert_eq!(nudges(&daybit).await, json!([]));
}

#[tokio::test]
async fn an_api_key_nudges_by_id_and_the_webhook_gets_it() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let daybit = Daybit::start(&receiver.config()).await;
    daybit.group("friends", json!({}), &["a", "b"]).await;
    let send = async |member| {
        let body = json!({ "group": "friends", "member": member });
        daybit.user("a").send("POST", "/nudges", body).await
    };
    send("stranger").await.refused(404, "not_found");
    send("b").await.has(json!({ "new": true }));
    let delivered = receiver.events(1).await;
    assert!(holds(
        &json!(delivered),
        &json!([{ "type": "user.nudged", "user": "b", "from": "a" }])
    ));
}

#[tokio::test]
async fn a_nudge_goes_with_either_user_also_after_a_restore_and_else_after_30_days() {
    let source = family("").await;
    for (sender, receiver) in [("lark", "owl"), ("owl", "lark"), ("wren", "owl")] {
        let member = &seen(&source, sender, receiver).await["member"];
        nudge(&source, sender, member)
            .await
            .has(json!({ "new": true }));
    }
    let target = Daybit::start("").await;
    let export = source.cli(&["export"]).await;
    target
        .cli(&["import", target.file("all.jsonl", export)])
        .await;
    assert_eq!(nudges(&target).await, nudges(&source).await);

    for daybit in [source, target] {
        daybit.user("lark").erase().await.is(204);
        assert!(holds(&nudges(&daybit).await, &json!([{ "from": "wren" }])));
        assert_eq!(daybit.database().count("nudges").await, 1);

        daybit.noon("2026-09-07").await;
        until("it is dropped", async || {
            daybit.database().count("nudges").await == 0
        })
        .await;
        assert_eq!(nudges(&daybit).await, json!([]));
    }
}
