//! All that a server says about the fixture, to compare before and after.

use std::collections::BTreeMap;

use serde_json::Value;

use super::fixture::{ERASED, USERS};
use crate::harness::*;

const FIGURES: [&str; 4] = [
    "/v1/stats/days?from=2026-04-01&to=2026-08-07",
    "/v1/stats/active?from=2026-05-30&to=2026-06-02",
    "/v1/stats/active?from=2026-08-06&to=2026-08-07",
    "/v1/stats/retention?day=2026-05-30&days=1,3,69",
];

/// Answers, by what was asked.
#[derive(Default)]
pub(super) struct Answers(BTreeMap<String, Value>);

impl Answers {
    /// The figures come first: once they are given, Redis has every write.
    pub(super) async fn of(daybit: &Daybit) -> Self {
        let mut answers = Self::default();
        for path in FIGURES {
            answers
                .0
                .insert(path.into(), daybit.figure(path).await.ok());
        }
        for rest in ["", "?month=2026-07", "/months?from=2026-01&to=2026-08"] {
            answers.ask_each_user(daybit, rest).await;
        }
        let feed = daybit.all_events("/v1/events").await;
        answers.0.insert("the feed".into(), feed.into());
        answers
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
