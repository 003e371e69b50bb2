//! The console's sessions. Each is a key that expires with it.

use std::{sync::LazyLock, time::Duration};

use super::{Redis, connection::Script};
use crate::store::StoreResult;

static OPEN: LazyLock<Script> = LazyLock::new(|| Script::new(include_str!("open_session.lua")));

impl Redis {
    pub(crate) async fn open_session(&self, id: &str, lifetime: Duration) -> StoreResult<()> {
        let key = self.keys.session(id);
        self.background
            .eval(&OPEN, &[&key], &lifetime.as_secs())
            .await
    }

    pub(crate) async fn has_session(&self, id: &str) -> StoreResult<bool> {
        let key = self.keys.session(id);
        self.background
            .query(&key, redis::cmd("EXISTS").arg(&key))
            .await
    }

    pub(crate) async fn close_session(&self, id: &str) -> StoreResult<()> {
        let key = self.keys.session(id);
        self.background
            .query(&key, redis::cmd("DEL").arg(&key))
            .await
    }
}
