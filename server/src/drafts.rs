//! What staff have typed into a form of the console and not saved. A form's preview is a page that
//! names its draft, so it survives a reload, a change of language and a new sign-in.

use std::sync::Arc;
use std::time::Duration;

use crate::db::Sql;
use crate::support::real_time::RealTime;
use crate::support::store_error::StoreResult;

const KEPT_FOR: Duration = Duration::from_hours(7 * 24);
const MOST_KEPT: u32 = 200;

pub(crate) struct Drafts {
    pub(crate) sql: Arc<Sql>,
}

impl Drafts {
    /// Stores a draft and returns its id. It also deletes the drafts that have expired, and the
    /// oldest if there are too many.
    pub(crate) async fn keep(&self, form: &str) -> StoreResult<String> {
        const DELETE_ENDED: &str = "DELETE FROM drafts WHERE ends_at <= $1";
        const DELETE_OLDEST: &str = "DELETE FROM drafts WHERE id NOT IN \
            (SELECT id FROM drafts ORDER BY ends_at DESC LIMIT $1)";
        let id = format!("{:032x}", rand::random::<u128>());
        let now = RealTime::now();
        let storing = self.sql.write(async |db| {
            db.statement(DELETE_ENDED).bind(now).run().await?;
            db.statement(DELETE_OLDEST)
                .bind(i64::from(MOST_KEPT - 1))
                .run()
                .await?;
            let row = [
                ("id", id.as_str().into()),
                ("form", form.into()),
                ("ends_at", (now + KEPT_FOR).into()),
            ];
            db.defer("INSERT INTO drafts {ROWS}", &[row]).await
        });
        storing.await?;
        Ok(id)
    }

    pub(crate) async fn load(&self, id: &str) -> StoreResult<Option<String>> {
        const SELECT: &str = "SELECT form FROM drafts WHERE id = $1 AND ends_at > $2";
        let row = self.sql.read(async |db| {
            let select = db.statement(SELECT).bind(id).bind(RealTime::now());
            select.optional_row().await
        });
        row.await?.map(|row| row.get("form")).transpose()
    }
}
