//! The HTTP client with which commands call a running server's API.

use std::io::{BufReader, Read, Seek, Write};
use std::{fs::File, path::PathBuf, time::Duration};

use anyhow::{Context, anyhow, bail};
use daybit_shared::wire::{
    InstallationPage, InstallationPart, Problem, Token, TokenRequest, UserId,
};
use daybit_shared::{Rules, TrackId};
use reqwest::{Method, RequestBuilder, Response, StatusCode};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use url::Url;

use crate::support::outgoing::http_client;
use crate::support::secrets::API_KEY;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3600);
const MOST_TRIES: u32 = 4;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct Connect {
    /// The server that the other commands talk to
    #[arg(
        long,
        global = true,
        env = "DAYBIT_URL",
        default_value = "http://127.0.0.1:3000"
    )]
    pub(super) url: Url,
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
        let http = http_client(&self.url)
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(ANSWER_TIMEOUT)
            .build()?;
        Ok(Client {
            http,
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

    /// `route` is a fixed path under `/v1`, such as `catalog/versions`.
    fn route_url(&self, route: &str) -> anyhow::Result<Url> {
        self.url(&Vec::from_iter(["v1"].into_iter().chain(route.split('/'))))
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, route: &str) -> anyhow::Result<T> {
        let url = self.route_url(route)?;
        self.send(self.http.get(url)).await
    }

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<T> {
        let url = self.route_url(route)?;
        self.send(self.http.post(url).json(body)).await
    }

    pub(super) async fn put(&self, route: &[&str], body: &impl Serialize) -> anyhow::Result<()> {
        let url = self.url(&[&["v1"], route].concat())?;
        self.succeed(self.http.put(url).json(body)).await?;
        Ok(())
    }

    /// Fetches one page. If `after` is `None`, that is the first page.
    pub(super) async fn page<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        after: Option<&str>,
    ) -> anyhow::Result<T> {
        let url = self.route_url(route)?;
        let query = [("after", after.unwrap_or_default())];
        self.send(self.http.request(method, url).query(&query))
            .await
    }

    /// Downloads a page of any size to a temporary file. A download that is cut off is retried.
    pub(super) async fn download_page(
        &self,
        route: &str,
        query: &[(&str, &str)],
    ) -> anyhow::Result<impl Read + use<>> {
        let url = self.route_url(route)?;
        let mut tries = 0;
        loop {
            let response = self
                .succeed(self.http.get(url.clone()).query(&query))
                .await?;
            tries += 1;
            match download(response).await {
                Err(_) if tries < MOST_TRIES => tokio::time::sleep(PAUSE_BETWEEN_TRIES).await,
                file => return Ok(BufReader::new(file?)),
            }
        }
    }

    pub(super) async fn installation_page(
        &self,
        part: InstallationPart,
        after: &str,
    ) -> anyhow::Result<InstallationPage> {
        let request = self.http.get(self.route_url("export/installation")?);
        self.send(request.query(&[("part", part)]).query(&[("after", after)]))
            .await
    }

    /// Posts to a route that answers with no body.
    pub(super) async fn submit(
        &self,
        route: &str,
        query: &[(&str, bool)],
        body: &impl Serialize,
    ) -> anyhow::Result<()> {
        let url = self.route_url(route)?;
        self.succeed(self.http.post(url).query(query).json(body))
            .await?;
        Ok(())
    }

    pub(super) async fn rules(&self, track: TrackId) -> anyhow::Result<Rules> {
        let request = self.http.get(self.route_url("rules")?);
        let rules = self.send(request.query(&[("track", track)])).await?;
        Ok(Rules { track, ..rules })
    }

    pub(super) async fn user<T: DeserializeOwned>(&self, user: &UserId) -> anyhow::Result<T> {
        let url = self.url(&["v1", "users", user])?;
        self.send(self.http.get(url)).await
    }

    /// The offer's id is the idempotency key, so the user buys it once however often this is called.
    pub(super) async fn buy_once(&self, user: &UserId, offer: &str) -> anyhow::Result<()> {
        let purchase = json!({ "offer": offer });
        self.write_once(user, "purchases", &TrackId::DEFAULT, offer, &purchase)
            .await
    }

    /// Posts to a route under the user that takes an idempotency key.
    pub(super) async fn write_once(
        &self,
        user: &UserId,
        route: &str,
        track: &str,
        key: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<()> {
        let url = self.url(&["v1", "users", user, route])?;
        let request = self.http.post(url).query(&[("track", track)]);
        self.succeed(request.header("idempotency-key", key).json(body))
            .await?;
        Ok(())
    }

    pub(super) async fn token(
        &self,
        user: &UserId,
        expires_in: Option<u32>,
    ) -> anyhow::Result<Token> {
        let url = self.url(&["v1", "users", user, "tokens"])?;
        let body = TokenRequest { expires_in };
        self.send(self.http.post(url).json(&body)).await
    }

    async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> anyhow::Result<T> {
        let response = self.succeed(request).await?;
        response.json().await.with_context(|| self.not_daybit())
    }

    async fn succeed(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        self.unless_problem(self.with_retries(request).await?).await
    }

    /// Retries a 503 for a few seconds. Every call that a command makes is safe to repeat.
    async fn with_retries(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        let mut tries = 0;
        loop {
            let attempt = request.try_clone().context("the request cannot be built")?;
            let response = self.send_once(attempt).await?;
            tries += 1;
            if response.status() != StatusCode::SERVICE_UNAVAILABLE || tries == MOST_TRIES {
                return Ok(response);
            }
            tokio::time::sleep(PAUSE_BETWEEN_TRIES).await;
        }
    }

    async fn send_once(&self, request: RequestBuilder) -> anyhow::Result<Response> {
        let url = &self.url;
        let sent = request.bearer_auth(&self.key).send().await;
        sent.map_err(reqwest::Error::without_url).with_context(|| {
            format!("cannot reach daybit at {url}; start `daybit serve`, or pass --url")
        })
    }

    pub(super) fn not_daybit(&self) -> String {
        format!("{} does not answer as daybit does", self.url)
    }

    async fn unless_problem(&self, response: Response) -> anyhow::Result<Response> {
        let status = response.status();

        if status.is_success() {
            return Ok(response);
        }
        if status == StatusCode::UNAUTHORIZED {
            bail!("the server refused the API key; set DAYBIT_API_KEY, or pass its --data-dir");
        }
        let problem: Problem = response
            .json()
            .await
            .with_context(|| format!("{} ({status})", self.not_daybit()))?;
        bail!("{} ({})", problem.detail, problem.code)
    }
}

async fn download(mut response: Response) -> anyhow::Result<File> {
    let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
    while let Some(chunk) = response
        .chunk()
        .await
        .context("the server's answer was cut off")?
    {
        file.write_all(&chunk)
            .context("cannot write to a temporary file")?;
    }
    file.rewind()?;
    Ok(file)
}
