//! Puts the sample into empty stores.

use std::{fs, sync::Arc};

use super::answers::Answers;
use super::{conversion, files};
use crate::harness::{Database, Daybit, Receiver, RedisServer, Setup};

/// Where the test clock stood while the answers were recorded.
pub(crate) const CLOCK: &str = "2026-08-07T12:00:00Z";

/// SQL keeps the webhooks' progress under this name, so the receiver's port is free to differ.
const ENDPOINT: &str = "payouts";

/// The configuration that goes with the sample, with its webhooks sent to `receiver`.
pub(crate) fn config(receiver: &Receiver) -> String {
    let rules = files::common("daybit.toml");
    let endpoint = receiver.config();
    format!("{rules}\n{endpoint}name = '{ENDPOINT}'\n")
}

/// Both stores must be empty, and no server may be running on them.
pub(crate) async fn load(redis: &RedisServer, database: &Database) {
    // The harness leaves it to a server to make SQLite's file.
    if let Some(path) = database.url().strip_prefix("sqlite:") {
        fs::write(path, "").unwrap();
    }
    database.run(&files::of(database, "database.sql")).await;

    let mut commands = redis::pipe();
    for line in files::of(database, "redis.txt").lines() {
        commands.add_command(parse_command(line));
    }
    commands.exec(&mut redis.connection()).unwrap();
}

fn parse_command(line: &str) -> redis::Cmd {
    let mut command = redis::Cmd::new();
    for word in line.split(' ') {
        match word.strip_prefix("0x") {
            Some(digits) => command.arg(parse_hex(digits)),
            None => command.arg(word),
        };
    }
    command
}

fn parse_hex(digits: &str) -> Vec<u8> {
    (0..digits.len())
        .step_by(2)
        .map(|start| u8::from_str_radix(&digits[start..start + 2], 16).unwrap())
        .collect()
}

/// Stores of their own that hold the sample, on the kind of database that this run is for.
pub(crate) struct Sample {
    pub(crate) redis: RedisServer,
    pub(crate) database: Arc<Database>,
    /// It is down until a test tells it to listen.
    pub(crate) receiver: Receiver,
    pub(crate) answers: Answers,
}

impl Sample {
    pub(crate) async fn load() -> Self {
        Self::load_into(Database::start().await).await
    }

    pub(crate) async fn load_into(database: Database) -> Self {
        let redis = RedisServer::start(&[]).await;
        let database = Arc::new(database);
        load(&redis, &database).await;
        Self {
            answers: Answers::on(&database),
            receiver: Receiver::new(),
            redis,
            database,
        }
    }

    pub(crate) fn setup(&self) -> Setup {
        self.setup_with(&config(&self.receiver))
    }

    pub(crate) fn setup_without_webhooks(&self) -> Setup {
        self.setup_with(&files::common("daybit.toml"))
    }

    fn setup_with(&self, config: &str) -> Setup {
        Setup::bare(config)
            .on_database(&self.database)
            .with("REDIS_URL", &self.redis.url())
    }

    /// A server at the moment of the answers: its clock is set, the outbox has drained, and the
    /// upgrade is done.
    pub(crate) async fn serve(&self) -> Daybit {
        let daybit = self.setup().start().await;
        daybit.at(CLOCK).await;
        conversion::finished(&daybit).await;
        daybit
    }
}
