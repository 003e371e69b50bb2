//! Checks that the database can be reached, and will work as it is set up.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sqlx::{Connection as _, PgConnection};

use super::connection::{Connection, Role};
use super::dialect::Dialect;
use super::url::DatabaseUrl;
use crate::support::store_error::Store;

const DEADLINE: Duration = Duration::from_secs(5);

/// `SQL_ASCII` stores whatever bytes it is given.
const ENCODINGS_FOR_ANY_TEXT: [&str; 2] = ["UTF8", "SQL_ASCII"];
/// duplicate_prepared_statement and invalid_sql_statement_name.
const MIXED_UP_STATEMENTS: [&str; 2] = ["42P05", "26000"];

impl DatabaseUrl {
    /// Changes nothing.
    pub(crate) async fn check_usable(&self) -> anyhow::Result<()> {
        let checked = tokio::time::timeout(DEADLINE, self.check_connections()).await;
        checked.map_err(|_| Store::Sql.too_slow())?
    }

    async fn check_connections(&self) -> anyhow::Result<()> {
        if self.dialect == Dialect::Sqlite {
            let opened = Connection::open(self, Role::Reader).await;
            return opened.map(drop).context("cannot connect to the database");
        }
        // A pooler mixes up unnamed statements too, but only under load.
        let url = self.with_named_statements()?;
        let mut first = url.connect().await.or_else(|error| {
            self.check_files()?;
            Err(error)
        })?;
        let mut second = url.connect().await?;
        // A pooler that does not track prepared statements mixes up those of the two connections.
        check_encoding(&mut first).await?;
        check_encoding(&mut second).await?;
        check_encoding(&mut first).await?;
        second.close().await?;
        Ok(first.close().await?)
    }

    async fn connect(&self) -> anyhow::Result<PgConnection> {
        let connection = PgConnection::connect(&self.text).await;
        connection.context("cannot connect to the database")
    }
}

async fn check_encoding(connection: &mut PgConnection) -> anyhow::Result<()> {
    let select = sqlx::query_scalar("SELECT current_setting('server_encoding')");
    let encoding: String = match select.fetch_one(connection).await {
        Err(error) if has_mixed_up_statements(&error) => bail!(
            "a pooler in front of PostgreSQL mixes up prepared statements. Use PgBouncer 1.21 \
             or later with max_prepared_statements above 0, or pool_mode = session, or connect \
             directly"
        ),
        result => result.context("cannot read the database")?,
    };
    ensure!(
        ENCODINGS_FOR_ANY_TEXT.contains(&encoding.as_str()),
        "the database's encoding is {encoding}, which cannot hold every user's name. Copy it into \
         one made with `createdb --encoding UTF8 --template template0`"
    );
    Ok(())
}

fn has_mixed_up_statements(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| MIXED_UP_STATEMENTS.contains(&&*code))
}
