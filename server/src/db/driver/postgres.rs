//! Runs statements on PostgreSQL. Many rows are sent as one array for each column, so one prepared
//! statement serves any number of rows.

use std::sync::Arc;

use futures_util::TryStreamExt;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::{Arguments, AssertSqlSafe, Column, Either, Executor, PgConnection, TypeInfo};
use sqlx::{Encode, Postgres, Row as _, Type};

use super::connection::Outcome;
use super::value::{Param, Row, Value};
use crate::support::store_error::{Store, StoreResult};

/// Writes that are sent together, as one statement, to save a round trip each.
#[derive(Default)]
pub(crate) struct CombinedWrites {
    templates: Vec<String>,
    statements: Vec<String>,
    arguments: PgArguments,
}

impl CombinedWrites {
    pub(crate) fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub(crate) fn has(&self, template: &str) -> bool {
        self.templates.iter().any(|added| added == template)
    }

    pub(crate) fn add<const N: usize>(
        &mut self,
        template: &str,
        rows: &[[Param<'_>; N]],
    ) -> StoreResult<()> {
        let statement = with_arrays(template, rows, &mut self.arguments)?;
        let name = format!("write{}", self.statements.len());
        self.statements.push(format!("{name} AS ({statement})"));
        self.templates.push(template.into());
        Ok(())
    }

    pub(crate) async fn send(self, connection: &mut PgConnection) -> StoreResult<()> {
        let text = format!("WITH {} SELECT", self.statements.join(", "));
        run(connection, &text, self.arguments).await?;
        Ok(())
    }
}

pub(super) async fn script(connection: &mut PgConnection, text: &str) -> StoreResult<Vec<Row>> {
    let mut results = connection.fetch_many(sqlx::raw_sql(AssertSqlSafe(text)));
    let mut of_last_statement = Vec::new();
    let mut of_this_statement = Vec::new();
    while let Some(result) = results.try_next().await? {
        match result {
            Either::Left(_) => of_last_statement = std::mem::take(&mut of_this_statement),
            Either::Right(row) => of_this_statement.push(row),
        }
    }
    read_rows(&of_last_statement)
}

pub(crate) async fn run(
    connection: &mut PgConnection,
    text: &str,
    arguments: PgArguments,
) -> StoreResult<Outcome> {
    let mut results = connection.fetch_many(sqlx::query_with(AssertSqlSafe(text), arguments));
    let mut rows = Vec::new();
    let mut rows_changed = 0;
    while let Some(result) = results.try_next().await? {
        match result {
            Either::Left(done) => rows_changed = done.rows_affected(),
            Either::Right(row) => rows.push(row),
        }
    }
    Ok(Outcome {
        rows: read_rows(&rows)?,
        rows_changed,
    })
}

pub(super) fn arguments(values: &[Param<'_>]) -> StoreResult<PgArguments> {
    let mut arguments = PgArguments::default();
    for value in values {
        match *value {
            Param::Number(number) => add(&mut arguments, number)?,
            Param::Text(text) => add(&mut arguments, text)?,
            Param::Bytes(bytes) => add(&mut arguments, bytes)?,
        }
    }
    Ok(arguments)
}

/// Binds the rows as arrays, and returns the template with those in place of `{VALUES}`. There must
/// be at least one row.
pub(crate) fn with_arrays<const N: usize>(
    template: &str,
    rows: &[[Param<'_>; N]],
    arguments: &mut PgArguments,
) -> StoreResult<String> {
    let mut columns = Vec::new();
    for column in 0..N {
        let params = rows.iter().map(|row| row[column]);
        match rows[0][column] {
            Param::Number(_) => add(arguments, Vec::from_iter(params.map(Param::number)))?,
            Param::Text(_) => add(arguments, Vec::from_iter(params.map(Param::text)))?,
            Param::Bytes(_) => add(arguments, Vec::from_iter(params.map(Param::bytes)))?,
        }
        columns.push(format!(
            "unnest(${}) AS column{}",
            arguments.len(),
            column + 1
        ));
    }
    // With `unnest` in a FROM clause, PostgreSQL would first copy each array into a table of its
    // own.
    let values = format!("SELECT {}", columns.join(", "));
    Ok(template.replace("{VALUES}", &values))
}

pub(crate) fn add<'v>(
    arguments: &mut PgArguments,
    value: impl Encode<'v, Postgres> + Type<Postgres>,
) -> StoreResult<()> {
    let added = arguments.add(value);
    added.map_err(|error| Store::Sql.unavailable(error))
}

fn read_rows(rows: &[PgRow]) -> StoreResult<Vec<Row>> {
    let Some(first) = rows.first() else {
        return Ok(Vec::new());
    };
    let names = first.columns().iter().map(|column| column.name().into());
    let columns: Arc<[String]> = names.collect();
    let read_row = |row: &PgRow| {
        let values = (0..columns.len()).map(|index| read_value(row, index));
        Ok(Row {
            columns: columns.clone(),
            values: values.collect::<sqlx::Result<_>>()?,
        })
    };
    rows.iter().map(read_row).collect()
}

fn read_value(row: &PgRow, index: usize) -> sqlx::Result<Value> {
    let value = match row.column(index).type_info().name() {
        "INT2" | "INT4" | "INT8" => row
            .try_get_unchecked::<Option<_>, _>(index)?
            .map(Value::Number),
        "BYTEA" => row.try_get::<Option<_>, _>(index)?.map(Value::Bytes),
        _ => row.try_get::<Option<_>, _>(index)?.map(Value::Text),
    };
    Ok(value.unwrap_or(Value::Null))
}
