use std::{path::PathBuf, time::Duration};

use anyhow::{Context, anyhow, bail};
use daybit_shared::wire::{Problem, Token, TokenRequest, UserId};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde::{Serialize, de::DeserializeOwned};
use url::Url;

use crate::secrets::API_KEY;

const TRIES: u32 = 4;

#[derive(clap::Args)]
pub(super) struct Connect {
    /// The server that the other commands talk to
    #[arg(
        long,
        global = true,
        env = "DAYBIT_URL",
        default_value = "http://127.0.0.1:3000"
    )]
    url: Url,
    /// Holds the generated keys, and by default Redis's data and the SQLite database
    #[arg(
        long,
        global = true,
        env = "DAYBIT_DATA_DIR",
        default_value = "daybit-data",
        value_name = "DIR"
    )]
    pub(super) data_dir: PathBuf,
}

pub(super) struct Client {
    http: reqwest::Client,
    url: Url,
    key: String,
}

impl Connect {
    pub(super) fn client(&self) -> anyhow::Result<Client> {
        let http = reqwest::Client::builder()
            .connect_timeout(Duration::from_secs(10))
            .timeout(Duration::from_secs(3600));
        Ok(Client {
            http: http.build()?,
            url: self.url.clone(),
            key: API_KEY.read(&self.data_dir)?,
        })
    }
}

impl Client {
    pub(super) fn url(&self, path: &[&str]) -> anyhow::Result<Url> {
        let mut url = self.url.clone();
        url.path_segments_mut()
            .map_err(|()| anyhow!("--url must start with http:// or https://"))?
            .pop_if_empty()
            .extend(path);
        Ok(url)
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, route: &str) -> anyhow::Result<T> {
        self.send(self.http.get(self.url(&["v1", route])?)).await
    }

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<T> {
        self.send(self.http.post(self.url(&["v1", route])?).json(body))
            .await
    }

    pub(super) async fn page<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        after: &str,
    ) -> anyhow::Result<T> {
        self.send(
            self.http
                .request(method, self.url(&["v1", route])?)
                .query(&[("after", after)]),
        )
        .await
    }

    pub(super) async fn user<T: DeserializeOwned>(&self, user: &UserId) -> anyhow::Result<T> {
        self.send(self.http.get(self.url(&["v1", "users", user])?))
            .await
    }

    pub(super) async fn token(
        &self,
        user: &UserId,
        expires_in: Option<u32>,
    ) -> anyhow::Result<Token> {
        self.send(
            self.http
                .post(self.url(&["v1", "users", user, "tokens"])?)
                .json(&TokenRequest { expires_in }),
        )
        .await
    }

    /// Every call that a command makes is safe to repeat, so a 503 is waited out for a few seconds.
    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> anyhow::Result<T> {
        let mut tries = 0;
        loop {
            let attempt = request
                .try_clone()
                .context("the request cannot be built")?
                .bearer_auth(&self.key)
                .send()
                .await;
            let unreachable = || {
                format!(
                    "cannot reach daybit at {}; start `daybit serve`, or pass --url",
                    self.url
                )
            };
            let response = attempt
                .map_err(reqwest::Error::without_url)
                .with_context(unreachable)?;
            let (status, not_daybit) = (response.status(), || {
                format!("{} does not answer as daybit does", self.url)
            });
            tries += 1;
            if status.is_success() {
                return response.json().await.with_context(not_daybit);
            } else if status == StatusCode::UNAUTHORIZED {
                bail!("the server refused the API key; set DAYBIT_API_KEY, or pass its --data-dir");
            } else if status != StatusCode::SERVICE_UNAVAILABLE || tries == TRIES {
                let problem: Problem = response
                    .json()
                    .await
                    .with_context(|| format!("{} ({status})", not_daybit()))?;
                bail!("{} ({})", problem.detail, problem.code);
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

/// On standard error, and only if that is a terminal. With no length, it counts.
pub(super) fn progress(doing: &'static str, length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{msg} {wide_bar} {percent}% ({eta} left)",
        ),
        None => (ProgressBar::no_length(), "{spinner} {msg}: {human_pos}"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are well formed");
    bar.with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear)
}
