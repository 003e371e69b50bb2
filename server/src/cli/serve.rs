use std::future::pending;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::{num::NonZeroU32, sync::Arc, time::Duration};

use anyhow::{Context, ensure};
use clap::builder::BoolishValueParser;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::TcpSocket;
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use super::late_stores::{open_stores, patiently, wait_for_sql};
use super::reload::{Reload, catch_hangups};
use super::stop::catch_stop_signals;
use crate::http::{self, PublicUrl, Tokens, Web};
use crate::store::redis::{ChildRedis, Target};
use crate::store::sql::{DatabaseUrl, Sql};
use crate::store::{OnMismatch, StoreOptions, Stores};
use crate::{app::App, clock::Clock, config::Config, data_dir::DataDir, zones::Zones};

const LISTEN_BACKLOG: u32 = 4096;
const TIME_TO_TIDY_UP: Duration = Duration::from_secs(2);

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
    /// redis://, rediss://, unix://, redis+cluster://HOST:PORT,HOST:PORT or
    /// redis+sentinel://HOST:PORT,HOST:PORT/NAME [default: a Redis of its own]
    #[arg(
        long,
        env = "DAYBIT_REDIS_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    redis_url: Option<String>,
    /// Acknowledge a write only once this many replicas have it
    #[arg(
        long,
        env = "DAYBIT_REDIS_REPLICAS",
        default_value_t = 0,
        value_name = "N"
    )]
    redis_replicas: u32,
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
    /// Fill an empty Redis from the database before serving. It leaves a whole one as it is
    #[arg(long, env = "DAYBIT_REBUILD_REDIS", value_parser = BoolishValueParser::new())]
    rebuild_redis: bool,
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

/// Where requests come in, and who may make them.
struct Door {
    socket: TcpSocket,
    url: PublicUrl,
    tokens: Tokens,
}

struct Started {
    app: Arc<App>,
    /// The stores, if SQL is still down.
    waiting_for_sql: Option<Stores>,
}

impl Serve {
    pub(super) async fn run(self, data_dir: &Path) -> anyhow::Result<()> {
        self.check_flags()?;
        self.start_logging()?;
        let hangups = catch_hangups()?;
        let stop = catch_stop_signals()?;
        let config = match &self.config {
            Some(file) => Config::load(file)?,
            None => Config::default(),
        };
        let zones = Zones::load(self.zoneinfo.as_deref())?;
        let data_dir = DataDir::open(data_dir)?;
        let tokens = Tokens::load(&config, &data_dir.path)?;

        // Before the stores start, so that a port in use is reported at once.
        let socket = self.bind().await.with_context(|| {
            format!("cannot listen on {}; choose another --listen", self.listen)
        })?;
        let url = match &self.public_url {
            Some(url) => url.clone(),
            None => PublicUrl::listening_on(socket.local_addr()?)?,
        };

        let database_url = match &self.database_url {
            Some(url) => DatabaseUrl::parse(url)?,
            None => DatabaseUrl::parse(&Sql::default_url(&data_dir.path)?)?,
        };
        // The child stops when it is dropped, so it has to outlive all that follows.
        let child_redis;
        let redis = match &self.redis_url {
            Some(url) => Target::parse(url).context("--redis-url")?,
            None => {
                child_redis = ChildRedis::start(&data_dir.path).await?;
                child_redis.target.clone()
            }
        };
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            zone_rules = zones.version,
            "starting"
        );
        let redis_prefix = config.redis_prefix.clone();
        let examined = patiently(async || redis.examined(&redis_prefix).await);
        let Some(redis) = stop.run_until_cancelled(examined).await.transpose()? else {
            return Ok(());
        };
        let options = StoreOptions {
            redis: &redis,
            redis_prefix: &redis_prefix,
            redis_replicas: NonZeroU32::new(self.redis_replicas),
            database_url: &database_url,
            default_clock: zones.default_clock(&config.zone, config.day_start),
            on_mismatch: self.on_mismatch(),
        };
        let starting = self.start(config, zones, &options);
        let Some(started) = stop.run_until_cancelled(starting).await.transpose()? else {
            return Ok(());
        };
        let door = Door {
            socket,
            url,
            tokens,
        };
        let reload = Reload {
            hangups: hangups.into(),
            file: self.config.clone(),
            rules: started.app.rules.clone(),
        };
        started.serve(door, reload, &options, stop).await
    }

    /// All that check-ins need. Like a job, it can be cut off anywhere.
    async fn start(
        &self,
        config: Config,
        zones: Zones,
        options: &StoreOptions<'_>,
    ) -> anyhow::Result<Started> {
        let opened = patiently(async || open_stores(options).await).await?;
        let stores = opened.stores;
        let clock = self.clock(zones, &config, &stores.sql);
        let app = Arc::new(App::new(config, clock, stores.clone(), opened.dice_key)?);
        match &opened.rules_meanwhile {
            Some(rules) => {
                app.rules.start_from_copy(rules)?;
                app.compare_stores().await;
            }
            None => app.finish_start().await?,
        }
        Ok(Started {
            app,
            waiting_for_sql: opened.rules_meanwhile.map(|_| stores),
        })
    }

    fn check_flags(&self) -> anyhow::Result<()> {
        ensure!(
            !(self.rebuild_redis && self.accept_mismatch),
            "--rebuild-redis takes the database's word, and --accept-mismatch takes both stores \
             as they are; pass one of them"
        );
        ensure!(
            self.redis_replicas == 0 || self.redis_url.is_some(),
            "--redis-replicas needs --redis-url: daybit's own Redis has no replica"
        );
        Ok(())
    }

    fn on_mismatch(&self) -> OnMismatch {
        if self.accept_mismatch {
            OnMismatch::Join
        } else if self.rebuild_redis {
            OnMismatch::RebuildRedis
        } else {
            OnMismatch::Refuse
        }
    }

    fn clock(&self, zones: Zones, config: &Config, sql: &Arc<Sql>) -> Clock {
        if self.test_clock {
            return Clock::for_tests(zones);
        }
        let patience = Duration::from_mins(config.archive.believe_leap_after_minutes.into());
        Clock::real(zones, sql.clone(), patience)
    }

    async fn bind(&self) -> anyhow::Result<TcpSocket> {
        // The usual soft limit of 1,024 files is far below `limits.connections`.
        let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE)?;
        if let Err(error) = setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let mut addresses = tokio::net::lookup_host(&self.listen).await?;
        let address = addresses.next().context("it names no address")?;
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()?
        } else {
            TcpSocket::new_v6()?
        };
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

impl Started {
    /// Serves and runs the jobs until it is stopped, and then tidies up.
    async fn serve(
        self,
        door: Door,
        reload: Reload,
        options: &StoreOptions<'_>,
        stop: CancellationToken,
    ) -> anyhow::Result<()> {
        let app = self.app;
        let mut jobs = app.supervise();
        door.tokens.start_job(&mut jobs);
        let rest_of_start = async {
            if let Some(stores) = &self.waiting_for_sql {
                wait_for_sql(&app, stores, options).await?;
            }
            app.start_other_jobs(&mut jobs);
            jobs.start(reload);
            pending::<anyhow::Result<()>>().await
        };
        tokio::select! {
            served = serve_until_stopped(app.clone(), door, stop) => served?,
            refused = rest_of_start => refused?,
        }

        jobs.stop().await;
        let tidied = tokio::time::timeout(TIME_TO_TIDY_UP, app.tidy_up()).await;
        if !matches!(tidied, Ok(Ok(()))) {
            tracing::info!("the rest of the outbox will be drained after the next start");
        }
        Ok(())
    }
}

async fn serve_until_stopped(
    app: Arc<App>,
    door: Door,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let Door {
        socket,
        url,
        tokens,
    } = door;
    let web = Web::new(app, url.clone(), tokens)?;
    if !http::has_bundle() {
        tracing::warn!(
            "built without the wasm32-unknown-unknown target, so the calendar is plain forms"
        );
    }
    let stopped = async {
        stop.cancelled().await;
        tracing::info!("finishing the requests in flight");
    };
    let listener = socket.listen(LISTEN_BACKLOG)?;
    tracing::info!(address = %listener.local_addr()?, "listening");
    println!("daybit is ready at {}", url.absolute("/"));
    http::serve(web, listener, stopped).await;
    Ok(())
}
