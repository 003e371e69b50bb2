//! `daybit serve`: opens the stores, starts the jobs, and serves HTTP until it is stopped.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::TcpSocket;
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use super::reload::{Reload, catch_hangups};
use super::stop::catch_stop_signals;
use super::stores::{StoreOptions, retry_until_up};
use crate::app::App;
use crate::bitmaps::Target;
use crate::clock::Clock;
use crate::config::Config;
use crate::db::{DatabaseUrl, Sql};
use crate::http::{self, PublicUrl, Tokens, Web};
use crate::support::data_dir::DataDir;
use crate::zones::Zones;

const LISTEN_BACKLOG: u32 = 4096;
/// This is long enough to rebuild the Redis of a small installation. A larger one is read from SQL
/// until its rebuild is done.
const TIME_TO_REBUILD_REDIS: Duration = Duration::from_secs(3);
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
    /// sqlite: or postgres: [default: SQLite in the data folder]
    #[arg(
        long,
        env = "DAYBIT_DATABASE_URL",
        value_name = "URL",
        hide_env_values = true
    )]
    database_url: Option<String>,
    /// Where to keep the daily backups [default: `backups` in the data folder]
    #[arg(long, env = "DAYBIT_BACKUP_DIR", value_name = "DIR")]
    backup_dir: Option<PathBuf>,
    /// A folder of compiled zone files that is newer than the built-in rules
    #[arg(long, env = "DAYBIT_ZONEINFO", value_name = "DIR")]
    zoneinfo: Option<PathBuf>,
    /// Let the API key set the time, with PUT /v1/test-clock
    #[arg(long, env = "DAYBIT_TEST_CLOCK", value_parser = BoolishValueParser::new())]
    test_clock: bool,
    /// Start although Redis or the backups are another database's, and discard what Redis holds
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

/// What the HTTP server needs besides the app: its socket, its public URL, and the keys that check
/// credentials.
struct HttpSetup {
    socket: TcpSocket,
    url: PublicUrl,
    tokens: Tokens,
}

impl Serve {
    pub(super) async fn run(self, data_dir: &Path) -> anyhow::Result<()> {
        self.start_logging()?;
        let hangups = catch_hangups()?;
        let stop = catch_stop_signals()?;
        let config = match &self.config {
            Some(file) => Config::load(file)?,
            None => Config::default(),
        };
        // The zones are leaked, because every `Moment` refers to them for as long as the process
        // runs.
        let zones: &'static Zones = Box::leak(Zones::load(self.zoneinfo.as_deref())?.into());
        let data_dir = DataDir::open(data_dir)?;
        let tokens = Tokens::load(&config, &data_dir.path)?;

        // Bind before the stores start, so that a port in use is reported at once.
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
        let redis = self.redis_url.as_deref().map(Target::parse).transpose();
        let options = StoreOptions {
            data_dir: &data_dir.path,
            backup_dir: self.backup_dir.as_deref(),
            database_url,
            redis: redis.context("--redis-url")?,
            accepts_mismatch: self.accept_mismatch,
            config: &config,
            zones,
        };
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            zone_rules = zones.version,
            "starting"
        );
        // The child Redis stops when it is dropped, so it has to outlive everything below.
        let Some((stores, _child_redis)) =
            stop.run_until_cancelled(options.open()).await.transpose()?
        else {
            return Ok(());
        };
        let clock = self.clock(zones, &config, &stores.sql);
        let app = Arc::new(App::new(config, clock, stores)?);
        let finishing = retry_until_up(async || app.finish_start().await);
        if stop
            .run_until_cancelled(finishing)
            .await
            .transpose()?
            .is_none()
        {
            return Ok(());
        }
        let setup = HttpSetup {
            socket,
            url,
            tokens,
        };
        let reload = Reload {
            hangups: hangups.into(),
            file: self.config.clone(),
            rules: app.rules.clone(),
        };
        run_app(app, setup, reload, stop).await
    }

    fn clock(&self, zones: &'static Zones, config: &Config, sql: &Arc<Sql>) -> Clock {
        if self.test_clock {
            return Clock::for_tests(zones);
        }
        let time_to_confirm = Duration::from_mins(config.archive.believe_leap_after_minutes.into());
        Clock::real(zones, sql.clone(), time_to_confirm)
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

/// Serves HTTP and runs the jobs until `stop` is cancelled, and then cleans up.
async fn run_app(
    app: Arc<App>,
    setup: HttpSetup,
    reload: Reload,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let mut jobs = app.start_jobs();
    setup.tokens.start_job(&mut jobs);
    jobs.start(reload);
    app.replicator
        .wait_until_up_to_date(TIME_TO_REBUILD_REDIS)
        .await;
    serve_until_stopped(app.clone(), setup, stop).await?;

    jobs.stop().await;
    drop(tokio::time::timeout(TIME_TO_TIDY_UP, app.tidy_up()).await);
    Ok(())
}

async fn serve_until_stopped(
    app: Arc<App>,
    setup: HttpSetup,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let HttpSetup {
        socket,
        url,
        tokens,
    } = setup;
    let web = Web::new(app, url.clone(), tokens).await?;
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
