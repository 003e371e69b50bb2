//! The manual's examples do what the text beside them says.

use crate::harness::*;

const CONFIGURATION_PAGE: &str = include_str!("../../../docs/reference/configuration.md");
const CLIENTS_PAGE: &str = include_str!("../../../docs/guides/clients.md");
const CAMPAIGNS_PAGE: &str = include_str!("../../../docs/guides/campaigns.md");

fn first_example(page: &str) -> &str {
    let (_, from_example) = page.split_once("```toml\n").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    example
}

#[tokio::test]
async fn the_seven_day_ladder_pays_80_on_every_seventh_day() {
    let daybit = Daybit::start(first_example(CONFIGURATION_PAGE)).await;
    let user = daybit.user("42");
    let week = [5, 5, 10, 10, 15, 15, 80];

    // Long enough to pass the default milestones of 7 and 30 days.
    let five_weeks = days("2026-08-07..2026-09-10");
    for (day, points) in five_weeks.iter().zip(week.iter().cycle()) {
        user.daily(day)
            .await
            .has(json!({ "reward": { "points": points } }));
    }

    user.daily("2026-09-12").await;
    user.make_up("2026-09-11").await.has(json!({ "cost": 20 }));
    user.settings(json!({ "zone": "UTC" }))
        .await
        .refused(409, "zone_locked");
}

#[tokio::test]
async fn the_campaign_pays_5_and_10_and_then_coupons() {
    let daybit = Daybit::start(first_example(CAMPAIGNS_PAGE)).await;
    let spring = daybit.user("42").track("spring");

    spring
        .daily("2027-02-01")
        .await
        .has(json!({ "reward": { "points": 5 } }));
    spring
        .daily("2027-02-05")
        .await
        .has(json!({ "reward": { "points": 10 } }));
    spring.daily("2027-02-09..2027-02-10").await.has(json!({
        "state": { "points": 15, "items": { "coupon": 2 } },
    }));
    daybit.noon("2027-02-11").await;
    spring.check_in().await.refused(409, "track_closed");
}

#[test]
fn the_guide_shows_the_examples_that_each_client_tests() {
    for example in [
        include_str!("../../clients/typescript/examples/check-in.ts"),
        include_str!("../../clients/python/examples/check_in.py"),
        include_str!("../../clients/java/CheckIn.java"),
    ] {
        assert!(CLIENTS_PAGE.contains(example), "{example}");
    }
}
