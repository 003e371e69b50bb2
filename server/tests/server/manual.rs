//! The manual's example of a configuration does what the text beside it says.

use crate::harness::*;

const CONFIGURATION_PAGE: &str = include_str!("../../../docs/configuration.md");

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
