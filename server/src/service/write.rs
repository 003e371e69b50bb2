//! The one write path: read a snapshot, let `shared` decide, commit if nothing changed meanwhile, else go round again.

use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Change, ChangeKind, DaySet, History, Month, Turn, User};

use super::{Result, Seen, Service};
use crate::clock::real_millis;
use crate::store::error::{StoreError, StoreResult};
use crate::store::outbox_entry::{Expiring, OutboxEntry, Standing, StoredEvent};
use crate::store::redis::{Commit, Step, Stored};
use crate::zones::Moment;

/// What a request says about itself, for its event.
#[derive(Clone, Copy, Default)]
pub(super) struct Note<'a> {
    pub(super) source: Option<&'a str>,
    pub(super) reason: Option<&'a str>,
    pub(super) key: Option<&'a str>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Write<'a> {
    pub(super) note: Note<'a>,
    /// The earliest month that it may change. If that is archived, the history is reopened.
    pub(super) reaches: Option<Month>,
    pub(super) dry_run: bool,
}

/// A decided change to one user.
pub(super) struct Draft<'a> {
    pub(super) user: &'a UserId,
    pub(super) old: &'a Stored,
    /// The old days, with any archived months that `new` has opened.
    pub(super) old_days: &'a History,
    pub(super) new: Stored,
    /// The events, and anything else for SQL. The rest is filled in.
    pub(super) entry: OutboxEntry,
    pub(super) steps: Vec<Step>,
}

/// Counts rounds of a write, so that one which keeps losing ends in a 503.
pub(super) struct Rounds(Instant);

impl Rounds {
    pub(super) fn start() -> Self {
        Self(Instant::now())
    }

    pub(super) fn another(&self) -> StoreResult<()> {
        let has_time = self.0.elapsed() < Duration::from_secs(10);
        has_time
            .then_some(())
            .ok_or_else(|| StoreError::redis("too many writes are competing for this user"))
    }
}

impl Service {
    pub(super) async fn write<'s, T>(
        &'s self,
        user: &UserId,
        write: Write<'_>,
        decide: impl Fn(User, &Moment<'_>) -> Result<(Turn<'s>, T)>,
    ) -> Result<(Seen<'s>, T)> {
        let rounds = Rounds::start();
        loop {
            let stored = self.load(user).await?;
            let reopened = match write.reaches {
                Some(month) if !stored.user.history.is_open(month) => {
                    match self.reopen(&stored, &stored.user.history).await {
                        // The archive may have moved on with the record.
                        Err(_) if self.load(user).await?.version != stored.version => {
                            rounds.another()?;
                            continue;
                        }
                        whole => Some(whole?),
                    }
                }
                _ => None,
            };
            let (moment, old_days) = (
                self.moment(),
                reopened.as_ref().unwrap_or(&stored.user.history),
            );
            let (turn, answer) = decide(
                User {
                    account: stored.user.account.clone(),
                    history: old_days.clone(),
                },
                &moment,
            )?;
            if !turn.acted() {
                return Ok((
                    Seen {
                        turn,
                        moment,
                        stored,
                    },
                    answer,
                ));
            }
            let mut draft = Draft::of(user, &stored, &turn, write.note, moment.now);
            if reopened.is_some() {
                draft.old_days = old_days;
                draft.close_untouched_months();
            }
            let committed = if write.dry_run {
                Some(draft.new)
            } else {
                self.commit(draft, &moment).await?
            };
            match committed {
                Some(stored) => {
                    return Ok((
                        Seen {
                            turn,
                            moment,
                            stored,
                        },
                        answer,
                    ));
                }
                None => rounds.another()?,
            }
        }
    }

    /// The user as now stored, or `None` if another write came first.
    pub(super) async fn commit(
        &self,
        draft: Draft<'_>,
        moment: &Moment<'_>,
    ) -> StoreResult<Option<Stored>> {
        let Draft {
            user,
            old,
            old_days,
            mut new,
            mut entry,
            mut steps,
        } = draft;
        let first_open = new.user.history.months().first().map(|(month, _)| *month);
        new.earliest = new.earliest.into_iter().chain(first_open).min();
        (new.version, new.revision) = (Some(rand::random()), next_revision(old.revision));
        (entry.user, entry.life, entry.revision) = (user.to_string(), new.life, new.revision);
        entry.standing = Some(self.standing(&new, moment));
        self.bitmap_steps(
            &old.user.history,
            old_days,
            &new.user.history,
            moment,
            &mut steps,
        );

        let commit = Commit {
            user,
            read: old.version,
            record: Some(&new),
            outbox_entry: entry.encode(),
            steps,
        };
        Ok(self.apply(commit).await?.then_some(new))
    }

    pub(super) async fn apply(&self, commit: Commit<'_>) -> StoreResult<bool> {
        let applied = self.redis.commit(commit).await?;
        if !applied {
            self.metrics.conflicts.inc();
        }
        Ok(applied)
    }

    /// What brings the month and day bitmaps from `in_redis` to `new`.
    fn bitmap_steps(
        &self,
        in_redis: &History,
        old: &History,
        new: &History,
        moment: &Moment<'_>,
        steps: &mut Vec<Step>,
    ) {
        let first_counted = self.first_counted_day(moment);
        for &(month, marks) in new.months() {
            let changed = DaySet(marks.checked.0 ^ old.marks(month).checked.0);
            let days = || {
                changed.offsets().filter_map(|offset| {
                    Some((month.day_at(offset)?, marks.checked.contains(offset)))
                })
            };
            if !in_redis.is_open(month) || changed.count() > 1 {
                steps.push(Step::Month(month, marks.checked));
            } else {
                steps.extend(days().map(|(day, set)| Step::Day(day, set)));
            }
            steps.extend(
                days()
                    .filter(|(day, _)| *day >= first_counted)
                    .map(|(day, set)| Step::Headcount(day, set)),
            );
        }
        for &(month, _) in in_redis
            .months()
            .iter()
            .filter(|(month, _)| !new.is_open(*month))
        {
            steps.push(match self.config.archive.expire_after_days {
                days if days > 0 && month >= self.forget_boundary(moment.utc_day()) => {
                    Step::Expire(month, days)
                }
                _ => Step::Month(month, DaySet::default()),
            });
        }
    }

    fn standing(&self, stored: &Stored, moment: &Moment<'_>) -> Standing {
        let turn = Turn::begin(stored.user.clone(), &self.rules, moment, None);
        let (User { account, history }, month, streak) =
            (turn.user(), turn.today().month(), turn.streak());
        let through = |day, value| Expiring {
            value,
            until: moment
                .end_of(day, account.settings.clock(&self.rules))
                .seconds(),
        };
        let first_kept = stored
            .earliest
            .map(|earliest| earliest.max(stored.forgotten.until));
        Standing {
            name: account.settings.name.clone().unwrap_or_default(),
            current: through(turn.alive_through(), streak.current),
            month: through(month.last_day(), history.marks(month).checked.count()),
            longest: streak.longest,
            points: account.balances.points,
            oldest_open: stored
                .user
                .history
                .months()
                .first()
                .map_or(Month::LAST, |(month, _)| *month),
            oldest_archived: first_kept
                .filter(|month| !history.is_open(*month))
                .unwrap_or(Month::LAST),
        }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn of(
        user: &'a UserId,
        old: &'a Stored,
        turn: &Turn<'_>,
        note: Note<'_>,
        at: DateTime<Utc>,
    ) -> Self {
        let events = turn
            .changes()
            .iter()
            .map(|change| event(user, change, note, at))
            .collect();
        let (new, entry) = (
            Stored {
                user: turn.user().clone(),
                ..*old
            },
            OutboxEntry {
                events,
                ..Default::default()
            },
        );
        Self {
            user,
            old,
            old_days: &old.user.history,
            new,
            entry,
            steps: Vec::new(),
        }
    }

    /// Reopened months before the first one that changed need not come back to Redis.
    fn close_untouched_months(&mut self) {
        let history = &mut self.new.user.history;
        let first_changed = history
            .months()
            .iter()
            .find(|(month, marks)| *marks != self.old_days.marks(*month));
        let until = self.old.user.history.summary().until;
        history.fold(first_changed.map_or(until, |(month, _)| until.min(*month)));
    }
}

pub(super) fn next_revision(previous: i64) -> i64 {
    real_millis().max(previous + 1)
}

pub(super) fn event(
    user: &UserId,
    change: &Change,
    note: Note<'_>,
    at: DateTime<Utc>,
) -> StoredEvent {
    // A freeze is spent by time passing, not by the request that happens to store it.
    let note = if change.kind() == ChangeKind::Frozen {
        Note::default()
    } else {
        note
    };
    // Real time first, so that the ledger's index of ids grows at its end.
    let id = format!("evt_{:012x}{:016x}", real_millis(), rand::random::<u64>());
    let [source, reason, key] =
        [note.source, note.reason, note.key].map(|text| text.map(Into::into));
    StoredEvent::from(&Event {
        source,
        reason,
        key,
        ..Event::new(id, user, change, at)
    })
}
