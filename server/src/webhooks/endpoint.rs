//! One signed request to a receiver.

use std::{error::Error, time::Duration};

use daybit_shared::{ChangeKind, wire::Event};
use reqwest::{Client, header::CONTENT_TYPE, redirect::Policy};
use standardwebhooks::{HEADER_WEBHOOK_ID, HEADER_WEBHOOK_SIGNATURE, HEADER_WEBHOOK_TIMESTAMP};
use url::Url;

use crate::{clock::RealTime, config};

pub(super) struct Endpoint {
    pub(super) name: String,
    pub(super) kinds: Vec<ChangeKind>,
    url: Url,
    signer: standardwebhooks::Webhook,
    client: Client,
}

pub(super) enum Failure {
    /// No connection was made.
    Unreachable(String),
    Refused(String),
}

impl Endpoint {
    pub(super) fn new(
        webhook: &config::Webhook,
        delivery: &config::Delivery,
    ) -> anyhow::Result<Self> {
        let timeout = Duration::from_secs(delivery.timeout_seconds.into());
        let client = Client::builder()
            .timeout(timeout)
            .connect_timeout(timeout / 2)
            .redirect(Policy::none())
            .user_agent(concat!("daybit/", env!("CARGO_PKG_VERSION")))
            .build()?;
        Ok(Self {
            name: webhook.name(),
            kinds: webhook
                .types
                .clone()
                .unwrap_or_else(|| ChangeKind::ALL.into()),
            url: webhook.url.clone(),
            signer: standardwebhooks::Webhook::new(&webhook.secret)?,
            client,
        })
    }

    pub(super) async fn send(&self, event: &Event) -> Result<(), Failure> {
        let body = serde_json::to_string(event).expect("an event has only text keys");
        let timestamp = RealTime::now().timestamp().seconds();
        let signature = self
            .signer
            .sign(&event.id, timestamp, body.as_bytes())
            .expect("a String is UTF-8");
        let request = self
            .client
            .post(self.url.clone())
            .header(CONTENT_TYPE, "application/json")
            .header(HEADER_WEBHOOK_ID, &event.id)
            .header(HEADER_WEBHOOK_TIMESTAMP, timestamp)
            .header(HEADER_WEBHOOK_SIGNATURE, signature)
            .body(body);
        match request.send().await {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(Failure::Refused(format!(
                "it answered {}",
                response.status()
            ))),
            Err(error) if error.is_connect() => Err(Failure::Unreachable(root_cause(error))),
            Err(error) => Err(Failure::Refused(root_cause(error))),
        }
    }
}

fn root_cause(error: reqwest::Error) -> String {
    // The URL may hold a secret.
    let error = error.without_url();
    let mut cause: &dyn Error = &error;
    while let Some(deeper) = cause.source() {
        cause = deeper;
    }
    cause.to_string()
}
