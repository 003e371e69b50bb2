//! Tells a store that is not up yet from one that is set up wrongly, for which waiting is no use.

use std::io::ErrorKind;

use crate::support::error::Error;
use crate::support::store_error::{Store, StoreError};

const TRANSIENT_REDIS_CODES: [&str; 5] =
    ["LOADING", "BUSY", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN"];

/// Of a cluster's or a sentinel's failed connection, only the words are passed on.
const WORDS_OF_REFUSAL: [&str; 7] = [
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

/// Redis and PgBouncer give these the code that they give to lasting errors.
const TRANSIENT_WORDS: [&str; 5] = [
    "max number of clients",
    "server_login_retry",
    "server down",
    "cannot connect to server",
    "query_wait_timeout",
];

/// The store that may yet come up, if that is what the error is about.
pub(crate) fn unavailable_store(error: &anyhow::Error) -> Option<Store> {
    error.chain().find_map(|cause| {
        if let Some(error) = cause.downcast_ref::<sqlx::Error>() {
            return is_sql_late(error).then_some(Store::Sql);
        }
        let error = match cause.downcast_ref() {
            Some(Error::Store(error)) => error,
            _ => cause.downcast_ref::<StoreError>()?,
        };
        let StoreError::Unavailable { store, .. } = error else {
            return None;
        };
        let is_late = match store {
            Store::Redis => is_redis_late(error),
            Store::Sql => match error.cause() {
                Some(error) => is_sqlite_locked(error),
                None => error.cause().is_none_or(is_sql_late),
            },
        };
        is_late.then_some(*store)
    })
}

fn is_redis_late(error: &StoreError) -> bool {
    if let Some(code) = error.reply_code() {
        return TRANSIENT_REDIS_CODES.contains(&code) || has_transient_words(&error.to_string());
    }
    let text = error.to_string().to_lowercase();
    !WORDS_OF_REFUSAL.iter().any(|word| text.contains(word))
}

fn is_sql_late(error: &sqlx::Error) -> bool {
    match error {
        // That kind is how a certificate is refused.
        sqlx::Error::Io(error) => error.kind() != ErrorKind::InvalidData,
        sqlx::Error::Database(error) => {
            let code = error.code();
            code.is_some_and(|code| TRANSIENT_SQL_CODES.contains(&&*code))
                || has_transient_words(error.message())
        }
        _ => false,
    }
}

/// As it is while another server migrates it.
fn is_sqlite_locked(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)
}

fn has_transient_words(message: &str) -> bool {
    TRANSIENT_WORDS.iter().any(|words| message.contains(words))
}
