//! The ids of erased guests, which are never used again.

use std::collections::HashSet;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_shared::wire::UserId;
use ring::digest::{SHA256, digest};

use crate::db::Db;
use crate::support::store_error::StoreResult;

/// A digest of an erased guest's id. It is stored so that the id is never used again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RetiredId(pub(crate) String);

impl RetiredId {
    /// Returns `None` unless the user is a guest. The host app may reuse its own ids as it likes.
    pub(crate) fn of(user: &UserId) -> Option<Self> {
        let digest = || URL_SAFE_NO_PAD.encode(&digest(&SHA256, user.as_bytes()).as_ref()[..12]);
        user.is_guest().then(|| Self(digest()))
    }
}

pub(crate) async fn retire_id(db: &mut Db<'_>, id: &RetiredId) -> StoreResult<()> {
    const INSERT: &str = "INSERT INTO retired_ids {ROWS} ON CONFLICT DO NOTHING";
    db.insert(INSERT, &[[("digest", id.0.as_str().into())]])
        .await?;
    Ok(())
}

/// Returns those of `ids` that are retired.
pub(crate) async fn retired_among(
    db: &mut Db<'_>,
    ids: &[RetiredId],
) -> StoreResult<HashSet<RetiredId>> {
    let digests = Vec::from_iter(ids.iter().map(|id| id.0.as_str()));
    let rows = db.look_up("digest", "retired_ids", "digest", digests);
    let rows = rows.await?;
    rows.iter()
        .map(|row| row.get("digest").map(RetiredId))
        .collect()
}
