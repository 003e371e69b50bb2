//! Checks the boards of periods against each user's own summary.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::api::Api;

/// Each board, with the field of a summary that it ranks by.
const BOARDS: [(&str, &str); 3] = [
    ("days", "checked"),
    ("earned", "points"),
    ("amount", "amount"),
];

struct Summarised<'a> {
    user: &'a str,
    has_name: bool,
    summary: Value,
}

impl Api {
    /// The users and values of a board, best first. `query` starts with `by=`.
    pub(crate) async fn board(&self, query: &str) -> Vec<(String, i64)> {
        let board = self.get(&format!("/v1/leaderboard?{query}")).await.ok();
        let entries = board["entries"].as_array().unwrap().iter();
        let pair = |entry: &Value| Some((entry["user"].as_str()?.into(), entry["value"].as_i64()?));
        entries.map(|entry| pair(entry).unwrap()).collect()
    }

    /// `users` must be all who have done anything in the track. Returns how many entries it compared.
    pub(crate) async fn assert_period_matches_summaries(
        &self,
        users: &[String],
        track: &str,
        period: &str,
        date: &str,
    ) -> usize {
        self.caught_up().await;
        let query = format!("track={track}&period={period}&date={date}");
        let board = self.get(&format!("/v1/leaderboard?{query}")).await.ok();
        let [from, to] = ["from", "to"].map(|end| board[end].as_str().unwrap());
        let mut shown = Vec::new();
        for id in users {
            let user = self.user(id).track(track);
            let state = user.state().await.ok();
            if state["hidden_from_boards"] == false {
                shown.push(Summarised {
                    user: id,
                    has_name: state["name"].is_string(),
                    summary: user
                        .get(&format!("/summary?from={from}&to={to}"))
                        .await
                        .ok(),
                });
            }
        }
        let mut compared = 0;
        for (by, field) in BOARDS {
            compared += self
                .compare_board(&format!("by={by}&{query}"), field, &shown)
                .await;
        }
        compared
    }

    async fn compare_board(&self, query: &str, field: &str, users: &[Summarised<'_>]) -> usize {
        let value_of = |user: &Summarised<'_>| user.summary[field].as_i64().unwrap();
        let ranked = Vec::from_iter(users.iter().filter(|user| value_of(user) > 0));
        let mut wanted = Vec::from_iter(
            ranked
                .iter()
                .map(|user| (user.user.to_owned(), value_of(user))),
        );
        wanted.sort_by_key(|(user, value)| (Reverse(*value), user.clone()));
        assert_eq!(self.board(query).await, wanted, "{query}");

        for user in &ranked {
            let value = value_of(user);
            let above = ranked
                .iter()
                .filter(|other| other.has_name && value_of(other) > value);
            let place = json!({ "rank": above.count() + 1, "value": value });
            let seen = self
                .user(user.user)
                .get(&format!("/leaderboard?{query}"))
                .await;
            assert_eq!(seen.ok()["place"], place, "{} on {query}", user.user);
        }
        wanted.len()
    }
}
