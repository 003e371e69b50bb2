//! How far the scores have got. It is kept in the row of `installation`.

use super::coverage::Coverage;
use crate::db::{Db, Position, Row};
use crate::support::store_error::{Store, StoreResult};

#[derive(Clone)]
pub(in crate::boards) struct Scoring {
    /// The scores include the events up to this position.
    pub(in crate::boards) through: Position,
    pub(in crate::boards) coverage: Coverage,
}

impl Scoring {
    pub(in crate::boards) const COLUMNS: &str = "scored_through, scored_periods";

    pub(in crate::boards) fn read(row: &Row) -> StoreResult<Self> {
        let coverage = serde_json::from_str(&row.get::<String>("scored_periods")?);
        Ok(Self {
            through: row.get("scored_through")?,
            coverage: coverage.map_err(|error| Store::Sql.damaged(error))?,
        })
    }

    pub(in crate::boards) async fn load(db: &mut Db<'_>) -> StoreResult<Self> {
        let select = format!("SELECT {} FROM installation", Self::COLUMNS);
        Self::read(&db.statement(select).row().await?)
    }

    pub(in crate::boards) async fn store(&self, db: &mut Db<'_>) -> StoreResult<()> {
        const UPDATE: &str = "UPDATE installation SET scored_through = $1, scored_periods = $2";
        let coverage = serde_json::to_string(&self.coverage).expect("its keys are text");
        let update = db
            .statement(UPDATE)
            .bind(self.through)
            .bind(coverage.as_str());
        update.run().await?;
        Ok(())
    }
}
