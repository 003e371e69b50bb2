//! Runs statements, over one row or many. A statement's text is always daybit's own, and whatever
//! a caller chose is bound to it.

use std::mem;

use sqlx::postgres::PgArguments;

use super::driver::{CombinedWrites, Connection, Dialect, Outcome, Param, Row, postgres, sqlite};
use super::installation::Sequences;
use crate::support::store_error::{Store, StoreResult};

/// Where a walk over the users starts. No id is empty.
pub(crate) const BEFORE_EVERY_ID: &str = "";

/// A row to insert: each column's name, with its value.
pub(crate) type NewRow<'a, const N: usize> = [(&'static str, Param<'a>); N];

/// A connection, which may be in a transaction.
pub(crate) struct Db<'c> {
    connection: &'c mut Connection,
    pub(super) dialect: Dialect,
    /// `Some` only under the write lock. The sequences are stored with the commit.
    pub(super) sequences: Option<Sequences>,
    deferred: CombinedWrites,
}

pub(crate) struct Statement<'s, 'c> {
    db: &'s mut Db<'c>,
    text: String,
    values: Vec<Param<'s>>,
}

impl<'c> Db<'c> {
    pub(super) fn new(connection: &'c mut Connection, dialect: Dialect) -> Self {
        Self {
            connection,
            dialect,
            sequences: None,
            deferred: CombinedWrites::default(),
        }
    }

    pub(crate) fn statement(&mut self, text: impl Into<String>) -> Statement<'_, 'c> {
        Statement {
            db: self,
            text: text.into(),
            values: Vec::new(),
        }
    }

    /// Runs statements that take no parameters, and returns the last one's rows.
    pub(crate) async fn script(&mut self, text: &str) -> StoreResult<Vec<Row>> {
        self.send_deferred().await?;
        self.connection.script(text).await
    }

    /// In `template`, `{ROWS}` stands for the column list and the values. `{ALL_COLUMNS}` sets
    /// every column in an `ON CONFLICT DO UPDATE`.
    pub(crate) async fn insert<const N: usize>(
        &mut self,
        template: &str,
        rows: &[NewRow<'_, N>],
    ) -> StoreResult<Vec<Row>> {
        let Some(first) = rows.first() else {
            return Ok(Vec::new());
        };
        self.with_values(&with_columns(template, first), &params(rows))
            .await
    }

    /// Like [`Db::insert`], for a statement that returns nothing and reads no other table. On
    /// PostgreSQL, consecutive deferred statements are sent in one round trip.
    pub(crate) async fn defer<const N: usize>(
        &mut self,
        template: &str,
        rows: &[NewRow<'_, N>],
    ) -> StoreResult<()> {
        let Some(first) = rows.first() else {
            return Ok(());
        };
        if self.dialect == Dialect::Sqlite {
            self.insert(template, rows).await?;
            return Ok(());
        }
        let template = with_columns(template, first);
        // One statement may not change a row twice.
        if self.deferred.has(&template) {
            self.send_deferred().await?;
        }
        self.deferred.add(&template, &params(rows))
    }

    /// The rows of `table` whose unique `key` is one of these.
    pub(crate) async fn look_up<'k>(
        &mut self,
        columns: &str,
        table: &str,
        key: &str,
        keys: impl IntoIterator<Item = impl Into<Param<'k>>>,
    ) -> StoreResult<Vec<Row>> {
        let keys: Vec<_> = keys.into_iter().map(|key| [key.into()]).collect();
        let select = self.dialect.rows_by_key(columns, table, key);
        self.with_values(&select, &keys).await
    }

    /// In `template`, `{VALUES}` stands for a list of these values, whose columns are called
    /// column1, column2 and so on. SQLite runs the statement once for each row of values.
    pub(crate) async fn with_values<const N: usize>(
        &mut self,
        template: &str,
        values: &[[Param<'_>; N]],
    ) -> StoreResult<Vec<Row>> {
        if values.is_empty() {
            return Ok(Vec::new());
        }
        self.send_deferred().await?;
        let outcome = match self.connection {
            Connection::Sqlite(connection) => {
                let one_row = format!("VALUES ({})", ["?"; N].join(", "));
                sqlite::run(connection, &template.replace("{VALUES}", &one_row), values)?
            }
            Connection::Postgres(connection) => {
                let mut arguments = PgArguments::default();
                let text = postgres::with_arrays(template, values, &mut arguments)?;
                postgres::run(connection, &text, arguments).await?
            }
        };
        Ok(outcome.rows)
    }

    async fn send_deferred(&mut self) -> StoreResult<()> {
        match self.connection {
            Connection::Postgres(connection) if !self.deferred.is_empty() => {
                mem::take(&mut self.deferred).send(connection).await
            }
            _ => Ok(()),
        }
    }
}

fn with_columns<const N: usize>(template: &str, row: &NewRow<'_, N>) -> String {
    let columns = row.map(|(column, _)| column);
    let template = template.replace("{ROWS}", &format!("({}) {{VALUES}}", columns.join(", ")));
    if !template.contains("{ALL_COLUMNS}") {
        return template;
    }
    let updates = columns.map(|column| format!("{column} = excluded.{column}"));
    template.replace("{ALL_COLUMNS}", &updates.join(", "))
}

fn params<'a, const N: usize>(rows: &[NewRow<'a, N>]) -> Vec<[Param<'a>; N]> {
    rows.iter().map(|row| row.map(|(_, param)| param)).collect()
}

impl<'s> Statement<'s, '_> {
    /// Binds the next of `$1`, `$2` and so on.
    pub(crate) fn bind<'v: 's>(mut self, value: impl Into<Param<'v>>) -> Self {
        self.values.push(value.into());
        self
    }

    pub(crate) fn bind_all(mut self, values: &[Param<'s>]) -> Self {
        self.values.extend(values);
        self
    }

    /// Returns how many rows it changed.
    pub(crate) async fn run(self) -> StoreResult<u64> {
        Ok(self.outcome().await?.rows_changed)
    }

    pub(crate) async fn rows(self) -> StoreResult<Vec<Row>> {
        Ok(self.outcome().await?.rows)
    }

    pub(crate) async fn optional_row(self) -> StoreResult<Option<Row>> {
        Ok(self.rows().await?.pop())
    }

    pub(crate) async fn row(self) -> StoreResult<Row> {
        self.optional_row()
            .await?
            .ok_or_else(|| Store::Sql.damaged("a row is missing"))
    }

    async fn outcome(self) -> StoreResult<Outcome> {
        self.db.send_deferred().await?;
        self.db.connection.run(&self.text, &self.values).await
    }
}
