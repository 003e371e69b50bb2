use reqwest::{Client, Method, RequestBuilder, header::HeaderMap, redirect::Policy};
use serde_json::{Value, json};

use super::{KEY, days, holds, until};

#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) url: String,
    pub(crate) port: u16,
    client: Client,
}

#[derive(Debug)]
pub(crate) struct Reply {
    /// 0 if there was no answer.
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl Reply {
    pub(crate) async fn to(request: RequestBuilder) -> Self {
        let answer = async {
            let response = request.send().await?;
            reqwest::Result::Ok((
                response.status().as_u16(),
                response.headers().clone(),
                response.text().await?,
            ))
        };
        let (status, headers, text) = answer
            .await
            .unwrap_or_else(|error| (0, HeaderMap::new(), format!("{error:?}")));
        Self {
            status,
            headers,
            json: serde_json::from_str(&text).unwrap_or_default(),
            text,
        }
    }

    #[track_caller]
    pub(crate) fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert!(
            (200..300).contains(&self.status),
            "{}: {}",
            self.status,
            self.text
        );
        self.json
    }

    #[track_caller]
    pub(crate) fn has(self, fields: Value) -> Self {
        assert!(
            holds(&self.json, &fields),
            "wanted {fields}\nfound {}",
            self.text
        );
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(
            self.text.contains(words),
            "wanted {words}\nfound {}",
            self.text
        );
        self
    }

    #[track_caller]
    pub(crate) fn refused(self, status: u16, code: &str) -> Self {
        let reply = self
            .is(status)
            .has(json!({ "status": status, "code": code }));
        assert_eq!(reply.header("content-type"), "application/problem+json");
        assert_eq!(
            reply.headers.contains_key("retry-after"),
            [429, 503].contains(&status)
        );
        reply
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    /// The first cookie that it sets, as a browser would send it back.
    pub(crate) fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }
}

impl Api {
    pub(crate) fn new(port: u16) -> Self {
        #[expect(
            deprecated,
            reason = "it is the provider that the server is built with"
        )]
        drop(rustls::crypto::ring::default_provider().install_default());
        let client = Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .tls_certs_only([]);
        let client = client
            .timeout(std::time::Duration::from_secs(90))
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
        self.client.request(
            Method::from_bytes(method.as_bytes()).unwrap(),
            format!("{}{path}", self.url),
        )
    }

    pub(crate) async fn send(&self, route: &str, body: Value) -> Reply {
        Reply::to(self.request(route).bearer_auth(KEY).json(&body)).await
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(&format!("GET {path}")).bearer_auth(KEY)).await
    }

    pub(crate) async fn is_ready(&self) -> bool {
        self.get("/readyz").await.status == 200
    }

    pub(crate) async fn at(&self, now: &str) {
        self.send("PUT /v1/test-clock", json!({ "now": now }))
            .await
            .is(204);
    }

    pub(crate) async fn noon(&self, day: &str) {
        self.at(&format!("{day}T12:00:00Z")).await;
    }

    /// Waits until the ledger has everything.
    pub(crate) async fn drained(&self) {
        until("the outbox is empty", async || {
            self.get("/v1/operations").await.json["outbox"] == 0
        })
        .await;
    }

    /// Follows `next` to the end.
    pub(crate) async fn all_events(&self, path: &str) -> Vec<Value> {
        self.drained().await;
        let (mut events, mut after) = (Vec::new(), String::new());
        loop {
            let page = self
                .get(&format!("{path}?limit=1000&after={after}"))
                .await
                .ok();
            match page["events"].as_array().unwrap() {
                found if found.is_empty() => return events,
                found => events.extend(found.iter().cloned()),
            }
            after = page["next"].as_str().unwrap().into();
        }
    }

    pub(crate) fn user(&self, id: &str) -> User {
        let encoded: String = id.bytes().map(|byte| format!("%{byte:02X}")).collect();
        User {
            api: self.clone(),
            id: id.into(),
            path: format!("/v1/users/{encoded}"),
        }
    }

    /// Checks in users `0` to `count - 1`, in one batch.
    pub(crate) async fn check_in_many(&self, count: usize) {
        let items: Vec<_> = (0..count).map(|user| json!({ "user": user })).collect();
        let results = vec![json!({ "status": 201 }); count];
        self.send("POST /v1/check-ins", json!({ "check_ins": items }))
            .await
            .has(json!({ "results": results }));
    }

    pub(crate) async fn import_many(&self, count: usize, spans: &str) {
        let users: Vec<_> = (0..count)
            .map(|user| json!({ "user": user, "days": days(spans) }))
            .collect();
        self.send("POST /v1/import", json!({ "users": users }))
            .await
            .is(200);
    }
}

pub(crate) struct User {
    api: Api,
    id: String,
    path: String,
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
