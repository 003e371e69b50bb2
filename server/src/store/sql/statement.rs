//! Runs statements, over one row or many. A statement's text is always daybit's own, and whatever
//! a caller chose is bound to it.

use serde::de::DeserializeOwned;
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe};

use super::Dialect;
use super::cell::{Cell, Row};
use crate::store::{Store, StoreResult};

/// Few sizes, so that each statement is prepared once.
const CHUNK_SIZES: [usize; 4] = [512, 64, 8, 1];

/// Where a walk over the users starts. No id is empty.
pub(super) const BEFORE_EVERY_ID: &str = "";

/// A row to insert: each column's name, with its value.
pub(super) type NewRow<'a, const N: usize> = [(&'static str, Cell<'a>); N];

/// Part of a row that is found by its table's primary key.
pub(super) trait LookedUp: DeserializeOwned {
    const TABLE: &str;
    const KEY: &str;
    /// The type's fields, in their order.
    const COLUMNS: &str;
}

/// A connection, which may be in a transaction.
pub(super) struct Db<'c> {
    connection: &'c mut AnyConnection,
    dialect: Dialect,
}

pub(super) struct Statement<'c> {
    connection: &'c mut AnyConnection,
    query: Query<'static, Any, AnyArguments>,
}

impl<'c> Db<'c> {
    pub(super) fn new(connection: &'c mut AnyConnection, dialect: Dialect) -> Self {
        Self {
            connection,
            dialect,
        }
    }

    pub(super) fn statement(&mut self, text: impl Into<String>) -> Statement<'_> {
        Statement {
            connection: self.connection,
            query: sqlx::query(AssertSqlSafe(text.into())),
        }
    }

    /// In `template`, `{ROWS}` stands for the column list and the values. `{ALL_COLUMNS}` sets
    /// every column in an `ON CONFLICT DO UPDATE`.
    pub(super) async fn insert<const N: usize>(
        &mut self,
        template: &str,
        rows: &[NewRow<'_, N>],
    ) -> StoreResult<Vec<Row>> {
        let Some(first) = rows.first() else {
            return Ok(Vec::new());
        };
        let columns = first.map(|(column, _)| column);
        let updates = columns.map(set_to_new_value);
        let template = template
            .replace("{ROWS}", &format!("({}) {{VALUES}}", columns.join(", ")))
            .replace("{ALL_COLUMNS}", &updates.join(", "));
        self.with_values(&template, &cells(rows)).await
    }

    /// Inserts each row, unless its first column picks one that is there. That one is given all
    /// the other columns but `kept`.
    pub(super) async fn upsert<const N: usize>(
        &mut self,
        table: &str,
        rows: &[NewRow<'_, N>],
        kept: &[&str],
    ) -> StoreResult<()> {
        let Some([(key, _), others @ ..]) = rows.first().map(|row| row.as_slice()) else {
            return Ok(());
        };
        let changed = others.iter().filter(|(column, _)| !kept.contains(column));
        let changes = changed.map(|(column, _)| set_to_new_value(column));
        let changes = Vec::from_iter(changes).join(", ");
        let template =
            format!("INSERT INTO {table} {{ROWS}} ON CONFLICT ({key}) DO UPDATE SET {changes}");
        self.insert(&template, rows).await?;
        Ok(())
    }

    /// In each row the first column picks a row of `table`, and the others are set there.
    pub(super) async fn update<const N: usize>(
        &mut self,
        table: &str,
        rows: &[NewRow<'_, N>],
    ) -> StoreResult<()> {
        let Some(first) = rows.first() else {
            return Ok(());
        };
        // Both databases call the columns of a list of values column1, column2 and so on.
        let mut pairs = (1..)
            .zip(first)
            .map(|(number, (column, _))| format!("{column} = new.column{number}"));
        let key = pairs.next().expect("a row has a key");
        let changes = Vec::from_iter(pairs).join(", ");
        let template = format!("UPDATE {table} SET {changes} FROM ({{VALUES}}) AS new WHERE {key}");
        self.with_values(&template, &cells(rows)).await?;
        Ok(())
    }

    /// The rows that have these keys. It must be in a transaction, or a pooler could part the
    /// statement from its values.
    ///
    /// The rows travel as JSON, because sqlx spends more on each cell than the database does on
    /// finding its row.
    pub(super) async fn look_up<T: LookedUp>(&mut self, keys: &[Cell<'_>]) -> StoreResult<Vec<T>> {
        let dialect = self.dialect;
        let template = format!(
            "SELECT {} AS found FROM {}",
            dialect.rows_as_json(T::COLUMNS),
            dialect.rows_by_key(T::TABLE, T::KEY)
        );
        let mut found = Vec::with_capacity(keys.len());
        for chunk in chunks(keys.as_chunks::<1>().0) {
            let mut select = self.with_chunk(&template, chunk);
            select.query = select.query.persistent(dialect.keeps_plans_of_look_ups());
            let json: String = select.row().await?.get("found")?;
            let rows: Vec<T> = serde_json::from_str(&json)
                .map_err(|error| Store::Sql.damaged(format!("{}: {error}", T::TABLE)))?;
            found.extend(rows);
        }
        Ok(found)
    }

    /// In `template`, `{VALUES}` stands for a list of these values.
    pub(super) async fn with_values<const N: usize>(
        &mut self,
        template: &str,
        values: &[[Cell<'_>; N]],
    ) -> StoreResult<Vec<Row>> {
        let mut found = Vec::new();
        for chunk in chunks(values) {
            found.extend(self.with_chunk(template, chunk).rows().await?);
        }
        Ok(found)
    }

    fn with_chunk<const N: usize>(
        &mut self,
        template: &str,
        chunk: &[[Cell<'_>; N]],
    ) -> Statement<'_> {
        let text = template.replace("{VALUES}", &self.dialect.values_list(chunk.len(), N));
        let mut statement = self.statement(text);
        for cell in chunk.as_flattened() {
            statement = statement.bind(*cell);
        }
        statement
    }
}

fn chunks<T>(mut values: &[T]) -> Vec<&[T]> {
    let mut chunks = Vec::new();
    while let Some(size) = CHUNK_SIZES.into_iter().find(|size| *size <= values.len()) {
        let (chunk, rest) = values.split_at(size);
        chunks.push(chunk);
        values = rest;
    }
    chunks
}

/// For an `ON CONFLICT DO UPDATE`.
fn set_to_new_value(column: &str) -> String {
    format!("{column} = excluded.{column}")
}

fn cells<'a, const N: usize>(rows: &[NewRow<'a, N>]) -> Vec<[Cell<'a>; N]> {
    rows.iter().map(|row| row.map(|(_, cell)| cell)).collect()
}

impl Statement<'_> {
    /// Binds the next of `$1`, `$2` and so on.
    pub(super) fn bind<'v>(mut self, value: impl Into<Cell<'v>>) -> Self {
        self.query = match value.into() {
            Cell::Number(number) => self.query.bind(number),
            Cell::Text(text) => self.query.bind(text),
            Cell::Bytes(bytes) => self.query.bind(bytes),
        };
        self
    }

    /// Returns how many rows it changed.
    pub(super) async fn run(self) -> StoreResult<u64> {
        Ok(self.query.execute(self.connection).await?.rows_affected())
    }

    pub(super) async fn rows(self) -> StoreResult<Vec<Row>> {
        let rows = self.query.fetch_all(self.connection).await?;
        Ok(rows.into_iter().map(Row).collect())
    }

    pub(super) async fn optional_row(self) -> StoreResult<Option<Row>> {
        Ok(self.rows().await?.pop())
    }

    pub(super) async fn row(self) -> StoreResult<Row> {
        self.optional_row()
            .await?
            .ok_or_else(|| Store::Sql.damaged("a row is missing"))
    }
}
