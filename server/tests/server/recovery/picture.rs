//! All that a server says about the scene, to compare before and after.

use std::collections::BTreeMap;

use serde_json::Value;

use super::scene::{ERASED, USERS};
use crate::harness::*;

const FIGURES_AND_BOARDS: [&str; 6] = [
    "/v1/stats/days?from=2026-04-01&to=2026-08-07",
    "/v1/stats/active?from=2026-05-30&to=2026-06-02",
    "/v1/stats/active?from=2026-08-06&to=2026-08-07",
    "/v1/stats/retention?day=2026-05-30&days=1,3,69",
    "/v1/leaderboard?by=longest",
    "/v1/leaderboard?by=points",
];

/// A server that is starting goes by the real time, at which the scene's entries have run out.
const EXPIRING_BOARDS: [&str; 2] = ["/v1/leaderboard?by=current", "/v1/leaderboard?by=month"];

/// Answers, by what was asked.
#[derive(Default)]
pub(super) struct Picture(BTreeMap<String, Value>);

impl Picture {
    /// States, figures and boards: what Redis alone can vouch for.
    pub(super) async fn of_the_present(daybit: &Daybit) -> Self {
        let mut picture = Self::default();
        for path in FIGURES_AND_BOARDS {
            picture.0.insert(path.into(), daybit.get(path).await.ok());
        }
        picture.ask_each_user(daybit, "").await;
        picture.ask_each_user(daybit, "?month=2026-07").await;
        picture
    }

    /// With every month too.
    pub(super) async fn of_all_days(daybit: &Daybit) -> Self {
        let mut picture = Self::of_the_present(daybit).await;
        let months = "/months?from=2026-01&to=2026-08";
        picture.ask_each_user(daybit, months).await;
        picture.ask_each_user(daybit, "/days/2026-06-01").await;
        picture
    }

    /// With the export, the feed and the other boards too.
    pub(super) async fn of_everything(daybit: &Daybit) -> Self {
        let mut picture = Self::of_all_days(daybit).await;
        let export = daybit.cli(&["export"]).await;
        for (index, line) in export.lines().enumerate() {
            let name = format!("line {} of the export", index + 1);
            picture.0.insert(name, serde_json::from_str(line).unwrap());
        }
        for path in EXPIRING_BOARDS {
            picture.0.insert(path.into(), daybit.get(path).await.ok());
        }
        let feed = daybit.all_events("/v1/events").await;
        picture.0.insert("the feed".into(), feed.into());
        picture
    }

    async fn ask_each_user(&mut self, daybit: &Daybit, rest: &str) {
        for user in USERS.into_iter().chain(ERASED) {
            let answer = daybit.user(user).get(rest).await.ok();
            self.0.insert(format!("{user}{rest}"), answer);
        }
    }

    #[track_caller]
    pub(super) fn assert_same_as(&self, before: &Self) {
        for (question, wanted) in &before.0 {
            let found = self.0.get(question).unwrap_or(&Value::Null);
            assert!(
                found == wanted,
                "{question}\nwanted {wanted}\nfound {found}"
            );
        }
        assert_eq!(self.0.len(), before.0.len());
    }
}
