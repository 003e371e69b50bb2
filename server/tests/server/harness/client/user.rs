//! One user's routes, called with the API key.

use serde_json::{Value, json};

use crate::harness::{Api, KEY, Reply, days, holds};

pub(crate) struct User {
    api: Api,
    id: String,
    path: String,
    /// `None` names no track.
    track: Option<String>,
}

impl User {
    pub(super) fn new(api: Api, id: &str) -> Self {
        let encoded: String = id.bytes().map(|byte| format!("%{byte:02X}")).collect();
        Self {
            api,
            id: id.into(),
            path: format!("/v1/users/{encoded}"),
            track: None,
        }
    }

    /// The same user, with every call in that track.
    pub(crate) fn track(&self, track: &str) -> Self {
        Self {
            track: Some(track.into()),
            ..Self::new(self.api.clone(), &self.id)
        }
    }

    /// `rest` follows the user's own path.
    fn url(&self, rest: &str) -> String {
        let separator = if rest.contains('?') { '&' } else { '?' };
        match &self.track {
            Some(track) => format!("{}{rest}{separator}track={track}", self.path),
            None => format!("{}{rest}", self.path),
        }
    }

    /// `rest` follows the user's own path.
    pub(crate) async fn get(&self, rest: &str) -> Reply {
        self.api.get(&self.url(rest)).await
    }

    pub(crate) async fn state(&self) -> Reply {
        self.get("").await
    }

    pub(crate) async fn send(&self, method: &str, rest: &str, body: Value) -> Reply {
        let route = format!("{method} {}", self.url(rest));
        self.api.send(&route, body).await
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
        let correction = json!({ "status": status, "reason": "a test" });
        self.send("PUT", &format!("/days/{day}"), correction).await
    }

    pub(crate) async fn adjust(&self, amounts: Value) -> Reply {
        let key = rand::random::<u64>().to_string();
        self.adjust_once(&key, amounts).await
    }

    /// `key` is the idempotency key.
    pub(crate) async fn adjust_once(&self, key: &str, mut amounts: Value) -> Reply {
        amounts["reason"] = "a test".into();
        self.post_once("/adjustments", key, amounts).await
    }

    /// `key` is the idempotency key.
    pub(crate) async fn buy(&self, key: &str, purchase: Value) -> Reply {
        self.post_once("/purchases", key, purchase).await
    }

    /// `key` is the idempotency key.
    pub(crate) async fn activity(&self, key: &str, activity: Value) -> Reply {
        self.post_once("/activities", key, activity).await
    }

    /// `key` is the idempotency key.
    pub(crate) async fn repair(&self, key: &str, repair: Value) -> Reply {
        self.post_once("/streak-repairs", key, repair).await
    }

    pub(crate) async fn undo(&self, mut write: Value) -> Reply {
        write["reason"] = "a test".into();
        self.send("POST", "/undo", write).await
    }

    pub(crate) async fn preferences(&self, patch: Value) -> Reply {
        self.send("PATCH", "/preferences", patch).await
    }

    pub(crate) async fn merge(&self, from: &str) -> Reply {
        self.send("POST", "/merge", json!({ "from": from })).await
    }

    /// Sends the request with the user's own token, and a new idempotency key.
    pub(crate) async fn send_as_self(&self, method: &str, rest: &str, body: Value) -> Reply {
        let path = self.url(rest).replacen(&self.path, "/v1/me", 1);
        let request = self
            .api
            .request(&format!("{method} {path}"))
            .bearer_auth(self.token().await)
            .header("Idempotency-Key", rand::random::<u64>())
            .json(&body);
        Reply::to(request).await
    }

    pub(crate) async fn pause(&self, from: &str, to: &str) -> Reply {
        let days = json!({ "from": from, "to": to });
        self.send("POST", "/pauses", days).await
    }

    /// Gives the user a zone of their own, so that no first zone can bring back their days.
    pub(crate) async fn in_utc(self) -> Self {
        self.settings(json!({ "zone": "UTC" })).await.ok();
        self
    }

    async fn post_once(&self, rest: &str, key: &str, body: Value) -> Reply {
        let request = self
            .api
            .request(&format!("POST {}", self.url(rest)))
            .bearer_auth(KEY)
            .header("Idempotency-Key", key)
            .json(&body);
        Reply::to(request).await
    }

    pub(crate) async fn import(&self, spans: &str) -> Reply {
        let users = [json!({ "user": self.id, "days": days(spans) })];
        // With an id of its own, each answer would differ from run to run.
        let import = json!({ "users": users, "track": self.track, "id": "test" });
        self.api.send("POST /v1/import", import).await
    }

    pub(crate) async fn erase(&self) -> Reply {
        self.send("DELETE", "", json!({})).await
    }

    pub(crate) async fn token(&self) -> String {
        let issued = self.send("POST", "/tokens", json!({})).await.ok();
        issued["token"].as_str().unwrap().into()
    }

    pub(crate) async fn ledger(&self) -> Vec<Value> {
        self.api.all_events(&format!("{}/ledger", self.path)).await
    }

    /// The ledger must be as long as `wanted`, and each event must have the fields given there.
    pub(crate) async fn ledger_has(&self, wanted: Value) {
        let found = Value::from(self.ledger().await);
        assert!(holds(&found, &wanted), "wanted {wanted}\nfound {found}");
    }
}
