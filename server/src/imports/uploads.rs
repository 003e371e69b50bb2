//! The table `import_files`, which holds a file from its upload to the console until it is imported.
//! It is in SQL so that any server can show the next page.

use std::sync::Arc;
use std::time::Duration;

use daybit_import::Flag;
use daybit_shared::TrackId;
use daybit_shared::wire::ImportId;
use serde::{Deserialize, Serialize};

use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::{Store, StoreResult};

/// A file holds users' data, which no erasure reaches, so it is not kept for long.
const KEPT_FOR: Duration = Duration::from_hours(2);
const MOST_KEPT: u32 = 20;

pub(crate) struct Uploads {
    pub(crate) sql: Arc<Sql>,
}

pub(crate) struct Upload {
    /// It becomes the id of the import.
    pub(crate) id: ImportId,
    pub(crate) content: Vec<u8>,
    pub(crate) choices: UploadChoices,
}

/// What staff have said about a file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct UploadChoices {
    pub(crate) file_name: String,
    pub(crate) track: TrackId,
    pub(crate) zone: Option<String>,
    /// The flags of each answer so far.
    pub(crate) answers: Vec<Vec<Flag>>,
}

impl UploadChoices {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }
}

impl Uploads {
    /// It deletes the oldest upload if there are too many.
    pub(crate) async fn keep(&self, upload: &Upload) -> StoreResult<()> {
        const DELETE_OLDEST: &str = "DELETE FROM import_files WHERE id NOT IN \
            (SELECT id FROM import_files ORDER BY ends_at DESC LIMIT $1)";
        let choices = upload.choices.to_json();
        let storing = self.sql.write(async |db| {
            let others = i64::from(MOST_KEPT - 1);
            db.statement(DELETE_OLDEST).bind(others).run().await?;
            let row = [
                ("id", (&*upload.id).into()),
                ("ends_at", (RealTime::now() + KEPT_FOR).into()),
                ("choices", choices.as_str().into()),
                ("content", Some(upload.content.as_slice()).into()),
            ];
            db.defer("INSERT INTO import_files {ROWS}", &[row]).await
        });
        storing.await
    }

    pub(crate) async fn load(&self, id: &ImportId) -> StoreResult<Option<Upload>> {
        const SELECT: &str = "SELECT choices, content FROM import_files WHERE id = $1";
        let select = self
            .sql
            .read(async |db| db.statement(SELECT).bind(&**id).optional_row().await);
        let Some(row) = select.await? else {
            return Ok(None);
        };
        let choices = serde_json::from_str(&row.get::<String>("choices")?);
        Ok(Some(Upload {
            id: id.clone(),
            content: row.get("content")?,
            choices: choices.map_err(|_| Store::Sql.damaged("an upload cannot be read"))?,
        }))
    }

    pub(crate) async fn store_choices(
        &self,
        id: &ImportId,
        choices: &UploadChoices,
    ) -> StoreResult<()> {
        const UPDATE: &str = "UPDATE import_files SET choices = $1 WHERE id = $2";
        let choices = choices.to_json();
        let storing = self.sql.write(async |db| {
            let update = db.statement(UPDATE).bind(choices.as_str()).bind(&**id);
            update.run().await
        });
        storing.await.map(drop)
    }

    pub(crate) async fn delete(&self, id: &ImportId) -> StoreResult<()> {
        const DELETE: &str = "DELETE FROM import_files WHERE id = $1";
        let deleting = self
            .sql
            .write(async |db| db.statement(DELETE).bind(&**id).run().await);
        deleting.await.map(drop)
    }
}

pub(crate) async fn delete_ended_uploads(sql: &Sql) -> StoreResult<()> {
    const SELECT: &str = "SELECT id FROM import_files WHERE ends_at <= $1 LIMIT 1";
    const DELETE: &str = "DELETE FROM import_files WHERE ends_at <= $1";
    let now = RealTime::now();
    // Nearly always there is none, and then no write is needed.
    let ended =
        sql.without_transaction(async |db| db.statement(SELECT).bind(now).optional_row().await);
    if ended.await?.is_some() {
        sql.write(async |db| db.statement(DELETE).bind(now).run().await)
            .await?;
    }
    Ok(())
}
