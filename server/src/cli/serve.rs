use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::TcpSocket;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use crate::http::{self, PublicUrl, Tokens, Web};
use crate::secrets::{API_KEY, TOKEN_SECRET};
use crate::service::{Service, Stores};
use crate::store::redis::{ChildRedis, Target};
use crate::{
    clock::Clock, config::Config, data_dir::DataDir, jobs::Jobs, store::sql::Sql, zones::Zones,
};

#[derive(clap::Args)]
pub(super) struct Serve {
    /// The address to listen on
    #[arg(
        long,
        env = "DAYBIT_LISTEN",
        default_value = "127.0.0.1:3000",
        value_name = "HOST:PORT"
    )]
    listen: String,
    /// Where users reach the site. It may have a path [default: the listening address]
    #[arg(long, env = "DAYBIT_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The rules and limits, as TOML
    #[arg(long, env = "DAYBIT_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// redis://, rediss://, unix:// or redis+cluster://HOST:PORT,HOST:PORT [default: a Redis of its own]
    #[arg(
        long,
        env = "DAYBIT_REDIS_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    redis_url: Option<String>,
    /// sqlite: or postgres: [default: SQLite in the data folder]
    #[arg(
        long,
        env = "DAYBIT_DATABASE_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    database_url: Option<String>,
    /// A folder of compiled zone files that is newer than the built-in rules
    #[arg(long, env = "DAYBIT_ZONEINFO", value_name = "DIR")]
    zoneinfo: Option<PathBuf>,
    /// Let the API key set the time, with PUT /v1/test-clock
    #[arg(long, env = "DAYBIT_TEST_CLOCK", value_parser = BoolishValueParser::new())]
    test_clock: bool,
    /// Start although Redis and the database do not belong together, and join them
    #[arg(long, env = "DAYBIT_ACCEPT_MISMATCH", value_parser = BoolishValueParser::new())]
    accept_mismatch: bool,
    /// Log one JSON object per line
    #[arg(long, env = "DAYBIT_LOG_JSON", value_parser = BoolishValueParser::new())]
    log_json: bool,
    /// What to log. `info,daybit=debug` adds a line for every request
    #[arg(
        long,
        env = "DAYBIT_LOG",
        default_value = "info,sqlx=error,redis=off",
        value_name = "FILTER"
    )]
    log: String,
}

impl Serve {
    pub(super) async fn run(self, data_dir: &Path) -> anyhow::Result<()> {
        self.start_logging()?;
        let config = self
            .config
            .as_deref()
            .map(Config::load)
            .transpose()?
            .unwrap_or_default();
        let zones = Zones::load(self.zoneinfo.as_deref())?;
        let data_dir = DataDir::open(data_dir)?;
        let tokens = Tokens::new(
            API_KEY.accepted(&data_dir.path)?,
            &TOKEN_SECRET.accepted(&data_dir.path)?,
        )?;
        let socket = self.bind().await.with_context(|| {
            format!("cannot listen on {}; choose another --listen", self.listen)
        })?;
        let url = self
            .public_url
            .map_or_else(|| PublicUrl::listening_on(socket.local_addr()?), Ok)?;

        let (redis, _child) = match &self.redis_url {
            Some(url) => (Target::parse(url).context("--redis-url")?, None),
            None => ChildRedis::start(&data_dir.path)
                .await
                .map(|child| (child.target.clone(), Some(child)))?,
        };
        let database_url = self
            .database_url
            .map_or_else(|| Sql::default_url(&data_dir.path), Ok)?;
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            zone_rules = zones.version,
            "starting"
        );
        let stores = Stores {
            redis,
            database_url,
            accept_mismatch: self.accept_mismatch,
        };
        let service =
            Arc::new(Service::start(config, Clock::new(self.test_clock), zones, stores).await?);
        let (jobs, web) = (
            Jobs::start(&service)?,
            Web::new(service, url.clone(), tokens)?,
        );

        if !http::has_bundle() {
            tracing::warn!(
                "built without the wasm32-unknown-unknown target, so the calendar is plain forms"
            );
        }
        let (mut terminate, mut interrupt) = (
            signal(SignalKind::terminate())?,
            signal(SignalKind::interrupt())?,
        );
        let listener = socket.listen(4096)?;
        tracing::info!(address = %listener.local_addr()?, "listening");
        println!("daybit is ready at {}", url.absolute("/"));
        http::serve(web, listener, async {
            tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
            tracing::info!("finishing the requests in flight");
        })
        .await;
        jobs.stop().await;
        Ok(())
    }

    /// Binds before the stores start, so that a port in use is reported at once.
    async fn bind(&self) -> anyhow::Result<TcpSocket> {
        // The usual soft limit of 1,024 files is far below `limits.connections`.
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        if let Err(error) = setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let address = tokio::net::lookup_host(&self.listen)
            .await?
            .next()
            .context("it names no address")?;
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        Ok(socket)
    }

    fn start_logging(&self) -> anyhow::Result<()> {
        let filter = EnvFilter::try_new(&self.log).context("--log")?;
        let logs = tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(std::io::stderr)
            .with_target(false);
        if self.log_json {
            logs.json().flatten_event(true).init()
        } else {
            logs.with_ansi(std::io::stderr().is_terminal()).init()
        }
        Ok(())
    }
}
