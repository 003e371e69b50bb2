//! Sends one signed request to an endpoint.

use std::{error::Error, time::Duration};

use daybit_shared::EventType;
use reqwest::{Client, header::CONTENT_TYPE, redirect::Policy};
use serde::Serialize;
use standardwebhooks::{HEADER_WEBHOOK_ID, HEADER_WEBHOOK_SIGNATURE, HEADER_WEBHOOK_TIMESTAMP};
use url::Url;

use super::failure::{Cause, Failure};
use crate::config;
use crate::support::outgoing::http_client;
use crate::support::real_time::RealTime;

pub(super) struct Endpoint {
    pub(super) name: String,
    pub(super) label: String,
    pub(super) kinds: Vec<EventType>,
    url: Url,
    signers: Vec<standardwebhooks::Webhook>,
    client: Client,
}

impl Endpoint {
    pub(super) fn new(
        webhook: &config::Webhook,
        delivery: &config::Delivery,
    ) -> anyhow::Result<Self> {
        let timeout = Duration::from_secs(delivery.timeout_seconds.into());
        let client = http_client(&webhook.url)
            .timeout(timeout)
            .connect_timeout(timeout / 2)
            .redirect(Policy::none())
            .build()?;
        let signers = webhook
            .secrets()
            .map(|secret| standardwebhooks::Webhook::new(secret));
        Ok(Self {
            name: webhook.name(),
            label: webhook.label(),
            kinds: webhook.kinds(),
            url: webhook.url.clone(),
            signers: signers.collect::<Result<_, _>>()?,
            client,
        })
    }

    pub(super) async fn send(&self, id: &str, event: &impl Serialize) -> Result<(), Failure> {
        let body = serde_json::to_string(event).expect("an event has only text keys");
        let timestamp = RealTime::now().timestamp().seconds();
        let signatures: Vec<_> = self
            .signers
            .iter()
            .map(|signer| signer.sign(id, timestamp, body.as_bytes()))
            .map(|signature| signature.expect("a String is UTF-8"))
            .collect();
        let request = self
            .client
            .post(self.url.clone())
            .header(CONTENT_TYPE, "application/json")
            .header(HEADER_WEBHOOK_ID, id)
            .header(HEADER_WEBHOOK_TIMESTAMP, timestamp)
            .header(HEADER_WEBHOOK_SIGNATURE, signatures.join(" "))
            .body(body);
        match request.send().await {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(Failure::answered(response.status(), response.headers())),
            Err(error) => Err(Failure {
                cause: Cause::of_error(&error),
                error: root_cause(error),
                retry_after: None,
            }),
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
