//! Reading and changing one user: the clock, `shared`'s rules and the stores, put together.
//!
//! Every change is a command for the [`write`] module.

mod actions;
mod directory;
mod directory_queries;
mod erasure;
mod guest_days;
mod history;
mod idempotency;
mod import;
mod listing;
mod many;
mod read;
mod retired_ids;
mod shared_streak;
mod used_keys;
mod view;
mod write;

use std::{io, sync::Arc};

use daybit_shared::wire::UserId;
use daybit_shared::{Day, Month, Rules, WallClock};

pub(crate) use self::directory::Directory;
pub(crate) use self::directory_queries::{UserFilter, count_users};
pub(crate) use self::erasure::{erase_user, purge_erased_users, retire_id};
pub(crate) use self::idempotency::RequestKey;
pub(crate) use self::many::per_user;
pub(crate) use self::retired_ids::RetiredId;
pub(crate) use self::used_keys::{UsedKey, delete_ended_keys, store_used_keys};
pub(crate) use self::view::{Audience, UserView};
pub(crate) use self::write::{
    Answer, Command, Mode, Priority, Report, Restored, RestoredUser, UploadedLedger,
};

use self::read::Loads;
use self::write::Writer;
use crate::bitmaps::Cache;
use crate::db::Sql;
use crate::rules::{Context, Present, Rulebook};
use crate::support::batcher::Batcher;
use crate::support::error::Result;
use crate::zones::Zones;

pub(crate) struct Users {
    pub(crate) context: Arc<Context>,
    sql: Arc<Sql>,
    cache: Arc<Cache>,
    loads: Batcher<Loads>,
    writer: Writer,
}

impl Users {
    pub(crate) fn start(
        context: Arc<Context>,
        sql: Arc<Sql>,
        cache: Arc<Cache>,
    ) -> io::Result<Self> {
        let loads = Loads {
            sql: sql.clone(),
            cache: cache.clone(),
        };
        Ok(Self {
            loads: Batcher::start(loads),
            writer: Writer::start(&sql, &cache, &context)?,
            context,
            sql,
            cache,
        })
    }

    pub(crate) async fn submit(
        &self,
        priority: Priority,
        user: &UserId,
        command: Command,
    ) -> Result<Answer> {
        self.writer.submit(priority, user, command).await
    }

    pub(crate) fn present(&self) -> Present {
        self.context.present()
    }

    pub(crate) fn book(&self) -> Arc<Rulebook> {
        self.context.rules.book()
    }

    pub(crate) fn default_rules(&self) -> Arc<Rules> {
        self.book().default_track().clone()
    }

    /// Redis holds the default track's months from this one on.
    pub(crate) fn first_open_month(&self) -> Month {
        let Present { book, moment, .. } = self.present();
        self.context
            .horizons
            .first_open_month(book.default_track(), moment.utc_day())
    }

    /// Days and events from before this month may have been forgotten.
    pub(crate) fn first_kept_month(&self) -> Month {
        let Present { book, moment, .. } = self.present();
        self.context
            .horizons
            .first_kept_month(book.default_track(), moment.utc_day())
    }

    /// Today for those who have no zone.
    pub(crate) fn default_today(&self) -> Day {
        let Present { book, moment, .. } = self.present();
        moment.day_in(book.default_track().clock())
    }
}

/// Checks a zone that a caller named, and gives it its proper letter case.
pub(crate) fn known_zone(text: Option<&str>) -> Result<Option<&'static str>> {
    Ok(text.map(Zones::name).transpose()?)
}
