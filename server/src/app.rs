//! Wiring only: builds each component from the stores and the components that it needs.

use std::sync::Arc;

use crate::boards::Boards;
use crate::clock::Clock;
use crate::config::Config;
use crate::figures::Figures;
use crate::horizons::Horizons;
use crate::jobs::Supervisor;
use crate::ledger::{Drain, Ledger};
use crate::metrics::Metrics;
use crate::monitor::Monitor;
use crate::readiness::Probes;
use crate::store::Stores;
use crate::upkeep::{Archiver, Exporter, Restorer, Upgrader, Verifier};
use crate::users::{Directory, Eraser, Users};
use crate::webhooks::Webhooks;

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) clock: Arc<Clock>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) users: Arc<Users>,
    pub(crate) eraser: Eraser,
    pub(crate) directory: Directory,
    pub(crate) ledger: Ledger,
    pub(crate) boards: Arc<Boards>,
    pub(crate) figures: Arc<Figures>,
    pub(crate) webhooks: Arc<Webhooks>,
    pub(crate) archiver: Arc<Archiver>,
    pub(crate) exporter: Arc<Exporter>,
    pub(crate) restorer: Restorer,
    pub(crate) verifier: Verifier,
    pub(crate) monitor: Monitor,
    pub(crate) probes: Probes,
    upgrader: Upgrader,
    drain: Arc<Drain>,
    stores: Stores,
}

impl App {
    pub(crate) async fn new(config: Config, clock: Clock, stores: Stores) -> anyhow::Result<Self> {
        let Stores { redis, sql } = &stores;
        let clock = Arc::new(clock);
        let metrics = Arc::new(Metrics::new()?);
        let horizons = Horizons::new(&config);

        let users = Arc::new(Users {
            redis: redis.clone(),
            sql: sql.clone(),
            clock: clock.clone(),
            rules: config.rules(),
            horizons,
            conflicts: metrics.conflicts.clone(),
        });
        let drain = Arc::new(Drain::new(
            redis.clone(),
            sql.clone(),
            metrics.drained.clone(),
        ));
        let figures = Arc::new(Figures {
            redis: redis.clone(),
            users: users.clone(),
            clock: clock.clone(),
            horizons,
        });
        let archiver = Arc::new(Archiver {
            sql: sql.clone(),
            users: users.clone(),
            drain: drain.clone(),
            figures: figures.clone(),
            clock: clock.clone(),
            horizons,
            metrics: metrics.clone(),
        });
        let webhooks = Arc::new(Webhooks::register(sql.clone(), &config, &metrics).await?);

        Ok(Self {
            eraser: Eraser {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            directory: Directory {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            ledger: Ledger {
                sql: sql.clone(),
                drain: drain.clone(),
            },
            boards: Arc::new(Boards {
                sql: sql.clone(),
                clock: clock.clone(),
            }),
            exporter: Arc::new(Exporter {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            }),
            restorer: Restorer {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            upgrader: Upgrader {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            verifier: Verifier {
                redis: redis.clone(),
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
                clock: clock.clone(),
                horizons,
            },
            monitor: Monitor {
                redis: redis.clone(),
                sql: sql.clone(),
                archiver: archiver.clone(),
                webhooks: webhooks.clone(),
                metrics: metrics.clone(),
            },
            probes: Probes::new(redis.clone(), sql.clone()),
            config,
            clock,
            metrics,
            users,
            figures,
            webhooks,
            archiver,
            drain,
            stores,
        })
    }

    pub(crate) fn start_jobs(&self) -> Supervisor {
        let mut jobs = Supervisor::new(self.metrics.job_failures.clone());
        self.clock.start_job(&mut jobs);
        self.drain.start_job(&mut jobs);
        self.webhooks.start_jobs(&mut jobs);
        jobs.start(self.upgrader.clone());
        // A test clock jumps about, so old things go only when someone asks.
        if !self.clock.is_test() {
            self.archiver.start_jobs(&mut jobs, &self.config.archive);
            self.boards.start_job(&mut jobs);
        }
        jobs
    }

    /// Any job can be cut off anywhere. This only saves the next server some waiting.
    pub(crate) async fn tidy_up(&self) -> anyhow::Result<()> {
        self.webhooks.release().await?;
        self.drain.flush_all().await?;
        self.stores.sql.close().await;
        Ok(())
    }
}
