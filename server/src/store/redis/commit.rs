//! The one way to write: `commit.lua` applies a change if the record is still the one that was read.

use std::sync::{Arc, LazyLock};

use daybit_shared::{Day, DaySet, Month};

use super::connection::{Connection, Script};
use super::{Redis, Shard, Stored, batcher::Work, keys::Keys};
use crate::store::error::{StoreError, StoreResult};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("commit.lua")));

pub(crate) struct Commit<'a> {
    pub(crate) user: &'a str,
    /// The version that the decision was based on.
    pub(crate) read: Option<u64>,
    /// `None` erases the record.
    pub(crate) record: Option<&'a Stored>,
    pub(crate) outbox_entry: Vec<u8>,
    pub(crate) steps: Vec<Step>,
}

pub(crate) enum Step {
    /// `SETBIT` in the user's month.
    Day(Day, bool),
    /// `SETBIT` of the user in the day's bitmap.
    Headcount(Day, bool),
    /// Replaces the month's bitmap, and ends any TTL.
    Month(Month, DaySet),
    Expire(Month, u32),
    /// Keeps a request's digest for 24 hours under an idempotency name.
    Remember(String, Vec<u8>),
}

pub(super) struct Commits {
    pub(super) keys: Arc<Keys>,
    pub(super) connection: Arc<Connection>,
}

pub(super) struct Encoded {
    shard: Shard,
    keys: Vec<String>,
    arguments: Vec<Vec<u8>>,
}

impl Work for Commits {
    type Job = Encoded;
    type Answer = i64;

    fn key_count(job: &Encoded) -> usize {
        job.keys.len()
    }

    async fn run(&self, jobs: &[Encoded]) -> StoreResult<Vec<i64>> {
        let marker = self.keys.installation(jobs[0].shard);
        let keys: Vec<&str> = [&marker]
            .into_iter()
            .chain(jobs.iter().flat_map(|job| &job.keys))
            .map(|key| &**key)
            .collect();
        let arguments: Vec<&[u8]> = jobs
            .iter()
            .flat_map(|job| &job.arguments)
            .map(Vec::as_slice)
            .collect();
        self.connection.eval(&SCRIPT, &keys, &arguments).await
    }
}

impl Redis {
    /// False if another write came first: read and decide again.
    pub(crate) async fn commit(&self, commit: Commit<'_>) -> StoreResult<bool> {
        let written_month = commit.steps.iter().rev().find_map(|step| match step {
            Step::Day(day, _) => Some(day.month()),
            _ => None,
        });
        let expected = written_month
            .zip(commit.record)
            .map(|(month, new)| new.user.history.marks(month).checked.count());
        match self
            .commits
            .call(Shard::of(commit.user), self.encode(commit))
            .await?
        {
            -1 => Ok(false),
            -2 => Err(StoreError::redis(
                "one of the user's keys holds another type of value",
            )),
            -3 => Ok(true),
            bitcount => {
                if expected.is_some_and(|count| i64::from(count) != bitcount) {
                    tracing::warn!(
                        bitcount,
                        "a month's bitmap was changed from outside; run `daybit verify`"
                    );
                }
                Ok(true)
            }
        }
    }

    fn encode(
        &self,
        Commit {
            user,
            read,
            record,
            outbox_entry,
            steps,
        }: Commit<'_>,
    ) -> Encoded {
        let (shard, names) = (Shard::of(user), &self.keys);
        let (mut keys, mut arguments) = (
            Vec::with_capacity(3 + steps.len()),
            Vec::with_capacity(5 + steps.len()),
        );
        keys.extend([
            names.record(user),
            names.outbox(shard),
            names.bit_counter(shard),
        ]);
        arguments.extend([
            read.map(Stored::head).unwrap_or_default(),
            record
                .and_then(|record| record.version)
                .map(Stored::head)
                .unwrap_or_default(),
            record.map(Stored::body).unwrap_or_default(),
            outbox_entry,
            Vec::new(),
        ]);
        for step in steps {
            let (letter, key, argument) = match step {
                Step::Day(day, set) => (
                    if set { b'D' } else { b'd' },
                    names.month(user, day.month()),
                    day.offset().to_string().into(),
                ),
                Step::Headcount(day, set) => (
                    if set { b'U' } else { b'u' },
                    names.day(shard, day),
                    Vec::new(),
                ),
                Step::Month(month, DaySet(0)) => (b'X', names.month(user, month), Vec::new()),
                Step::Month(month, days) => (b'P', names.month(user, month), days.to_redis()),
                Step::Expire(month, days) => (
                    b'E',
                    names.month(user, month),
                    (u64::from(days) * 86_400).to_string().into(),
                ),
                Step::Remember(name, digest) => (b'R', names.idempotency(shard, &name), digest),
            };
            arguments[4].push(letter);
            keys.push(key);
            arguments.push(argument);
        }
        Encoded {
            shard,
            keys,
            arguments,
        }
    }
}
