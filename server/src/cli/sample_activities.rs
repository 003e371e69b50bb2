//! Gives some of the demo's users a week of XP in the sample track that has a goal.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use super::client::Client;
use super::sample_people::{FAMILY, FEATURED_USER, id};
use super::sample_rules::SPANISH;

/// Each day's XP, from six days ago to today. Yesterday has none, so a repair is on offer.
const WEEK: [u32; 7] = [25, 40, 20, 55, 30, 0, 10];

/// An activity takes a request of its own, so only the family and the first few users have any.
const LEARNERS: u64 = 12;

pub(super) async fn report(client: &Client, users: u64, now: DateTime<Utc>) -> anyhow::Result<()> {
    let is_learner = |number: &u64| *number <= LEARNERS || FAMILY.contains(number);
    for number in (FEATURED_USER..=users).filter(is_learner) {
        let user = id(number);
        // Later users began later.
        let days_skipped = (number - FEATURED_USER) as usize % 3;
        let extra = (number - FEATURED_USER) as u32 % 5 * 4;
        let days_ago = (0..WEEK.len() as i64).rev();
        for (days_ago, amount) in days_ago.zip(WEEK).skip(days_skipped) {
            if amount == 0 {
                continue;
            }
            let at = now - TimeDelta::days(days_ago);
            let activity = json!({ "amount": amount + extra, "at": at, "source": "lesson" });
            let key = format!("lesson-{days_ago}");
            client
                .write_once(&user, "activities", SPANISH, &key, &activity)
                .await?;
        }
        if number % 3 == 2 {
            client
                .write_once(&user, "streak-repairs", SPANISH, "repair", &json!({}))
                .await?;
        }
    }
    Ok(())
}
