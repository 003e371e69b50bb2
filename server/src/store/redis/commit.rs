//! The one way to write: `commit.lua` applies a change if the record is still the one that was
//! read.

use std::sync::{Arc, LazyLock};
use std::{num::NonZeroU32, time::Duration};

use daybit_shared::{Day, DaySet, Month, TrackId, wire::UserId};

use super::activity::ActivityCounter;
use super::connection::{Connection, Script};
use super::{
    Redis, RememberedRequest, Shard, batcher::Batchable, epochs::epoch_script, keys::Keys,
};
use crate::store::{
    BitNumber, Head, OutboxEntry, Record, RetiredId, Store, StoreResult, Version, format,
};

static SCRIPT: LazyLock<Script> = LazyLock::new(|| epoch_script(include_str!("commit.lua")));

// What the script answers for a commit. Anything else is a `BITCOUNT`.
pub(super) const CONFLICT: i64 = -1;
const WRONG_TYPE: i64 = -2;
const RESENT: i64 = -3;
const UNEXPECTED_BIT: i64 = -4;
pub(super) const UNCHECKED_EPOCH: i64 = -5;
const RETIRED_ID: i64 = -6;

// The letters by which the script knows the steps.
const SET_DAY: u8 = b'D';
const CLEAR_DAY: u8 = b'd';
const COUNT_USER: u8 = b'U';
const UNCOUNT_USER: u8 = b'u';
const PUT: u8 = b'P';
const DELETE_MONTH: u8 = b'X';
const EXPIRE_MONTH: u8 = b'E';
const INDEX: u8 = b'I';
const REQUIRE_ABSENT: u8 = b'N';
const NEW_BIT: u8 = b'A';
const REUSE_BIT: u8 = b'B';

pub(crate) struct Commit<'a> {
    /// What the decision was based on.
    pub(crate) read: Option<Head>,
    pub(crate) write: Write<'a>,
    pub(crate) entry: OutboxEntry,
    pub(crate) steps: Vec<Step>,
}

/// Whose commit it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It waits until Redis has been compared with SQL, and for the replicas that are asked for.
    Request,
    /// It brings Redis into step with SQL, and waits for neither.
    Mending,
}

/// What becomes of the record.
pub(crate) enum Write<'a> {
    Store(Version, &'a Record),
    Delete,
}

/// A change to one more key, in the same commit.
#[derive(Debug, PartialEq)]
pub(crate) enum Step {
    /// `SETBIT` in the user's month of the default track.
    SetDay(Day),
    ClearDay(Day),
    /// `SETBIT` of the user in the day's bitmap.
    CountUser(TrackId, Day),
    UncountUser(TrackId, Day),
    /// Replaces the month's bitmap, and ends any TTL.
    PutMonth(Month, DaySet),
    DeleteMonth(Month),
    ExpireMonth(Month, Duration),
    Remember(RememberedRequest),
    Retire(RetiredId),
    RefuseIfRetired(RetiredId),
    /// For a record that is missing: this bit number in place of a new one. It must be the first.
    ReuseBit(BitNumber),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CommitOutcome {
    Applied,
    /// Another write came first.
    Conflict,
    /// The record is the one that was read, but a day's bit is not as the decision took it to be.
    UnexpectedBit,
    /// Redis has restarted or failed over, and is yet to be compared with SQL.
    UncheckedEpoch,
    RetiredId,
}

pub(super) struct Commits {
    pub(super) keys: Arc<Keys>,
    pub(super) connection: Arc<Connection>,
    pub(super) activity: Arc<ActivityCounter>,
    pub(super) purpose: Purpose,
    pub(super) replicas: Option<NonZeroU32>,
}

/// One commit's share of the script's `KEYS` and `ARGV`.
pub(super) struct EncodedCommit {
    shard: Shard,
    keys: Vec<String>,
    arguments: Vec<Vec<u8>>,
}

struct EncodedStep {
    letter: u8,
    key: String,
    argument: Vec<u8>,
}

impl Batchable for Commits {
    type Request = EncodedCommit;
    type Answer = i64;

    fn key_count(commit: &EncodedCommit) -> usize {
        commit.keys.len()
    }

    async fn run(&self, commits: &[EncodedCommit]) -> StoreResult<Vec<i64>> {
        let marker = self.keys.installation(commits[0].shard);
        let epoch = self.keys.epoch(commits[0].shard);
        let mut keys = vec![marker.as_str(), epoch.as_str()];
        let mut arguments: Vec<&[u8]> = vec![match self.purpose {
            Purpose::Request => b"request",
            Purpose::Mending => b"mending",
        }];
        for commit in commits {
            keys.extend(commit.keys.iter().map(String::as_str));
            arguments.extend(commit.arguments.iter().map(Vec::as_slice));
        }
        let outcomes = self
            .connection
            .eval_and_wait(&SCRIPT, &keys, &arguments, self.replicas)
            .await;
        self.activity.note();
        outcomes
    }
}

impl Redis {
    pub(crate) async fn commit(
        &self,
        commit: Commit<'_>,
        purpose: Purpose,
    ) -> StoreResult<CommitOutcome> {
        let expected_count = commit.expected_count();
        let Commit {
            read,
            write,
            entry,
            steps,
        } = commit;
        let encoded = self.encode(read, &write, &entry, steps);
        let batcher = match purpose {
            Purpose::Request => &self.commits,
            Purpose::Mending => &self.mends,
        };
        match batcher.call(encoded.shard, encoded).await? {
            UNCHECKED_EPOCH => Ok(CommitOutcome::UncheckedEpoch),
            RETIRED_ID => Ok(CommitOutcome::RetiredId),
            CONFLICT => Ok(CommitOutcome::Conflict),
            UNEXPECTED_BIT => Ok(CommitOutcome::UnexpectedBit),
            WRONG_TYPE => {
                Err(Store::Redis.damaged("one of the user's keys holds another type of value"))
            }
            // It was written on an earlier connection, which this one's WAIT did not cover.
            RESENT if purpose == Purpose::Request && self.replicas.is_some() => {
                self.confirm_tag(&entry.user, write.tag()).await
            }
            RESENT => Ok(CommitOutcome::Applied),
            bitcount => {
                if expected_count.is_some_and(|count| i64::from(count) != bitcount) {
                    tracing::warn!(
                        bitcount,
                        "a month's bitmap was changed from outside; run `daybit verify`"
                    );
                }
                Ok(CommitOutcome::Applied)
            }
        }
    }

    fn encode(
        &self,
        read: Option<Head>,
        write: &Write<'_>,
        entry: &OutboxEntry,
        steps: Vec<Step>,
    ) -> EncodedCommit {
        let user = &entry.user;
        let shard = Shard::of(user);
        let steps = self.encode_steps(user, read, steps);

        let mut keys = Vec::with_capacity(2 + steps.len());
        keys.push(self.keys.record(user));
        keys.push(self.keys.outbox(shard));

        // The script takes an empty tag for "no record".
        let mut arguments = Vec::with_capacity(5 + steps.len());
        arguments.push(read.map(format::expected_tag).unwrap_or_default());
        arguments.push(write.tag());
        arguments.push(match write {
            Write::Store(_, record) => format::encode_record_body(record),
            Write::Delete => Vec::new(),
        });
        arguments.push(format::encode_entry(entry));
        arguments.push(steps.iter().map(|step| step.letter).collect());

        for step in steps {
            keys.push(step.key);
            arguments.push(step.argument);
        }
        EncodedCommit {
            shard,
            keys,
            arguments,
        }
    }

    fn encode_steps(
        &self,
        user: &UserId,
        read: Option<Head>,
        steps: Vec<Step>,
    ) -> Vec<EncodedStep> {
        let mut encoded = Vec::with_capacity(steps.len() + 1);
        if read.is_none() && !matches!(steps.first(), Some(Step::ReuseBit(_))) {
            encoded.push(EncodedStep {
                letter: NEW_BIT,
                key: self.keys.bit_counter(Shard::of(user)),
                argument: Vec::new(),
            });
        }
        for step in steps {
            if let Step::Remember(request) = &step {
                encoded.push(EncodedStep {
                    letter: INDEX,
                    key: self.keys.idempotency_index(Shard::of(user)),
                    argument: request.index_entry(),
                });
            }
            encoded.push(self.encode_step(user, step));
        }
        encoded
    }

    fn encode_step(&self, user: &UserId, step: Step) -> EncodedStep {
        let shard = Shard::of(user);
        let on_month = |letter, month, argument| EncodedStep {
            letter,
            key: self.keys.month(user, month),
            argument,
        };
        let on_day = |letter, track, day| EncodedStep {
            letter,
            key: self.keys.day(shard, track, day),
            argument: Vec::new(),
        };
        let offset = |day: Day| day.offset().to_string().into_bytes();
        match step {
            Step::SetDay(day) => on_month(SET_DAY, day.month(), offset(day)),
            Step::ClearDay(day) => on_month(CLEAR_DAY, day.month(), offset(day)),
            Step::CountUser(track, day) => on_day(COUNT_USER, track, day),
            Step::UncountUser(track, day) => on_day(UNCOUNT_USER, track, day),
            Step::PutMonth(month, days) => on_month(PUT, month, days.to_redis()),
            Step::DeleteMonth(month) => on_month(DELETE_MONTH, month, Vec::new()),
            Step::ExpireMonth(month, after) => on_month(
                EXPIRE_MONTH,
                month,
                after.as_secs().to_string().into_bytes(),
            ),
            Step::Remember(request) => EncodedStep {
                letter: PUT,
                key: self.keys.idempotency(shard, &request.name),
                argument: request.value(),
            },
            Step::Retire(id) => EncodedStep {
                letter: PUT,
                key: self.keys.retired(&id),
                argument: b"1".into(),
            },
            Step::RefuseIfRetired(id) => EncodedStep {
                letter: REQUIRE_ABSENT,
                key: self.keys.retired(&id),
                argument: Vec::new(),
            },
            Step::ReuseBit(bit) => EncodedStep {
                letter: REUSE_BIT,
                key: self.keys.bit_counter(shard),
                argument: bit.0.to_be_bytes().into(),
            },
        }
    }
}

impl Write<'_> {
    fn tag(&self) -> Vec<u8> {
        match self {
            Self::Store(version, _) => format::new_tag(*version),
            Self::Delete => Vec::new(),
        }
    }
}

impl Commit<'_> {
    /// What `BITCOUNT` should give for the month of the last bit that is written, if one is.
    fn expected_count(&self) -> Option<u32> {
        let Write::Store(_, record) = self.write else {
            return None;
        };
        let month = self.steps.iter().rev().find_map(|step| match step {
            Step::SetDay(day) | Step::ClearDay(day) => Some(day.month()),
            _ => None,
        })?;
        Some(record.user.history.marks(month).checked.count())
    }
}
