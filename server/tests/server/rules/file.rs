//! The configuration file changes the rules, but the database owns them.

use nix::sys::signal::Signal;

use crate::harness::*;

const RELOADED: &str = "reloaded the";
const SAMPLE: &str = include_str!("../../../package/daybit.toml");

async fn reload(daybit: &mut Daybit, config: &str, logged: &str) {
    let before = daybit.process.log().matches(logged).count();
    daybit.file("config.toml", config);
    daybit.process.signal(Signal::SIGHUP);
    until(logged, async || {
        daybit.process.log().matches(logged).count() > before
    })
    .await;
}

async fn restart_with(daybit: &mut Daybit, config: &str) {
    daybit.file("config.toml", config);
    daybit.restart(NOW).await;
}

async fn keys_of(daybit: &Api, track: &str) -> serde_json::Value {
    daybit.get(&format!("/v1/tracks/{track}")).await.ok()
}

#[tokio::test]
async fn staff_edit_what_the_file_defines_and_an_unchanged_file_undoes_nothing() {
    let edited = json!({ "rewards": { "daily": [7] } });
    for config in [SAMPLE, "rewards.daily = [1]"] {
        let mut daybit = Daybit::start(config).await;
        daybit
            .send("PUT /v1/tracks/default", edited.clone())
            .await
            .is(200);

        daybit.restart(NOW).await;
        reload(&mut daybit, &format!("{config}\n[tracks.fair]"), RELOADED).await;

        assert_eq!(keys_of(&daybit, "default").await, edited);
        assert_eq!(keys_of(&daybit, "fair").await, json!({}));
    }
}

#[tokio::test]
async fn a_changed_text_sets_its_keys_takes_back_those_it_dropped_and_leaves_the_rest() {
    let mut daybit =
        Daybit::start("rest_days = ['sun']\nmake_up = { cost = 1, per_month = 9 }").await;
    let mut keys = keys_of(&daybit, "default").await;
    keys["title"] = "By staff".into();
    keys["make_up"]["cost"] = 2.into();
    keys["make_up"]["window_days"] = 5.into();
    daybit.send("PUT /v1/tracks/default", keys).await.is(200);

    reload(&mut daybit, "make_up.cost = 3", RELOADED).await;

    let wanted = json!({ "title": "By staff", "make_up": { "cost": 3, "window_days": 5 } });
    assert_eq!(keys_of(&daybit, "default").await, wanted);
}

#[tokio::test]
async fn a_change_to_one_key_leaves_the_edits_of_the_files_other_keys() {
    let mut daybit = Daybit::start("title = 'Dialy'\nrewards.daily = [500]").await;
    let edited = json!({ "title": "Dialy", "rewards": { "daily": [50] } });
    daybit.send("PUT /v1/tracks/default", edited).await.is(200);

    reload(
        &mut daybit,
        "title = 'Daily'\nrewards.daily = [500]",
        RELOADED,
    )
    .await;

    let wanted = json!({ "title": "Daily", "rewards": { "daily": [50] } });
    assert_eq!(keys_of(&daybit, "default").await, wanted);
}

#[tokio::test]
async fn a_file_that_is_older_or_silent_about_the_zone_leaves_it() {
    const FIRST: &str = "zone = 'America/New_York'";
    let zone_of = async |daybit: &Daybit| daybit.user("42").state().await.ok()["zone"].take();
    let mut daybit = Daybit::start(FIRST).await;
    for config in ["zone = 'Asia/Shanghai'", "", FIRST] {
        restart_with(&mut daybit, config).await;
        assert_eq!(zone_of(&daybit).await, "Asia/Shanghai", "{config}");
    }
    daybit.until_logged("not applied").await;

    reload(&mut daybit, FIRST, RELOADED).await;
    assert_eq!(zone_of(&daybit).await, "America/New_York");
}

#[tokio::test]
async fn a_start_without_the_file_changes_nothing() {
    let config = "rewards.daily = [1]\n[items.pin]\n[tracks.fair]\nrewards.daily = [4]";
    let (mut first, redis) = Daybit::with_redis(config).await;
    first.process.kill();

    let daybit = first
        .sibling("", &redis.url())
        .without("CONFIG")
        .start()
        .await;

    let user = daybit.user("42");
    user.check_in().await.is(201);
    user.track("fair")
        .check_in()
        .await
        .has(json!({ "state": { "points": 5 } }));
    daybit
        .get("/v1/catalog")
        .await
        .has(json!({ "items": { "pin": {} } }));
}

#[tokio::test]
async fn an_item_in_the_file_joins_the_shop_that_staff_made() {
    let mut daybit = Daybit::start("shop.card = { price = 1, gives.cards = 1 }").await;
    let of_staff = json!({
        "items": { "pin": {} },
        "shop": { "pin": { "price": 5, "gives": { "items": { "pin": 1 } } } },
    });
    daybit.send("PUT /v1/catalog", of_staff).await.is(200);

    let config = "shop.card = { price = 1, gives.cards = 1 }\nitems.cup = {}\n\
                  rewards.daily = [{ items.pin = 1 }]";
    restart_with(&mut daybit, config).await;

    daybit.get("/v1/catalog").await.has(json!({
        "items": { "pin": {}, "cup": {} },
        "shop": { "pin": { "price": 5 }, "card": ABSENT },
    }));
}

#[tokio::test]
async fn an_older_file_is_reported_at_a_start_and_applied_on_request() {
    let older = "rewards.daily = [1]\nshop.card = { price = 1, gives.cards = 1 }";
    let newer = "rewards.daily = [2]\nshop.card = { price = 2, gives.cards = 1 }";
    let mut daybit = Daybit::start(older).await;
    restart_with(&mut daybit, newer).await;
    let assert_both_are = async |daybit: &Api, number: u32| {
        assert_eq!(
            keys_of(daybit, "default").await["rewards"]["daily"][0],
            number
        );
        daybit
            .get("/v1/catalog")
            .await
            .has(json!({ "shop": { "card": { "price": number } } }));
    };

    restart_with(&mut daybit, older).await;
    assert_both_are(&daybit, 2).await;
    assert!(daybit.process.log().contains("not applied"));
    daybit
        .get("/admin/rules")
        .await
        .says("out of date for tracks.default, shop.card");

    reload(&mut daybit, older, RELOADED).await;
    assert_both_are(&daybit, 1).await;
    assert!(
        !daybit
            .get("/admin/rules")
            .await
            .text
            .contains("out of date")
    );
}

#[tokio::test]
async fn a_file_that_is_bad_or_contradicts_the_database_changes_nothing() {
    let (mut daybit, redis) = Daybit::with_redis("rewards.daily = [1]").await;
    let shop = json!({ "shop": { "pair": { "price": 9, "gives": { "freezes": 2 } } } });
    daybit.send("PUT /v1/catalog", shop).await.is(200);

    for (config, named) in [
        (
            "rewards.daily = [3]\ntracks.fair.ends = 'soon'",
            "tracks.fair.ends",
        ),
        (
            "rewards.daily = [3]\nfreezes.max_held = 1",
            "shop.pair.gives.freezes",
        ),
    ] {
        reload(&mut daybit, config, named).await;
        let refusal = daybit.sibling(config, &redis.url()).refusal().await;
        assert!(refusal.contains(named), "{refusal}");
    }

    daybit
        .user("42")
        .check_in()
        .await
        .has(json!({ "reward": { "points": 1 } }));
}

#[tokio::test]
async fn under_a_test_clock_a_change_at_start_up_dates_from_its_first_setting() {
    let mut daybit = Daybit::start("rest_days = ['sat']").await;
    let user = daybit.user("42");
    user.check_in().await.is(201);

    daybit.file("config.toml", "rest_days = ['mon']");
    daybit.restart("2026-08-09T12:00:00Z").await;
    daybit.noon("2026-08-16").await;

    let dates = json!({ "versions": [{ "at": NOW }, { "at": "2026-08-09T12:00:00Z" }] });
    daybit.get("/v1/tracks/default/versions").await.has(dates);
    user.get("/days/2026-08-08")
        .await
        .has(json!({ "status": "excused" }));
    user.get("/days/2026-08-10")
        .await
        .has(json!({ "status": "excused" }));
    user.get("/days/2026-08-15")
        .await
        .has(json!({ "status": "missed" }));
}

#[tokio::test]
async fn the_systemd_units_reload_command_applies_the_file() {
    const UNIT: &str = include_str!("../../../package/daybit.service");
    let mut daybit = Daybit::start("").await;
    daybit.file("config.toml", "rewards.daily = [7]");

    let command = UNIT
        .lines()
        .find_map(|line| line.strip_prefix("ExecReload="));
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", command.unwrap()])
        .env("MAINPID", daybit.process.id().to_string());
    assert!(shell.status().unwrap().success());
    daybit.until_logged(RELOADED).await;
    daybit.user("42").check_in().await.is(201);
    daybit.user("42").state().await.has(json!({ "points": 7 }));
}

#[tokio::test]
async fn the_configuration_that_compose_mounts_is_valid() {
    let daybit = Daybit::start(include_str!("../../../container/daybit/daybit.toml")).await;
    daybit.user("42").check_in().await.is(201);
}
