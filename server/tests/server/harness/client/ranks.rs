//! Checks the ranks that /leaderboard shows against the boards themselves.

use serde_json::Value;

use crate::harness::{Api, Reply};

const BOARDS: [&str; 4] = ["current", "longest", "month", "points"];

impl Api {
    /// On every board, each of `users` must come next after the named users who have more.
    pub(crate) async fn assert_ranks_match_boards(&self, users: &[String]) {
        for board in BOARDS {
            let path = format!("/v1/leaderboard?by={board}&limit=1000");
            let listed = self.get(&path).await.ok();
            let entries = listed["entries"].as_array().unwrap();
            assert!(entries.len() < 1000, "the board may be cut short");

            for user in users {
                let shown = self.shown_rank(user, board).await;
                let wanted = rank_among(entries, user);
                assert_eq!(shown, wanted, "{user} by {board}, in {listed}");
            }
        }
    }

    /// `None` for a user who has nothing on this board.
    pub(crate) async fn shown_rank(&self, user: &str, board: &str) -> Option<usize> {
        let token = self.user(user).token().await;
        let request = self.request(&format!("GET /leaderboard?by={board}"));
        let page = Reply::to(request.bearer_auth(token)).await.is(200);

        let (_, rest) = page.text.split_once("data-place=\"")?;
        let (place, _) = rest.split_once('"').unwrap();
        Some(place.parse().unwrap())
    }
}

fn rank_among(entries: &[Value], user: &str) -> Option<usize> {
    let own = entries.iter().find(|entry| entry["user"] == user)?;
    let above = entries
        .iter()
        .filter(|entry| entry["name"].is_string())
        .filter(|entry| entry["value"].as_i64() > own["value"].as_i64());
    Some(above.count() + 1)
}
