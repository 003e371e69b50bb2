use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::{Router, routing::post};
use serde_json::Value;
use tokio::net::TcpListener;

use super::{free_port, until};

const SECRET: &str = "whsec_dGhlIHdlYmhvb2sgc2VjcmV0IG9mIHRoZSB0ZXN0cw==";

/// A webhook endpoint. It is down until it is told to listen.
#[derive(Clone)]
pub(crate) struct Receiver {
    port: u16,
    accepted: Arc<Mutex<Vec<Value>>>,
}

impl Receiver {
    pub(crate) fn new() -> Self {
        Self {
            port: free_port(),
            accepted: Arc::default(),
        }
    }

    /// Its table in the configuration.
    pub(crate) fn config(&self) -> String {
        let url = format!("http://127.0.0.1:{}/hook?key=private", self.port);
        format!("[[webhooks]]\nurl = '{url}'\nsecret = '{SECRET}'\n")
    }

    pub(crate) async fn listen(&self) {
        self.listen_with(|_| std::future::ready(true)).await;
    }

    /// `accepts` sees each event whose signature the published library has verified.
    pub(crate) async fn listen_with<F: Future<Output = bool> + Send>(
        &self,
        accepts: impl Fn(&Value) -> F + Clone + Send + Sync + 'static,
    ) {
        let accepted = self.accepted.clone();
        let hook = async move |headers: HeaderMap, body: String| {
            let verifier = standardwebhooks::Webhook::new(SECRET).unwrap();
            verifier.verify(body.as_bytes(), &headers).unwrap();
            let event: Value = serde_json::from_str(&body).unwrap();
            assert_eq!(event["id"], headers["webhook-id"].to_str().unwrap());

            if !accepts(&event).await {
                return StatusCode::INTERNAL_SERVER_ERROR;
            }
            accepted.lock().unwrap().push(event);
            StatusCode::NO_CONTENT
        };

        let router = Router::new().route("/hook", post(hook));
        let listener = TcpListener::bind(("127.0.0.1", self.port)).await.unwrap();
        tokio::spawn(axum::serve(listener, router).into_future());
    }

    /// Every accepted event, once there are at least so many.
    pub(crate) async fn events(&self, count: usize) -> Vec<Value> {
        until("the webhooks arrive", async || {
            self.accepted.lock().unwrap().len() >= count
        })
        .await;
        self.accepted.lock().unwrap().clone()
    }
}
