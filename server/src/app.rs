//! Wiring only: builds each component from the stores and the components that it needs.

use std::sync::Arc;

use tokio::sync::Notify;

use crate::boards::{Boards, FloorKeeper};
use crate::clock::Clock;
use crate::config::Config;
use crate::figures::Figures;
use crate::horizons::Horizons;
use crate::jobs::Supervisor;
use crate::ledger::{Drain, Ledger};
use crate::metrics::Metrics;
use crate::monitor::Monitor;
use crate::notices::{Ringer, Sweeper};
use crate::readiness::Probes;
use crate::recovery::{Adopter, Mender, Rebuilder, Watch};
use crate::rule_editor::RuleEditor;
use crate::rules::{RuleCopier, RuleKeeper};
use crate::sessions::Sessions;
use crate::store::{ServerId, Stores};
use crate::upkeep::{
    Archiver, CatchUp, Exporter, OldKeys, OutageForecast, Repairer, Restorer, Upgrader, Verifier,
};
use crate::users::{DiceKey, Directory, Eraser, Users};
use crate::webhooks::{Webhooks, register_endpoints};

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) clock: Arc<Clock>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) rules: Arc<RuleKeeper>,
    pub(crate) rule_editor: RuleEditor,
    pub(crate) users: Arc<Users>,
    pub(crate) eraser: Eraser,
    pub(crate) directory: Directory,
    pub(crate) sessions: Sessions,
    pub(crate) ledger: Ledger,
    pub(crate) boards: Arc<Boards>,
    pub(crate) figures: Arc<Figures>,
    pub(crate) webhooks: Arc<Webhooks>,
    pub(crate) archiver: Arc<Archiver>,
    pub(crate) exporter: Arc<Exporter>,
    pub(crate) restorer: Restorer,
    pub(crate) verifier: Arc<Verifier>,
    pub(crate) repairer: Repairer,
    pub(crate) monitor: Monitor,
    pub(crate) probes: Probes,
    pub(crate) outage_forecast: OutageForecast,
    rule_copier: Arc<RuleCopier>,
    catch_up: Arc<CatchUp>,
    ringer: Arc<Ringer>,
    sweeper: Sweeper,
    upgrader: Upgrader,
    watch: Watch,
    rebuilder: Rebuilder,
    adopter: Arc<Adopter>,
    drain: Arc<Drain>,
    stores: Stores,
}

impl App {
    /// Needs no store to answer.
    pub(crate) fn new(
        config: Config,
        clock: Clock,
        stores: Stores,
        dice_key: Vec<u8>,
    ) -> anyhow::Result<Self> {
        let Stores { redis, sql } = &stores;
        let clock = Arc::new(clock);
        let metrics = Arc::new(Metrics::new()?);
        let horizons = Horizons::new(&config);

        let rules = Arc::new(RuleKeeper::new(
            sql.clone(),
            clock.clone(),
            config.base_rules(),
        ));

        let epoch_changed = Arc::new(Notify::new());
        let users = Arc::new(Users {
            redis: redis.clone(),
            sql: sql.clone(),
            clock: clock.clone(),
            rules: rules.clone(),
            dice_key: DiceKey::new(&dice_key),
            configured_horizons: horizons,
            conflicts: metrics.conflicts.clone(),
            epoch_changed: epoch_changed.clone(),
        });
        let drain = Arc::new(Drain::new(
            redis.clone(),
            sql.clone(),
            users.clone(),
            metrics.drained.clone(),
        ));
        let mender = Arc::new(Mender {
            redis: redis.clone(),
            sql: sql.clone(),
            users: users.clone(),
            drain: drain.clone(),
        });
        let adopter = Arc::new(Adopter {
            redis: redis.clone(),
            sql: sql.clone(),
            users: users.clone(),
            drain: drain.clone(),
        });
        let watch = Watch {
            redis: redis.clone(),
            sql: sql.clone(),
            mender: mender.clone(),
            epoch_changed,
        };
        let verifier = Arc::new(Verifier {
            redis: redis.clone(),
            sql: sql.clone(),
            users: users.clone(),
            drain: drain.clone(),
            watch: watch.clone(),
            clock: clock.clone(),
            horizons,
        });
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
            metrics: metrics.clone(),
        });
        let catch_up = Arc::new(CatchUp {
            sql: sql.clone(),
            users: users.clone(),
            drain: drain.clone(),
            server: ServerId::random(),
            finished: 0.into(),
        });
        let ringer = Arc::new(Ringer {
            sql: sql.clone(),
            users: users.clone(),
            drain: drain.clone(),
            sent: metrics.notices.clone(),
        });
        let webhooks = Arc::new(Webhooks::new(sql.clone(), &clock, &config, &metrics)?);

        Ok(Self {
            rule_editor: RuleEditor {
                rules: rules.clone(),
                drain: drain.clone(),
            },
            eraser: Eraser {
                redis: redis.clone(),
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
                watch: watch.clone(),
            },
            directory: Directory {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            sessions: Sessions {
                redis: redis.clone(),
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
                redis: redis.clone(),
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
                watch: watch.clone(),
            }),
            restorer: Restorer {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            outage_forecast: OutageForecast {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            sweeper: Sweeper {
                sql: sql.clone(),
                users: users.clone(),
            },
            upgrader: Upgrader {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
            },
            repairer: Repairer {
                sql: sql.clone(),
                users: users.clone(),
                drain: drain.clone(),
                verifier: verifier.clone(),
                mender,
                adopter: adopter.clone(),
            },
            rebuilder: Rebuilder {
                redis: redis.clone(),
                sql: sql.clone(),
                users: users.clone(),
            },
            monitor: Monitor {
                redis: redis.clone(),
                sql: sql.clone(),
                archiver: archiver.clone(),
                catch_up: catch_up.clone(),
                ringer: ringer.clone(),
                webhooks: webhooks.clone(),
                metrics: metrics.clone(),
            },
            rule_copier: Arc::new(RuleCopier::new(rules.clone(), redis.clone(), dice_key)),
            probes: Probes::new(redis.clone(), sql.clone()),
            config,
            clock,
            metrics,
            rules,
            users,
            figures,
            webhooks,
            archiver,
            verifier,
            catch_up,
            ringer,
            watch,
            adopter,
            drain,
            stores,
        })
    }

    /// All of the start that needs SQL. It is quick if the stores are in step already.
    pub(crate) async fn finish_start(&self) -> anyhow::Result<()> {
        self.clock.recall().await?;
        self.rules.apply_file(&self.config.rules).await?;
        register_endpoints(&self.stores.sql, &self.config).await?;
        self.rebuilder.run().await?;
        self.compare_stores().await;
        self.adopter.adopt_all_if_due().await?;
        // Its job tries again, and reports a failure.
        drop(self.rule_copier.copy_if_due().await);
        Ok(())
    }

    /// Even if it fails for want of SQL, it lets a Redis that has restarted take check-ins.
    pub(crate) async fn compare_stores(&self) {
        if let Err(error) = self.watch.check().await {
            tracing::warn!(%error, "Redis will be compared with the database in the background");
        }
    }

    /// Starts the one job that check-ins need.
    pub(crate) fn supervise(&self) -> Supervisor {
        let mut jobs = Supervisor::new(self.metrics.job_failures.clone());
        self.watch.start_job(&mut jobs);
        jobs
    }

    /// Only after `finish_start`.
    pub(crate) fn start_other_jobs(&self, jobs: &mut Supervisor) {
        self.clock.start_job(jobs);
        jobs.start(self.rules.clone());
        jobs.start(self.rule_copier.clone());
        self.drain.start_job(jobs);
        self.webhooks.start_jobs(jobs);
        jobs.start(self.upgrader.clone());
        jobs.start(self.catch_up.clone());
        jobs.start(self.ringer.clone());
        jobs.start(self.sweeper.clone());
        jobs.start(FloorKeeper::new(
            self.stores.sql.clone(),
            self.clock.clone(),
            self.metrics.drained.clone(),
        ));
        // A test clock jumps about, so old things go only when someone asks.
        if !self.clock.is_test() {
            self.archiver.start_jobs(jobs, &self.config.archive);
            self.boards.start_job(jobs);
            jobs.start(OldKeys {
                redis: self.stores.redis.clone(),
                clock: self.clock.clone(),
            });
        }
    }

    /// Any job can be cut off anywhere. This only saves the next server some waiting.
    pub(crate) async fn tidy_up(&self) -> anyhow::Result<()> {
        self.webhooks.release().await?;
        self.drain.flush_all().await?;
        self.rule_copier.copy_if_due().await?;
        self.stores.sql.close().await;
        Ok(())
    }
}
