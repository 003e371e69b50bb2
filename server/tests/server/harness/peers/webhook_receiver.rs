use std::future::ready;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, header::RETRY_AFTER};
use axum::{Router, routing::post};
use futures_util::FutureExt;
use serde_json::Value;
use tokio::net::TcpListener;

use crate::harness::{free_port, until};

const SECRET: &str = "whsec_dGhlIHdlYmhvb2sgc2VjcmV0IG9mIHRoZSB0ZXN0cw==";

/// A webhook endpoint. It is down until it is told to listen.
#[derive(Clone)]
pub(crate) struct Receiver {
    port: u16,
    accepted: Arc<Mutex<Vec<Value>>>,
    requests: Arc<AtomicUsize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Answer {
    status: StatusCode,
    retry_after: Option<&'static str>,
}

impl Answer {
    pub(crate) fn status(status: u16) -> Self {
        Self {
            status: StatusCode::from_u16(status).unwrap(),
            retry_after: None,
        }
    }

    pub(crate) fn retry_after(self, wait: &'static str) -> Self {
        Self {
            retry_after: Some(wait),
            ..self
        }
    }
}

impl Receiver {
    pub(crate) fn new() -> Self {
        Self::on_port(free_port())
    }

    pub(crate) fn on_port(port: u16) -> Self {
        Self {
            port,
            accepted: Arc::default(),
            requests: Arc::default(),
        }
    }

    /// Its table in the configuration.
    pub(crate) fn config(&self) -> String {
        let url = format!("http://127.0.0.1:{}/hook?key=private", self.port);
        format!("[[webhooks]]\nurl = '{url}'\nsecret = '{SECRET}'\n")
    }

    pub(crate) async fn listen(&self) {
        self.listen_with(|_| ready(true)).await;
    }

    /// `accepts` sees each event whose signature the published library has verified.
    pub(crate) async fn listen_with<F: Future<Output = bool> + Send + 'static>(
        &self,
        accepts: impl Fn(&Value) -> F + Clone + Send + Sync + 'static,
    ) {
        let status = |is_accepted| Answer::status(if is_accepted { 204 } else { 500 });
        self.answer_with(move |event| accepts(event).map(status))
            .await;
    }

    /// Gives every event the answer that the returned cell holds at the time.
    pub(crate) async fn answer_all(&self, first: Answer) -> Arc<Mutex<Answer>> {
        let cell = Arc::new(Mutex::new(first));
        let answer = cell.clone();
        self.answer_with(move |_| ready(*answer.lock().unwrap()))
            .await;
        cell
    }

    pub(crate) async fn answer_with<F: Future<Output = Answer> + Send>(
        &self,
        answer: impl Fn(&Value) -> F + Clone + Send + Sync + 'static,
    ) {
        let receiver = self.clone();
        let hook = async move |headers: HeaderMap, body: String| {
            let verifier = standardwebhooks::Webhook::new(SECRET).unwrap();
            verifier.verify(body.as_bytes(), &headers).unwrap();
            let event: Value = serde_json::from_str(&body).unwrap();
            assert_eq!(event["id"], headers["webhook-id"].to_str().unwrap());
            receiver.requests.fetch_add(1, Ordering::Relaxed);

            let Answer {
                status,
                retry_after,
            } = answer(&event).await;
            if status.is_success() {
                receiver.accepted.lock().unwrap().push(event);
            }
            (status, retry_after.map(|wait| [(RETRY_AFTER, wait)]), ())
        };

        let router = Router::new().route("/hook", post(hook));
        let listener = TcpListener::bind(("127.0.0.1", self.port)).await.unwrap();
        tokio::spawn(axum::serve(listener, router).into_future());
    }

    pub(crate) fn requests(&self) -> usize {
        self.requests.load(Ordering::Relaxed)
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
