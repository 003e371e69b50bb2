//! An outbox entry's body.

use daybit_shared::wire::{Event, UserId};
use daybit_shared::{Revision, Timestamp};
use serde::{Deserialize, Serialize};

use super::PackedEvent;
use crate::store::format::FormatError;
use crate::store::format::values::{Amounts, Expiring, Items, MonthIndex};
use crate::store::{self, Incarnation, OutboxEntry, RecordCopy, Version};

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    user: &'a str,
    #[serde(with = "postcard::fixint::be")]
    incarnation: i64,
    revision: u64,
    lineage: Option<Lineage>,
    #[serde(borrow)]
    effect: Effect<'a>,
}

#[derive(Serialize, Deserialize)]
struct Lineage {
    #[serde(with = "postcard::fixint::be")]
    version: u64,
    parent: Option<Parent>,
}

#[derive(Serialize, Deserialize)]
struct Parent {
    #[serde(with = "postcard::fixint::be")]
    version: u64,
    revision: u64,
}

#[derive(Serialize, Deserialize)]
enum Effect<'a> {
    Updated {
        #[serde(borrow)]
        standing: Standing<'a>,
        events: Vec<PackedEvent>,
        #[serde(borrow)]
        cause: Cause<'a>,
    },
    Erased {
        event: PackedEvent,
    },
}

#[derive(Serialize, Deserialize)]
enum Cause<'a> {
    Ordinary,
    Restore {
        #[serde(borrow)]
        carried: Carried<'a>,
        #[serde(borrow)]
        upload: Option<&'a str>,
    },
    Forgetting {
        #[serde(borrow)]
        before: Vec<(&'a str, MonthIndex)>,
    },
    Adopted {
        #[serde(borrow)]
        carried: Carried<'a>,
        gap_until: i64,
    },
    PastRestored {
        #[serde(borrow)]
        upload: Option<&'a str>,
    },
}

#[derive(Serialize, Deserialize)]
struct Carried<'a> {
    amounts: Amounts,
    #[serde(borrow)]
    items: Items<'a>,
}

#[derive(Serialize, Deserialize)]
struct Standing<'a> {
    #[serde(borrow)]
    name: Option<&'a str>,
    streak: Expiring,
    month_count: Expiring,
    longest: u32,
    points: i64,
    oldest_open: Option<MonthIndex>,
    oldest_archived: Option<MonthIndex>,
    #[serde(borrow)]
    profile: Option<Profile<'a>>,
    hidden_from_boards: bool,
    #[serde(borrow)]
    tracks: Vec<TrackStanding<'a>>,
    #[serde(borrow)]
    alarms: Vec<Alarm<'a>>,
}

/// Its times are Unix seconds.
#[derive(Serialize, Deserialize)]
struct Alarm<'a> {
    track: &'a str,
    set_at: i64,
    due_at: Option<i64>,
}

#[derive(Serialize, Deserialize)]
struct TrackStanding<'a> {
    track: &'a str,
    streak: Expiring,
    month_count: Expiring,
    longest: u32,
}

#[derive(Serialize, Deserialize)]
struct Profile<'a> {
    #[serde(borrow)]
    zone: Option<&'a str>,
    checked_until: Option<i64>,
    record: &'a [u8],
}

pub(in crate::store::format) fn append_entry(entry: &OutboxEntry, bytes: Vec<u8>) -> Vec<u8> {
    let effect = match &entry.effect {
        store::Effect::Updated {
            standing,
            events,
            cause,
        } => Effect::Updated {
            standing: Standing::of(standing),
            events: events.iter().map(PackedEvent::of).collect(),
            cause: Cause::of(cause),
        },
        store::Effect::Erased { event } => Effect::Erased {
            event: PackedEvent::of(event),
        },
    };
    let stored = Entry {
        user: &entry.user,
        incarnation: entry.incarnation.0,
        revision: entry.revision.get().cast_unsigned(),
        lineage: entry.lineage.map(Lineage::of),
        effect,
    };
    postcard::to_io(&stored, bytes).expect("every length in an entry is known")
}

pub(in crate::store::format) fn decode_entry(bytes: &[u8]) -> Result<OutboxEntry, FormatError> {
    let stored: Entry<'_> = postcard::from_bytes(bytes)?;
    let user: UserId = stored.user.parse().map_err(|_| FormatError::Damaged)?;
    let read_event = |event: &PackedEvent| event.read(user.clone());
    let effect = match stored.effect {
        Effect::Updated {
            standing,
            events,
            cause,
        } => store::Effect::Updated {
            standing: standing.read()?,
            events: events
                .iter()
                .map(read_event)
                .collect::<Result<Vec<Event>, _>>()?,
            cause: cause.read()?,
        },
        Effect::Erased { event } => store::Effect::Erased {
            event: read_event(&event)?,
        },
    };
    Ok(OutboxEntry {
        user,
        incarnation: Incarnation(stored.incarnation),
        revision: Revision::new(stored.revision.cast_signed()),
        lineage: stored.lineage.map(Lineage::read),
        effect,
    })
}

impl Lineage {
    fn of(lineage: store::Lineage) -> Self {
        let parent = |parent: store::Parent| Parent {
            version: parent.version.0,
            revision: parent.revision.get().cast_unsigned(),
        };
        Self {
            version: lineage.version.0,
            parent: lineage.parent.map(parent),
        }
    }

    fn read(self) -> store::Lineage {
        let parent = |parent: Parent| store::Parent {
            version: Version(parent.version),
            revision: Revision::new(parent.revision.cast_signed()),
        };
        store::Lineage {
            version: Version(self.version),
            parent: self.parent.map(parent),
        }
    }
}

impl<'a> Cause<'a> {
    fn of(cause: &'a store::Cause) -> Self {
        match cause {
            store::Cause::Ordinary => Self::Ordinary,
            store::Cause::Restore { carried, upload } => Self::Restore {
                carried: Carried::of(carried),
                upload: upload.as_deref(),
            },
            store::Cause::Forgetting { before } => Self::Forgetting {
                before: before
                    .iter()
                    .map(|(track, month)| (&**track, MonthIndex::of(*month)))
                    .collect(),
            },
            store::Cause::Adopted { carried, gap_until } => Self::Adopted {
                carried: Carried::of(carried),
                gap_until: gap_until.get(),
            },
            store::Cause::PastRestored { upload } => Self::PastRestored {
                upload: upload.as_deref(),
            },
        }
    }

    fn read(self) -> Result<store::Cause, FormatError> {
        Ok(match self {
            Self::Ordinary => store::Cause::Ordinary,
            Self::Restore { carried, upload } => store::Cause::Restore {
                carried: carried.read()?,
                upload: upload.map(String::from),
            },
            Self::Forgetting { before } => {
                let before = before.into_iter();
                let before = before.map(|(track, month)| Ok((track.parse()?, month.read()?)));
                store::Cause::Forgetting {
                    before: before.collect::<Result<_, FormatError>>()?,
                }
            }
            Self::Adopted { carried, gap_until } => store::Cause::Adopted {
                carried: carried.read()?,
                gap_until: Revision::new(gap_until),
            },
            Self::PastRestored { upload } => store::Cause::PastRestored {
                upload: upload.map(String::from),
            },
        })
    }
}

impl<'a> Carried<'a> {
    fn of(amounts: &'a daybit_shared::Amounts) -> Self {
        Self {
            amounts: Amounts::of(amounts),
            items: Items::of(&amounts.items),
        }
    }

    fn read(self) -> Result<daybit_shared::Amounts, FormatError> {
        Ok(daybit_shared::Amounts {
            items: self.items.read()?,
            ..self.amounts.read()
        })
    }
}

impl<'a> Standing<'a> {
    fn of(standing: &'a store::Standing) -> Self {
        Self {
            name: standing.name.as_deref(),
            streak: Expiring::of(standing.streak),
            month_count: Expiring::of(standing.month_count),
            longest: standing.longest,
            points: standing.points,
            oldest_open: standing.oldest_open.map(MonthIndex::of),
            oldest_archived: standing.oldest_archived.map(MonthIndex::of),
            profile: standing.profile.as_ref().map(Profile::of),
            hidden_from_boards: standing.hidden_from_boards,
            tracks: standing.tracks.iter().map(TrackStanding::of).collect(),
            alarms: standing.alarms.iter().map(Alarm::of).collect(),
        }
    }

    fn read(self) -> Result<store::Standing, FormatError> {
        Ok(store::Standing {
            name: self.name.map(String::from),
            streak: self.streak.read(),
            month_count: self.month_count.read(),
            longest: self.longest,
            points: self.points,
            oldest_open: self.oldest_open.map(MonthIndex::read).transpose()?,
            oldest_archived: self.oldest_archived.map(MonthIndex::read).transpose()?,
            profile: self.profile.map(Profile::read),
            hidden_from_boards: self.hidden_from_boards,
            tracks: self
                .tracks
                .into_iter()
                .map(TrackStanding::read)
                .collect::<Result<_, _>>()?,
            alarms: self
                .alarms
                .into_iter()
                .map(Alarm::read)
                .collect::<Result<_, _>>()?,
        })
    }
}

impl<'a> Alarm<'a> {
    fn of(alarm: &'a store::Alarm) -> Self {
        Self {
            track: &alarm.track,
            set_at: alarm.set_at.seconds(),
            due_at: alarm.due_at.map(Timestamp::seconds),
        }
    }

    fn read(self) -> Result<store::Alarm, FormatError> {
        Ok(store::Alarm {
            track: self.track.parse()?,
            set_at: Timestamp::from_seconds(self.set_at),
            due_at: self.due_at.map(Timestamp::from_seconds),
        })
    }
}

impl<'a> TrackStanding<'a> {
    fn of(standing: &'a store::TrackStanding) -> Self {
        Self {
            track: &standing.track,
            streak: Expiring::of(standing.streak),
            month_count: Expiring::of(standing.month_count),
            longest: standing.longest,
        }
    }

    fn read(self) -> Result<store::TrackStanding, FormatError> {
        Ok(store::TrackStanding {
            track: self.track.parse()?,
            streak: self.streak.read(),
            month_count: self.month_count.read(),
            longest: self.longest,
        })
    }
}

impl<'a> Profile<'a> {
    fn of(profile: &'a store::Profile) -> Self {
        Self {
            zone: profile.zone.as_deref(),
            checked_until: profile.checked_until.map(Timestamp::seconds),
            record: &profile.record.0,
        }
    }

    fn read(self) -> store::Profile {
        store::Profile {
            zone: self.zone.map(String::from),
            checked_until: self.checked_until.map(Timestamp::from_seconds),
            record: RecordCopy(self.record.into()),
        }
    }
}
