//! Statements over many rows at once.

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::Dialect;

/// Few sizes, so that each statement is prepared once.
const CHUNK_SIZES: [usize; 4] = [512, 64, 8, 1];

#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    Number(i64),
    Text(&'a str),
}

impl From<i64> for Cell<'_> {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Cell<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Cell<'_> {
    fn from(flag: bool) -> Self {
        Self::Number(flag.into())
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl Dialect {
    /// Runs a statement with `{ROWS}` replaced by a `VALUES` list of bound parameters.
    pub(super) async fn for_rows<const N: usize>(
        self,
        db: &mut AnyConnection,
        statement: &'static str,
        mut rows: &[[Cell<'_>; N]],
    ) -> sqlx::Result<Vec<AnyRow>> {
        let mut found = Vec::new();
        while let Some(size) = CHUNK_SIZES.into_iter().find(|size| *size <= rows.len()) {
            let (chunk, rest) = rows.split_at(size);
            let mut query = sqlx::query(AssertSqlSafe(
                statement.replace("{ROWS}", &self.values(size, N)),
            ));
            for cell in chunk.as_flattened() {
                query = match *cell {
                    Cell::Number(number) => query.bind(number),
                    Cell::Text(text) => query.bind(text),
                };
            }
            found.extend(query.fetch_all(&mut *db).await?);
            rows = rest;
        }
        Ok(found)
    }

    // SQLite knows `$1` too, but finds each by a linear search.
    fn values(self, rows: usize, columns: usize) -> String {
        let mut text = String::from("VALUES (");
        for index in 0..rows * columns {
            if index > 0 {
                text += if index % columns == 0 { "),(" } else { "," };
            }
            match self {
                Self::Sqlite => text.push('?'),
                Self::Postgres => text += &format!("${}", index + 1),
            }
        }
        text + ")"
    }
}
