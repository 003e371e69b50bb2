//! Distinguishes a store that is not up yet from a misconfigured one, for which waiting does not
//! help.

use std::io::ErrorKind;

use crate::support::error::Error;
use crate::support::store_error::{Store, StoreError};

const TRANSIENT_REDIS_CODES: [&str; 5] =
    ["LOADING", "BUSY", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN"];

/// Words that mark an error as permanent. When a cluster or sentinel connection fails, only the
/// error's text is available.
const PERMANENT_WORDS: [&str; 7] = [
    "knows no primary",
    "wrongpass",
    "noauth",
    "noperm",
    "authentication",
    "password",
    "certificate",
];

/// PostgreSQL is shutting down, has crashed, is starting, or has too many connections.
const TRANSIENT_SQL_CODES: [&str; 4] = ["57P01", "57P02", "57P03", "53300"];

/// Redis and PgBouncer give these transient errors the same code as permanent ones, so their text
/// has to be matched.
const TRANSIENT_WORDS: [&str; 5] = [
    "max number of clients",
    "server_login_retry",
    "server down",
    "cannot connect to server",
    "query_wait_timeout",
];

/// Returns the store that is not up yet, if that is what the error means.
pub(crate) fn unavailable_store(error: &anyhow::Error) -> Option<Store> {
    error.chain().find_map(|cause| {
        if let Some(error) = cause.downcast_ref::<sqlx::Error>() {
            return is_sql_transient(error).then_some(Store::Sql);
        }
        let error = match cause.downcast_ref() {
            Some(Error::Store(error)) => error,
            _ => cause.downcast_ref::<StoreError>()?,
        };
        let StoreError::Unavailable { store, .. } = error else {
            return None;
        };
        let is_transient = match store {
            Store::Redis => is_redis_transient(error),
            Store::Sql => match error.cause() {
                Some(error) => is_sqlite_locked(error),
                None => error.cause().is_none_or(is_sql_transient),
            },
        };
        is_transient.then_some(*store)
    })
}

fn is_redis_transient(error: &StoreError) -> bool {
    if let Some(code) = error.reply_code() {
        return TRANSIENT_REDIS_CODES.contains(&code) || has_transient_words(&error.to_string());
    }
    let text = error.to_string().to_lowercase();
    !PERMANENT_WORDS.iter().any(|word| text.contains(word))
}

fn is_sql_transient(error: &sqlx::Error) -> bool {
    match error {
        // A rejected certificate is reported as `InvalidData`.
        sqlx::Error::Io(error) => error.kind() != ErrorKind::InvalidData,
        sqlx::Error::Database(error) => {
            let code = error.code();
            code.is_some_and(|code| TRANSIENT_SQL_CODES.contains(&&*code))
                || has_transient_words(error.message())
        }
        _ => false,
    }
}

/// SQLite is locked while another server migrates it.
fn is_sqlite_locked(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)
}

fn has_transient_words(message: &str) -> bool {
    TRANSIENT_WORDS.iter().any(|words| message.contains(words))
}
