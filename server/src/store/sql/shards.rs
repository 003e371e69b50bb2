//! How much of each shard's history SQL has, and whom Redis has lost writes of.

use std::collections::BTreeMap;

use daybit_shared::ChangeKind;

use super::Sql;
use super::statement::{Db, NewRow};
use super::to_mend::NoteId;
use crate::clock::RealTime;
use crate::store::format::v2::{CHECK_IN_KIND, kind_number};
use crate::store::redis::{EntryId, Shard, ShardState};
use crate::store::{Committed, Epoch, StoreResult};

#[derive(Clone, Default)]
pub(crate) struct ShardMark {
    /// The epoch in which it was last compared with Redis.
    pub(crate) epoch: Option<Epoch>,
    pub(crate) last_entry: EntryId,
}

#[derive(Default)]
pub(crate) struct ShardMarks(BTreeMap<Shard, ShardMark>);

impl ShardMarks {
    pub(crate) fn of(&self, shard: Shard) -> ShardMark {
        self.0.get(&shard).cloned().unwrap_or_default()
    }

    /// Whether SQL has entries that this Redis may never have had.
    pub(crate) fn is_ahead_of(&self, state: &ShardState) -> bool {
        self.of(state.shard).last_entry > state.sure_through()
    }

    /// Whether the entry was committed on a Redis other than the one that is now in use.
    pub(super) fn is_from_another_epoch(&self, committed: &Committed) -> bool {
        let current = self
            .0
            .get(&committed.shard)
            .and_then(|mark| mark.epoch.as_ref());
        committed
            .stamp
            .as_ref()
            .is_some_and(|stamp| Some(&stamp.epoch) != current)
    }
}

impl Sql {
    pub(crate) async fn shard_marks(&self) -> StoreResult<ShardMarks> {
        self.read(async |db| read_marks(db).await).await
    }

    /// Notes, as users to mend, all who may have writes that these shards lack, and takes the
    /// shards' epochs as the current ones. Returns how many it noted.
    pub(crate) async fn begin_epochs(&self, shards: &[ShardState]) -> StoreResult<u64> {
        self.write(async |db| {
            let marks = read_marks(db).await?;
            let behind = shards.iter().filter(|state| marks.is_ahead_of(state));
            let mut noted = 0;
            if let Some(since) = behind.map(ShardState::sure_through).min() {
                noted = note_written_since(db, since.written_at()).await?;
            }
            let new_mark = |state: &ShardState| {
                let mark = ShardMark {
                    epoch: Some(state.epoch.clone()),
                    last_entry: state.last_entry,
                };
                (state.shard, mark)
            };
            store_marks(db, &shards.iter().map(new_mark).collect()).await?;
            Ok(noted)
        })
        .await
    }

    /// For shards that start a history of their own, which SQL has nothing of.
    pub(crate) async fn forget_shards(&self, shards: &[Shard]) -> StoreResult<()> {
        let marks = shards
            .iter()
            .map(|shard| (*shard, ShardMark::default()))
            .collect();
        self.write(async |db| store_marks(db, &marks).await).await
    }
}

pub(super) async fn read_marks(db: &mut Db<'_>) -> StoreResult<ShardMarks> {
    const SELECT: &str = "SELECT shard, epoch, last_entry_time, last_entry_number FROM shards";
    let mut marks = BTreeMap::new();
    for row in db.statement(SELECT).rows().await? {
        let mark = ShardMark {
            epoch: row.get::<Option<String>>("epoch")?.map(Epoch),
            last_entry: EntryId {
                millis: row.get("last_entry_time")?,
                number: row.get("last_entry_number")?,
            },
        };
        marks.insert(row.get("shard")?, mark);
    }
    Ok(ShardMarks(marks))
}

/// Moves each shard's mark up to the last of these entries.
pub(super) async fn advance_marks(
    db: &mut Db<'_>,
    marks: &ShardMarks,
    entries: &[Committed],
) -> StoreResult<()> {
    let mut advanced = BTreeMap::new();
    for committed in entries {
        let mark = advanced
            .entry(committed.shard)
            .or_insert_with(|| marks.of(committed.shard));
        mark.last_entry = mark.last_entry.max(committed.id);
    }
    store_marks(db, &advanced).await
}

async fn store_marks(db: &mut Db<'_>, marks: &BTreeMap<Shard, ShardMark>) -> StoreResult<()> {
    const UPSERT: &str =
        "INSERT INTO shards {ROWS} ON CONFLICT (shard) DO UPDATE SET {ALL_COLUMNS}";
    let mut rows: Vec<NewRow<'_, 4>> = Vec::new();
    for (shard, mark) in marks {
        rows.push([
            ("shard", (*shard).into()),
            (
                "epoch",
                mark.epoch.as_ref().map(|epoch| epoch.0.as_str()).into(),
            ),
            ("last_entry_time", mark.last_entry.millis.into()),
            ("last_entry_number", mark.last_entry.number.into()),
        ]);
    }
    db.insert(UPSERT, &rows).await?;
    Ok(())
}

/// Of every shard, so it notes more users than it must. Those are found to be in step.
async fn note_written_since(db: &mut Db<'_>, since: RealTime) -> StoreResult<u64> {
    let erased = kind_number(ChangeKind::Erased);
    let note = format!(
        "INSERT INTO to_mend (user_id, note_id) \
         SELECT user_id, $2 FROM users WHERE committed_at >= $1 \
         UNION SELECT user_id, $2 FROM events \
         WHERE kind = {erased} AND kind <> {CHECK_IN_KIND} AND user_id IS NOT NULL \
         AND id_time IN (SELECT event_id_time FROM tombstones WHERE committed_at >= $1) \
         ON CONFLICT (user_id) DO UPDATE SET note_id = excluded.note_id"
    );
    db.statement(note)
        .bind(since)
        .bind(NoteId::random())
        .run()
        .await
}
