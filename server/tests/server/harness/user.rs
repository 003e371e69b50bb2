use serde_json::{Value, json};

use super::{Api, KEY, Reply, days};

pub(crate) struct User {
    pub(super) api: Api,
    pub(super) id: String,
    pub(super) path: String,
}

impl User {
    pub(crate) async fn get(&self, rest: &str) -> Reply {
        self.api.get(&format!("{}{rest}", self.path)).await
    }

    pub(crate) async fn state(&self) -> Reply {
        self.get("").await
    }

    pub(crate) async fn send(&self, method: &str, rest: &str, body: Value) -> Reply {
        self.api
            .send(&format!("{method} {}{rest}", self.path), body)
            .await
    }

    pub(crate) async fn check_in(&self) -> Reply {
        self.check_in_with(json!({})).await
    }

    pub(crate) async fn check_in_with(&self, body: Value) -> Reply {
        self.send("POST", "/check-ins", body).await
    }

    /// Checks in at noon on each day, and returns the last answer.
    pub(crate) async fn daily(&self, spans: &str) -> Reply {
        let mut last = None;
        for day in days(spans) {
            self.api.noon(&day).await;
            last = Some(self.check_in().await.is(201));
        }
        last.unwrap()
    }

    pub(crate) async fn make_up(&self, day: &str) -> Reply {
        self.send("POST", "/make-ups", json!({ "day": day })).await
    }

    pub(crate) async fn settings(&self, patch: Value) -> Reply {
        self.send("PATCH", "/settings", patch).await
    }

    pub(crate) async fn correct(&self, day: &str, status: &str) -> Reply {
        self.send(
            "PUT",
            &format!("/days/{day}"),
            json!({ "status": status, "reason": "a test" }),
        )
        .await
    }

    pub(crate) async fn adjust(&self, amounts: Value) -> Reply {
        self.adjust_once(&rand::random::<u64>().to_string(), amounts)
            .await
    }

    pub(crate) async fn adjust_once(&self, key: &str, mut amounts: Value) -> Reply {
        amounts["reason"] = "a test".into();
        let request = self
            .api
            .request(&format!("POST {}/adjustments", self.path))
            .bearer_auth(KEY);
        Reply::to(request.header("Idempotency-Key", key).json(&amounts)).await
    }

    pub(crate) async fn import(&self, spans: &str) -> Reply {
        self.api
            .send(
                "POST /v1/import",
                json!({ "users": [{ "user": self.id, "days": days(spans) }] }),
            )
            .await
    }

    pub(crate) async fn erase(&self) -> Reply {
        self.send("DELETE", "", json!({})).await
    }

    pub(crate) async fn token(&self) -> String {
        self.send("POST", "/tokens", json!({})).await.ok()["token"]
            .as_str()
            .unwrap()
            .into()
    }

    pub(crate) async fn ledger(&self) -> Vec<Value> {
        self.api.all_events(&format!("{}/ledger", self.path)).await
    }
}
