//! The table `rule_versions`, which holds every version of the tracks and the catalog.

use std::collections::BTreeSet;
use std::iter;

use daybit_shared::{Timestamp, TrackId, wire::KeyName};

use super::version::{Origin, RuleVersion, Subject};
use crate::db::{Db, Row, Sql, stored_as_number};
use crate::records::log_batch;
use crate::support::store_error::{Store, StoreResult};

/// Identifies the whole set of versions. Whatever changes the set gives it a new last nonce.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RulesStamp {
    number: i64,
    nonce: i64,
}

impl RulesStamp {
    /// Whether `stamp` is that of the latest rules. The caller must hold the write lock.
    pub(super) fn is_latest(stamp: Option<Self>, db: &mut Db<'_>) -> bool {
        stamp.map(|stamp| stamp.nonce) == db.locked_sequences().rules_nonce
    }
}

/// An origin is stored as its index in this list.
const ORIGINS: [Origin; 5] = [
    Origin::File,
    Origin::LeftFile,
    Origin::Api,
    Origin::Console,
    Origin::Restore,
];

stored_as_number!(
    Origin,
    |origin| ORIGINS
        .iter()
        .take_while(|listed| **listed != origin)
        .count() as i64,
    |number| ORIGINS.get(usize::try_from(number).ok()?).copied()
);

/// Loads the versions of one subject, or of all subjects, oldest first.
pub(crate) async fn load_rule_versions(
    sql: &Sql,
    subject: Option<Subject>,
) -> StoreResult<Vec<RuleVersion>> {
    const SELECT: &str = "SELECT subject, version, at, origin, api_key, body, file_body, \
                          after_defaults FROM rule_versions WHERE $1 IS NULL OR subject = $1 ORDER BY number";
    let subject = subject.map(String::from);
    let rows = sql.read(async |db| db.statement(SELECT).bind(subject.as_deref()).rows().await);
    rows.await?.iter().map(read_version).collect()
}

/// Adds the versions. Returns false, and stores nothing, if `after` is no longer the latest.
pub(crate) async fn add_rule_versions(
    sql: &Sql,
    after: Option<RulesStamp>,
    versions: &[RuleVersion],
) -> StoreResult<bool> {
    sql.write(async |db| {
        if load_rules_stamp(db).await? != after {
            return Ok(false);
        }
        insert_versions(db, after, versions).await?;
        Ok(true)
    })
    .await
}

/// Puts these versions in place of all that are stored. Returns false, and stores nothing, if
/// `after` is no longer the latest, or if there is a user by now.
pub(super) async fn replace_rule_versions(
    sql: &Sql,
    after: Option<RulesStamp>,
    versions: &[RuleVersion],
    dice_key: Option<&[u8]>,
) -> StoreResult<bool> {
    sql.write(async |db| {
        if load_rules_stamp(db).await? != after || has_users(db).await? {
            return Ok(false);
        }
        db.statement("DELETE FROM rule_versions").run().await?;
        insert_versions(db, after, versions).await?;
        if let Some(dice_key) = dice_key {
            db.set_dice_key(dice_key).await?;
        }
        Ok(true)
    })
    .await
}

async fn insert_versions(
    db: &mut Db<'_>,
    after: Option<RulesStamp>,
    versions: &[RuleVersion],
) -> StoreResult<()> {
    let first_number = after.map_or(0, |stamp| stamp.number) + 1;
    for (number, version) in (first_number..).zip(versions) {
        let subject = version.subject.to_string();
        let to_text = |keys| serde_json::to_string(keys).expect("it is plain JSON");
        let body = to_text(&version.keys);
        let file_body = version.file_keys.as_ref().map(to_text);
        let row = [
            ("number", number.into()),
            ("nonce", new_nonce(db).into()),
            ("subject", subject.as_str().into()),
            ("version", version.version.into()),
            ("at", Timestamp::from(version.at).into()),
            ("origin", version.by.into()),
            ("api_key", version.api_key.as_deref().into()),
            ("after_defaults", version.after_defaults.into()),
            ("body", body.as_str().into()),
            ("file_body", file_body.as_deref().into()),
        ];
        db.insert("INSERT INTO rule_versions {ROWS}", &[row])
            .await?;
    }
    // Log an empty batch, which moves Redis's cursor. If SQL is later restored from a copy that
    // lacks only this change, that is still detected.
    log_batch(db, iter::empty()).await?;
    Ok(())
}

fn new_nonce(db: &mut Db<'_>) -> i64 {
    *db.locked_sequences().rules_nonce.insert(rand::random())
}

/// Moves the versions that have any of the `old` dates to the new one.
pub(crate) async fn redate_rule_versions(
    sql: &Sql,
    old: &BTreeSet<Timestamp>,
    new: Timestamp,
) -> StoreResult<()> {
    const REDATE: &str = "UPDATE rule_versions SET at = $1 WHERE at = $2";
    const RESTAMP: &str = "UPDATE rule_versions SET nonce = $1 WHERE number = (SELECT MAX(number) FROM rule_versions)";
    sql.write(async |db| {
        for old in old {
            db.statement(REDATE).bind(new).bind(*old).run().await?;
        }
        let nonce = new_nonce(db);
        db.statement(RESTAMP).bind(nonce).run().await?;
        Ok(())
    })
    .await
}

/// Returns `None` if no version is stored.
pub(crate) async fn load_rules_stamp(db: &mut Db<'_>) -> StoreResult<Option<RulesStamp>> {
    const SELECT: &str = "SELECT number, nonce FROM rule_versions ORDER BY number DESC LIMIT 1";
    let Some(row) = db.statement(SELECT).optional_row().await? else {
        return Ok(None);
    };
    Ok(Some(RulesStamp {
        number: row.get("number")?,
        nonce: row.get("nonce")?,
    }))
}

fn read_version(row: &Row) -> StoreResult<RuleVersion> {
    let damaged = || Store::Sql.damaged("a version of the rules cannot be read");
    let api_key: Option<String> = row.get("api_key")?;
    let api_key = api_key.map(KeyName::try_from).transpose();
    let to_keys = |text: String| serde_json::from_str(&text).map_err(|_| damaged());
    let file_body: Option<String> = row.get("file_body")?;
    Ok(RuleVersion {
        subject: row
            .get::<String>("subject")?
            .parse()
            .map_err(|_| damaged())?,
        version: row.get("version")?,
        at: row.get::<Timestamp>("at")?.to_date_time(),
        by: row.get("origin")?,
        api_key: api_key.map_err(|_| damaged())?,
        after_defaults: row.get("after_defaults")?,
        keys: to_keys(row.get("body")?)?,
        file_keys: file_body.map(to_keys).transpose()?,
    })
}

/// Whether anyone has checked a day of the default track, or has written to another at all.
pub(crate) async fn track_has_days(sql: &Sql, track: TrackId) -> StoreResult<bool> {
    const OF_DEFAULT: &str = "SELECT user_id FROM users WHERE checked_until IS NOT NULL LIMIT 1";
    const OF_OTHER: &str = "SELECT user_id FROM standings WHERE track = $1 LIMIT 1";
    let row = sql.read(async |db| {
        if track.is_default() {
            db.statement(OF_DEFAULT).optional_row().await
        } else {
            db.statement(OF_OTHER).bind(&track).optional_row().await
        }
    });
    Ok(row.await?.is_some())
}

pub(super) async fn has_users(db: &mut Db<'_>) -> StoreResult<bool> {
    let any = db.statement("SELECT number FROM users LIMIT 1");
    Ok(any.optional_row().await?.is_some())
}
