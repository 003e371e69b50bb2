//! Users whom Redis may hold wrongly, until each has been compared with their row.

use std::collections::BTreeSet;

use daybit_shared::wire::UserId;

use super::Sql;
use super::cell::Cell;
use super::statement::{BEFORE_EVERY_ID, Db, NewRow};
use crate::store::StoreResult;

pub(crate) struct Noted {
    pub(crate) user: UserId,
    note_id: NoteId,
}

/// Random, because a count would start again after its row was deleted.
#[derive(Clone, Copy)]
pub(super) struct NoteId(i64);

impl NoteId {
    pub(super) fn random() -> Self {
        Self(rand::random())
    }
}

impl From<NoteId> for Cell<'_> {
    fn from(id: NoteId) -> Self {
        id.0.into()
    }
}

impl Sql {
    /// In the byte order of their ids.
    pub(crate) async fn users_to_mend(
        &self,
        after: Option<&UserId>,
        limit: u32,
    ) -> StoreResult<Vec<Noted>> {
        const SELECT: &str =
            "SELECT user_id, note_id FROM to_mend WHERE user_id > $1 ORDER BY user_id LIMIT $2";
        let after = after.map_or(BEFORE_EVERY_ID, |user| user);
        let rows = self.read(async |db| db.statement(SELECT).bind(after).bind(limit).rows().await);
        let mut noted = Vec::new();
        for row in rows.await? {
            noted.push(Noted {
                user: row.get("user_id")?,
                note_id: NoteId(row.get("note_id")?),
            });
        }
        Ok(noted)
    }

    /// Leaves those who were noted again since they were listed.
    pub(crate) async fn strike_off(&self, mended: &[&Noted]) -> StoreResult<()> {
        const DELETE: &str =
            "DELETE FROM to_mend WHERE (user_id, note_id) IN (SELECT * FROM ({VALUES}) AS mended)";
        let values: Vec<_> = mended
            .iter()
            .map(|noted| [Cell::from(&noted.user), noted.note_id.into()])
            .collect();
        self.write(async |db| db.with_values(DELETE, &values).await)
            .await?;
        Ok(())
    }
}

pub(super) async fn note_users(db: &mut Db<'_>, users: BTreeSet<&UserId>) -> StoreResult<()> {
    const NOTE: &str =
        "INSERT INTO to_mend {ROWS} ON CONFLICT (user_id) DO UPDATE SET note_id = excluded.note_id";
    let note_id = NoteId::random();
    let mut rows: Vec<NewRow<'_, 2>> = Vec::new();
    for user in users {
        rows.push([("user_id", user.into()), ("note_id", note_id.into())]);
    }
    db.insert(NOTE, &rows).await?;
    Ok(())
}
