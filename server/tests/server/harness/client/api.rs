//! An HTTP client for one server. It sends the API key, except through `request`.

use std::time::Duration;

use reqwest::{Client, Method, RequestBuilder, redirect::Policy};
use serde_json::{Value, json};

use crate::harness::{KEY, Reply, User, days, holds, until};

#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) url: String,
    pub(crate) port: u16,
    client: Client,
}

impl Api {
    pub(crate) fn new(port: u16) -> Self {
        #[expect(deprecated, reason = "the server is built with this provider")]
        drop(rustls::crypto::ring::default_provider().install_default());

        let client = Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .tls_certs_only([])
            .timeout(Duration::from_secs(90))
            .build()
            .unwrap();
        Self {
            url: format!("http://127.0.0.1:{port}"),
            port,
            client,
        }
    }

    /// With no credentials. `route` is like `GET /healthz`.
    pub(crate) fn request(&self, route: &str) -> RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        let method = Method::from_bytes(method.as_bytes()).unwrap();
        self.client.request(method, format!("{}{path}", self.url))
    }

    pub(crate) async fn send(&self, route: &str, body: Value) -> Reply {
        Reply::to(self.request(route).bearer_auth(KEY).json(&body)).await
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(&format!("GET {path}")).bearer_auth(KEY)).await
    }

    pub(crate) async fn is_ready(&self) -> bool {
        self.get("/readyz").await.status == Some(200)
    }

    /// Sets the test clock.
    pub(crate) async fn at(&self, now: &str) {
        let clock = json!({ "now": now });
        self.send("PUT /v1/test-clock", clock).await.is(204);
    }

    /// Sets the test clock to noon in UTC.
    pub(crate) async fn noon(&self, day: &str) {
        self.at(&format!("{day}T12:00:00Z")).await;
    }

    /// Whether this server reads every shard of Redis, and the boards have every write.
    pub(crate) async fn has_caught_up(&self) -> bool {
        let operations = self.get("/v1/operations").await.json;
        operations["redis_shards_behind"] == 0 && operations["boards_behind"] == false
    }

    pub(crate) async fn caught_up(&self) {
        until("it has caught up", async || self.has_caught_up().await).await;
    }

    /// Waits for the scan of all users that a change of the rules may start.
    pub(crate) async fn scan_done(&self) {
        until("the scan has ended", async || {
            let operations = self.get("/v1/operations").await.ok();
            holds(&operations, &json!({ "catch_up": null }))
        })
        .await;
    }

    pub(crate) async fn days_off(&self, from: &str, to: &str) -> Reply {
        let days = json!({ "from": from, "to": to, "reason": "an outage" });
        self.send("POST /v1/days-off", days).await
    }

    /// Waits until every notice that is due has had its turn.
    pub(crate) async fn notices_done(&self) {
        until("no notice is due", async || {
            let operations = self.get("/v1/operations").await.ok();
            holds(&operations, &json!({ "notices": null }))
        })
        .await;
    }

    /// Follows `next` to the end.
    pub(crate) async fn all_events(&self, path: &str) -> Vec<Value> {
        let mut events = Vec::new();
        let mut after = String::new();
        loop {
            let page_path = format!("{path}?limit=1000&after={after}");
            let page = self.get(&page_path).await.ok();
            let found = page["events"].as_array().unwrap();
            if found.is_empty() {
                return events;
            }
            events.extend_from_slice(found);
            after = page["next"].as_str().unwrap().into();
        }
    }

    pub(crate) fn user(&self, id: &str) -> User {
        User::new(self.clone(), id)
    }

    /// Makes a group with these settings, and adds the users.
    pub(crate) async fn group(&self, id: &str, settings: Value, users: &[&str]) {
        self.send(&format!("PUT /v1/groups/{id}"), settings)
            .await
            .is(200);
        let route = format!("POST /v1/groups/{id}/members");
        self.send(&route, json!({ "users": users })).await.is(204);
    }

    /// Checks in users `0` to `count - 1`, in one batch.
    pub(crate) async fn check_in_many(&self, count: usize) {
        let items: Vec<_> = (0..count).map(|user| json!({ "user": user })).collect();
        let results = vec![json!({ "status": 201 }); count];
        self.send("POST /v1/check-ins", json!({ "check_ins": items }))
            .await
            .has(json!({ "results": results }));
    }

    /// Imports the same days for users `0` to `count - 1`.
    pub(crate) async fn import_many(&self, count: usize, spans: &str) {
        let users: Vec<_> = (0..count)
            .map(|user| json!({ "user": user, "days": days(spans) }))
            .collect();
        self.send("POST /v1/import", json!({ "users": users }))
            .await
            .is(200);
    }
}
