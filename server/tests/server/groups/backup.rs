//! Groups in an export and a restore.

use serde_json::Value;

use crate::harness::*;

async fn restore_groups(daybit: &Api, groups: Value) -> Reply {
    daybit
        .send("POST /v1/restore/installation", json!({ "groups": groups }))
        .await
}

/// `owner` made it, and the others joined in this order.
fn users_group(owner: &str, others: &[&str]) -> Value {
    let users = [&[owner], others].concat();
    let member =
        |(user, day)| json!({ "user": user, "joined_at": format!("2020-01-0{day}T00:00:00Z") });
    let members = Vec::from_iter(users.into_iter().zip(1..).map(member));
    json!({ "id": "home", "name": "Home", "visible": true, "owner": owner, "invite": "s3cret", "members": members })
}

#[tokio::test]
async fn every_group_comes_back_whole_however_often_it_is_restored() {
    let source = Daybit::start("").await;
    restore_groups(&source, json!([users_group("z", &["a"])]))
        .await
        .ok();
    let ids = Vec::from_iter((0..1000).map(|number| number.to_string()));
    source
        .group(
            "large",
            json!({}),
            &Vec::from_iter(ids.iter().map(String::as_str)),
        )
        .await;
    source
        .group("empty", json!({ "name": "空", "visible": true }), &[])
        .await;
    source.group("small", json!({}), &["7"]).await;
    let export = source.cli(&["export"]).await;

    let target = Daybit::start("").await;
    for _ in 0..2 {
        target
            .cli(&["import", target.file("all.jsonl", &export)])
            .await;
        for path in [
            "/v1/groups",
            "/v1/groups/large?limit=1000",
            "/v1/export/installation?part=groups",
        ] {
            assert_eq!(
                target.get(path).await.ok(),
                source.get(path).await.ok(),
                "{path}"
            );
        }
    }
    let sizes =
        json!([{ "size": 0 }, { "size": 2, "owner": "z" }, { "size": 1000 }, { "size": 1 }]);
    target
        .get("/v1/groups")
        .await
        .has(json!({ "groups": sizes }));
}

#[tokio::test]
async fn an_owner_who_is_erased_or_merged_hands_the_group_on() {
    let daybit = Daybit::start("").await;
    daybit.user("erased").erase().await.is(204);
    restore_groups(
        &daybit,
        json!([users_group("erased", &["z", "guest-1", "a"])]),
    )
    .await
    .ok();
    let home = async |wanted| daybit.get("/v1/groups/home").await.has(wanted);
    home(json!({ "owner": "z", "size": 3 })).await;

    daybit.user("z").erase().await.is(204);
    home(json!({ "owner": "guest-1", "size": 2 })).await;
    daybit.user("guest-1").check_in().await.is(201);
    daybit.user("account").merge("guest-1").await.ok();
    home(json!({ "owner": "account", "size": 2 })).await;

    daybit.user("a").merge("account").await.ok();
    home(json!({ "owner": "a", "size": 1 })).await;
    daybit.user("a").erase().await.is(204);
    daybit
        .get("/v1/groups/home")
        .await
        .refused(404, "unknown_group");
}

#[tokio::test]
async fn a_users_group_keeps_its_rules_against_a_restore_and_an_api_key() {
    let daybit = Daybit::start("").await;
    let mut ownerless = users_group("a", &["b"]);
    ownerless["owner"] = "stranger".into();
    let refused = restore_groups(&daybit, json!([ownerless])).await;
    refused
        .refused(400, "invalid_request")
        .says("not among its members");

    restore_groups(&daybit, json!([users_group("a", &[])]))
        .await
        .ok();
    let hidden = daybit
        .send("PUT /v1/groups/home", json!({ "visible": false }))
        .await;
    hidden.refused(400, "invalid_request");
    let add = async |count| {
        let users = Vec::from_iter((0..count).map(|number: u32| number.to_string()));
        daybit
            .send("POST /v1/groups/home/members", json!({ "users": users }))
            .await
    };
    add(200).await.refused(409, "limit_reached");
    daybit
        .get("/v1/groups/home")
        .await
        .has(json!({ "size": 1 }));
    add(199).await.is(204);
    add(199).await.is(204);
}

#[tokio::test]
async fn removing_a_member_with_an_api_key_withdraws_the_link_too() {
    let daybit = Daybit::start("").await;
    restore_groups(&daybit, json!([users_group("a", &["b"])]))
        .await
        .ok();
    for (removed, invite) in [("stranger", json!("s3cret")), ("b", Value::Null)] {
        let route = format!("DELETE /v1/groups/home/members/{removed}");
        daybit.send(&route, json!({})).await.is(204);
        let exported = daybit.get("/v1/export/installation?part=groups").await;
        exported.has(json!({ "installation": { "groups": [{ "invite": invite }] } }));
    }
}

#[tokio::test]
async fn one_users_export_names_their_groups_and_their_own_copy_only_the_visible_ones() {
    let daybit = Daybit::start("").await;
    daybit
        .group("club", json!({ "name": "Club", "visible": true }), &["42"])
        .await;
    daybit.group("payers", json!({}), &["42"]).await;
    let user = daybit.user("42");
    user.check_in().await.is(201);
    let own = user.send_as_self("GET", "/export", json!({})).await;
    own.has(json!({ "groups": [{ "id": "club", "name": "Club" }] }));

    let export = user.get("/export").await.ok();
    user.erase().await.is(204);
    let restore = json!({ "users": [export], "include_erased": true });
    daybit
        .send("POST /v1/restore", restore)
        .await
        .has(json!({ "restored": 1 }));
    let both = json!({ "groups": [{ "size": 1 }, { "size": 1 }] });
    daybit.get("/v1/groups").await.has(both);
}
