//! Reads and changes users.
//!
//! A user is one row of the table `users`. Its `Record` holds their settings, their wallet and
//! their days in each track. A read loads the record from Redis or SQL, and runs the rules engine
//! over it to give a [`UserView`] as of now. Every change is a [`Command`] for the [`write`]
//! module.

mod actions;
mod bulk;
mod directory;
mod directory_queries;
mod history;
mod import;
mod listing;
mod opening;
mod purchase;
mod read;
mod shared_streak;
mod state;
mod undo;
mod view;
mod write;

use std::sync::Arc;

pub(crate) use self::bulk::per_user;
pub(crate) use self::directory::Directory;
pub(crate) use self::directory_queries::{UserFilter, count_users};
pub(crate) use self::import::{import_days, new_import_id};
pub(crate) use self::shared_streak::{MOST_SHARING, count_shared_streak, shared_streak_of};
pub(crate) use self::state::Audience;
pub(crate) use self::undo::{UndoRequest, UndoTarget, Undone};
pub(crate) use self::view::UserView;
pub(crate) use self::write::{
    Command, CommandResult, Merged, Mode, Priority, Restored, RestoredUser, UploadedLedger, Writer,
    erase_user,
};

use self::read::UserLoader;
use crate::bitmaps::Cache;
use crate::db::Sql;
use crate::rules::Context;
use crate::support::batcher::Batcher;
use crate::support::error::Result;
use crate::zones::Zones;

pub(crate) struct Users {
    context: Arc<Context>,
    sql: Arc<Sql>,
    cache: Arc<Cache>,
    loader: Batcher<UserLoader>,
    writer: Writer,
}

impl Users {
    pub(crate) fn new(
        context: Arc<Context>,
        sql: Arc<Sql>,
        cache: Arc<Cache>,
        writer: Writer,
    ) -> Self {
        let loader = UserLoader {
            sql: sql.clone(),
            cache: cache.clone(),
        };
        Self {
            loader: Batcher::start(loader),
            writer,
            context,
            sql,
            cache,
        }
    }
}

/// Checks the name of a zone that a caller sent, and corrects its letter case.
pub(crate) fn known_zone(text: Option<&str>) -> Result<Option<&'static str>> {
    Ok(text.map(Zones::name).transpose()?)
}
