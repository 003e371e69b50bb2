//! `daybit health`: a probe for containers, which then need no HTTP client of their own.

use std::time::Duration;

use anyhow::{Context, bail};
use daybit_shared::wire::Problem;
use serde::Deserialize;
use url::Url;

use crate::support::outgoing::http_client;

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct Health {
    /// The address that `serve` listens on. It is asked in place of --url
    #[arg(long, env = "DAYBIT_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,
}

#[derive(Deserialize)]
struct Ready {
    status: String,
}

impl Health {
    pub(super) async fn run(self, url: &Url) -> anyhow::Result<()> {
        let server = match &self.listen {
            Some(address) => format!("http://{address}"),
            None => url.as_str().trim_end_matches('/').into(),
        };
        let probe: Url = format!("{server}/readyz").parse().context("--listen")?;
        let client = http_client(&probe).timeout(TIMEOUT).build()?;
        let response = client.get(probe).send().await;
        let response = response
            .map_err(reqwest::Error::without_url)
            .with_context(|| format!("cannot reach daybit at {server}"))?;

        let not_daybit = || format!("{server} does not answer as daybit does");
        if !response.status().is_success() {
            let problem: Problem = response.json().await.with_context(not_daybit)?;
            bail!("not ready: {}", problem.detail);
        }
        let ready: Ready = response.json().await.with_context(not_daybit)?;
        println!("{}", ready.status);
        Ok(())
    }
}
