use daybit_shared::{Beginning, Month, Revision, Summary, Table, TrackId, User};

use super::{BitNumber, Incarnation, Parent, Progress, Shelf, Store, StoreResult, Version, format};
use crate::clock::RealTime;

/// All that Redis knows about one user, with one track *in focus*. The rules see only that one.
///
/// It is read and stored with the default track in focus.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) incarnation: Incarnation,
    /// Real milliseconds, and always above the one before.
    pub(crate) revision: Revision,
    /// What is left of the months that the retention limit dropped.
    pub(crate) forgotten: Summary,
    /// The first month that ever held a mark.
    pub(crate) earliest: Option<Month>,
    /// The wallet and the settings, with the days and freezes of the track in focus.
    pub(crate) user: User,
    /// The track that the three fields above are about.
    pub(crate) track: TrackId,
    pub(crate) others: Table<TrackId, Progress>,
    /// `None` until one of their tracks has left Redis.
    pub(crate) shelf: Option<Shelf>,
}

/// The start of a stored record, which the commit script reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Head {
    /// A commit expects the format that was read, which need not be the one that it writes.
    pub(super) format: u8,
    pub(crate) version: Version,
    pub(crate) bit: BitNumber,
}

/// A record and its month bitmaps, as one read found them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot {
    /// `None` if nothing is stored. The record is then that of a user who has never written.
    pub(crate) head: Option<Head>,
    pub(crate) record: Record,
}

/// A record with its checked days, encoded: all that it takes to put a user back in Redis.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordCopy(pub(super) Vec<u8>);

impl RecordCopy {
    pub(crate) fn of(record: &Record) -> Self {
        Self(format::encode_record_copy(record))
    }

    pub(crate) fn read(&self) -> StoreResult<Record> {
        let record = format::decode_record_copy(&self.0);
        record.map_err(|error| error.about(Store::Sql, "the copy of the user's record"))
    }
}

/// The revision of a commit that is made now, after one with this revision.
pub(crate) fn next_revision(previous: Revision) -> Revision {
    Revision::new(RealTime::now().unix_millis().max(previous.get() + 1))
}

impl Record {
    pub(crate) fn unseen() -> Self {
        Self {
            incarnation: Incarnation::random(),
            revision: Revision::default(),
            forgotten: Summary::default(),
            earliest: None,
            user: User::default(),
            track: TrackId::DEFAULT,
            others: Table::default(),
            shelf: None,
        }
    }

    /// The record that a commit stores in place of this one.
    pub(crate) fn followed_by(&self, user: User) -> Self {
        Self {
            revision: next_revision(self.revision),
            user,
            others: self.others.clone(),
            ..*self
        }
    }

    /// The first month that holds a mark and is not forgotten, whether archived or open.
    pub(crate) fn first_kept_month(&self) -> Option<Month> {
        self.earliest
            .map(|earliest| earliest.max(self.forgotten.until))
    }

    pub(crate) fn beginning(&self) -> Beginning {
        let until = self.forgotten.until;
        if until > Month::FIRST {
            return Beginning::Forgotten { until };
        }
        self.earliest.map_or(Beginning::NotYet, Beginning::In)
    }

    /// Moves `earliest` back to the first open month, if that is earlier.
    pub(crate) fn note_earliest_month(&mut self) {
        if let Some(&(first_open, _)) = self.user.history.months().first() {
            self.earliest = Some(
                self.earliest
                    .map_or(first_open, |month| month.min(first_open)),
            );
        }
    }
}

impl Snapshot {
    pub(crate) fn is_stored(&self) -> bool {
        self.head.is_some()
    }

    /// What a commit on this snapshot replaces.
    pub(crate) fn as_parent(&self) -> Option<Parent> {
        self.head.map(|head| Parent {
            version: head.version,
            revision: self.record.revision,
        })
    }

    pub(crate) fn into_stored_record(self) -> Option<Record> {
        self.is_stored().then_some(self.record)
    }
}
