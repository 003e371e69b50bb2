//! The two databases, for the parts that measure both.

use std::sync::Arc;

use crate::harness::{Database, Daybit, Postgres, RedisServer, Setup};

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Sqlite,
    Postgres,
}

impl Kind {
    pub(crate) const BOTH: [Self; 2] = [Self::Sqlite, Self::Postgres];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sqlite => "SQLite",
            Self::Postgres => "PostgreSQL",
        }
    }

    /// A server with the default rules, on a new database of this kind and a new Redis.
    pub(crate) async fn serve(self) -> (Daybit, RedisServer) {
        let redis = RedisServer::start(&[]).await;
        let daybit = self.setup("", &redis.url()).await.start().await;
        (daybit, redis)
    }

    /// For a server on a new database of this kind.
    pub(crate) async fn setup(self, config: &str, redis_url: &str) -> Setup {
        let database = Arc::new(self.start().await);
        let setup = Setup::bare(config).on_database(&database);
        setup.with("REDIS_URL", redis_url)
    }

    pub(crate) async fn start(self) -> Database {
        match self {
            Self::Sqlite => Database::Sqlite(tempfile::tempdir().unwrap()),
            Self::Postgres => {
                // PostgreSQL's own defaults, which the tests turn down.
                let settings = ["fsync=on", "shared_buffers=128MB"];
                Database::Postgres(Postgres::start_with(&settings, &[]).await.into())
            }
        }
    }
}
