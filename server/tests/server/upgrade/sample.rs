//! Puts a sample into empty stores.

use std::sync::Arc;

use super::answers::Answers;
use super::changelog;
use super::files::Format;
use crate::harness::{Database, Daybit, Receiver, RedisServer, Setup};

/// Where the test clock stood while the answers were recorded.
pub(crate) const CLOCK: &str = "2026-08-07T12:00:00Z";

/// SQL keeps the webhooks' progress under this name, so the receiver's port is free to differ.
const ENDPOINT: &str = "payouts";

/// The configuration that goes with the sample, with its webhooks sent to `receiver`.
pub(crate) fn config(format: Format, receiver: &Receiver) -> String {
    let rules = changelog::config(format);
    let endpoint = receiver.config();
    format!("{rules}\n{endpoint}name = '{ENDPOINT}'\n")
}

pub(crate) async fn load_database(format: Format, database: &Database) {
    database
        .run(&format.file_for(database, "database.sql"))
        .await;
}

pub(crate) fn load_redis(format: Format, database: &Database, redis: &mut redis::Connection) {
    let mut commands = redis::pipe();
    for line in format.file_for(database, "redis.txt").lines() {
        commands.add_command(parse_command(line));
    }
    commands.exec(redis).unwrap();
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

/// Stores of their own that hold a sample, on the kind of database that this run is for.
pub(crate) struct Sample {
    pub(crate) format: Format,
    pub(crate) redis: RedisServer,
    pub(crate) database: Arc<Database>,
    /// It is down until a test tells it to listen.
    pub(crate) receiver: Receiver,
    pub(crate) answers: Answers,
}

impl Sample {
    pub(crate) async fn load(format: Format) -> Self {
        Self::load_into(format, Database::start().await).await
    }

    pub(crate) async fn load_into(format: Format, database: Database) -> Self {
        let redis = RedisServer::start(&[]).await;
        let database = Arc::new(database);
        load_database(format, &database).await;
        load_redis(format, &database, &mut redis.connection());
        Self {
            format,
            answers: Answers::on(format, &database),
            receiver: Receiver::new(),
            redis,
            database,
        }
    }

    pub(crate) fn setup(&self) -> Setup {
        self.setup_with(&config(self.format, &self.receiver))
    }

    pub(crate) fn setup_without_webhooks(&self) -> Setup {
        self.setup_with(&changelog::config(self.format))
    }

    fn setup_with(&self, config: &str) -> Setup {
        Setup::bare(config)
            .on_database(&self.database)
            .with("REDIS_URL", &self.redis.url())
    }

    pub(crate) async fn serve(&self) -> Daybit {
        let mut daybit = self.setup().spawn();
        settle(&mut daybit).await;
        daybit
    }
}

/// Brings a server that is starting to the moment of the answers.
pub(crate) async fn settle(daybit: &mut Daybit) {
    daybit.wait().await;
    daybit.at(CLOCK).await;
    daybit.notices_done().await;
    daybit.caught_up().await;
}
