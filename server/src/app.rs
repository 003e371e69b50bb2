//! Wiring only: builds each component from the stores and the components that it needs.

use std::sync::{Arc, Mutex};

use anyhow::Context as _;

use crate::backup::{BackupFolder, DailyBackups, Exporter, Restorer, Sources};
use crate::bitmaps::{Cache, Rebuilder, RedisAddress, Replicator};
use crate::boards::Boards;
use crate::books::{Books, ExpiryPass};
use crate::clock::Clock;
use crate::config::Config;
use crate::db::{Installation, ServerId, Sql};
use crate::drafts::Drafts;
use crate::figures::Figures;
use crate::group_progress::GroupProgress;
use crate::groups::Groups;
use crate::health::{Monitor, Probes};
use crate::imports::{ImportUndoer, Importer, Uploads};
use crate::ledger::Ledger;
use crate::notices::{NoticeCleanup, Scheduler};
use crate::retention::{Archiver, Eraser, Housekeeping};
use crate::rule_changes::{CatchUp, OutageForecast, RuleEditor};
use crate::rules::{Context, DiceKey, RuleStore, Trigger};
use crate::sessions::Sessions;
use crate::shop::Shop;
use crate::support::jobs::Supervisor;
use crate::support::metrics::Metrics;
use crate::support::store_error::StoreResult;
use crate::users::{Directory, Users, Writer};
use crate::verify::Verifier;
use crate::webhooks::{Webhooks, register_endpoints};

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) clock: Arc<Clock>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) rules: Arc<RuleStore>,
    pub(crate) rule_editor: RuleEditor,
    pub(crate) context: Arc<Context>,
    pub(crate) users: Arc<Users>,
    pub(crate) eraser: Arc<Eraser>,
    pub(crate) directory: Directory,
    pub(crate) sessions: Sessions,
    pub(crate) drafts: Drafts,
    pub(crate) uploads: Uploads,
    pub(crate) importer: Importer,
    pub(crate) import_undoer: ImportUndoer,
    pub(crate) ledger: Ledger,
    pub(crate) shop: Shop,
    pub(crate) boards: Arc<Boards>,
    pub(crate) groups: Arc<Groups>,
    pub(crate) group_progress: GroupProgress,
    pub(crate) figures: Figures,
    pub(crate) webhooks: Arc<Webhooks>,
    pub(crate) archiver: Arc<Archiver>,
    pub(crate) exporter: Arc<Exporter>,
    pub(crate) restorer: Restorer,
    pub(crate) verifier: Verifier,
    pub(crate) monitor: Monitor,
    pub(crate) probes: Probes,
    pub(crate) outage_forecast: OutageForecast,
    pub(crate) replicator: Arc<Replicator>,
    backups: Arc<DailyBackups>,
    books: Arc<Books>,
    catch_up: Arc<CatchUp>,
    writer: Writer,
    cache: Arc<Cache>,
    sql: Arc<Sql>,
}

/// The stores of a server that is starting.
pub(crate) struct Stores {
    pub(crate) sql: Arc<Sql>,
    pub(crate) redis: RedisAddress,
    pub(crate) installation: Installation,
    pub(crate) backup_folder: BackupFolder,
    pub(crate) backup_sources: Sources,
}

impl App {
    /// Needs no store to answer.
    pub(crate) fn new(config: Config, clock: Clock, stores: Stores) -> anyhow::Result<Self> {
        let Stores {
            sql,
            redis,
            installation,
            backup_folder,
            backup_sources,
        } = stores;
        let clock = Arc::new(clock);
        let metrics = Arc::new(Metrics::new()?);
        let retention_policy = config.retention_policy();
        let rules = Arc::new(RuleStore::new(
            sql.clone(),
            clock.clone(),
            config.base_rules(),
            DiceKey::new(&installation.dice_key),
        ));
        let context = Arc::new(Context {
            clock: clock.clone(),
            rules: rules.clone(),
            retention_policy,
        });
        let cache = Arc::new(Cache::new(
            redis,
            sql.clone(),
            rules.clone(),
            clock.clone(),
            retention_policy,
        ));
        let replicator = Arc::new(Replicator::new(cache.clone()));
        let writer = Writer::start(&sql, &cache, &context)?;
        let users = Arc::new(Users::new(
            context.clone(),
            sql.clone(),
            cache.clone(),
            writer.clone(),
        ));
        let boards = Arc::new(Boards::new(sql.clone(), context.clone()));
        let groups = Arc::new(Groups::new(sql.clone()));
        let books = Arc::new(Books {
            sql: sql.clone(),
            context: context.clone(),
        });
        let archiver = Arc::new(Archiver {
            sql: sql.clone(),
            cache: cache.clone(),
            context: context.clone(),
            writer: writer.clone(),
            metrics: metrics.clone(),
        });
        let catch_up = Arc::new(CatchUp {
            sql: sql.clone(),
            context: context.clone(),
            writer: writer.clone(),
            boards: boards.clone(),
            server: ServerId::random(),
            finished: 0.into(),
        });
        let cut_off_log = Arc::new(backup_folder.cut_off_log(&installation.id)?);
        let backups = Arc::new(DailyBackups {
            folder: backup_folder,
            sources: backup_sources,
            installation: installation.id,
            clock: clock.clone(),
            keep: config.backups.keep,
            last_error: Mutex::default(),
        });
        let webhooks = Arc::new(Webhooks::new(sql.clone(), &clock, &config, &metrics)?);

        Ok(Self {
            rule_editor: RuleEditor {
                rules: rules.clone(),
                boards: boards.clone(),
            },
            eraser: Arc::new(Eraser {
                sql: sql.clone(),
                writer: writer.clone(),
                replicator: replicator.clone(),
                cut_off_log: cut_off_log.clone(),
                is_wal_stale: true.into(),
            }),
            directory: Directory {
                sql: sql.clone(),
                users: users.clone(),
            },
            sessions: Sessions { sql: sql.clone() },
            drafts: Drafts { sql: sql.clone() },
            uploads: Uploads { sql: sql.clone() },
            import_undoer: ImportUndoer {
                sql: sql.clone(),
                users: users.clone(),
            },
            importer: Importer {
                context: context.clone(),
                users: users.clone(),
            },
            ledger: Ledger { sql: sql.clone() },
            shop: Shop { sql: sql.clone() },
            group_progress: GroupProgress {
                sql: sql.clone(),
                context: context.clone(),
                groups: groups.clone(),
                users: users.clone(),
            },
            figures: Figures {
                replicator: replicator.clone(),
                context: context.clone(),
                users: users.clone(),
            },
            exporter: Arc::new(Exporter {
                webhooks: webhooks.clone(),
                sql: sql.clone(),
                context: context.clone(),
            }),
            restorer: Restorer {
                sql: sql.clone(),
                context: context.clone(),
                writer: writer.clone(),
                cut_off_log,
            },
            verifier: Verifier {
                books: books.clone(),
                sql: sql.clone(),
                cache: cache.clone(),
                replicator: replicator.clone(),
                context: context.clone(),
                users: users.clone(),
                writer: writer.clone(),
            },
            outage_forecast: OutageForecast {
                sql: sql.clone(),
                context: context.clone(),
            },
            monitor: Monitor {
                sql: sql.clone(),
                cache: cache.clone(),
                context: context.clone(),
                boards: boards.clone(),
                archiver: archiver.clone(),
                backups: backups.clone(),
                catch_up: catch_up.clone(),
                webhooks: webhooks.clone(),
                metrics: metrics.clone(),
            },
            probes: Probes::new(sql.clone(), replicator.clone()),
            config,
            clock,
            metrics,
            rules,
            users,
            boards,
            groups,
            webhooks,
            archiver,
            replicator,
            backups,
            books,
            catch_up,
            context,
            writer,
            cache,
            sql,
        })
    }

    /// What has to be read from SQL, or written to it, before the first request.
    pub(crate) async fn finish_start(&self) -> anyhow::Result<()> {
        self.clock.load_trusted_time().await?;
        let applied = self
            .rules
            .apply_file(&self.config.rules, Trigger::Start)
            .await;
        applied.context("cannot apply the configuration's rules")?;
        register_endpoints(&self.sql, &self.config.webhooks).await?;
        self.eraser.repeat_lost_cut_offs().await?;
        self.groups.refresh_visibility().await?;
        self.books.balance().await?;
        Ok(())
    }

    /// The database's endpoints count too, so that a start without the file opens no door.
    pub(crate) async fn has_guests(&self) -> StoreResult<bool> {
        let has_guests = self
            .config
            .has_guests(self.webhooks.has_any_endpoint().await?);
        if has_guests && !self.config.webhooks.is_empty() {
            tracing::warn!(
                "guests = true, so anyone can put events on the webhooks: do not pay guests"
            );
        }
        Ok(has_guests)
    }

    pub(crate) fn start_jobs(&self) -> Supervisor {
        let mut jobs = Supervisor::new(self.metrics.job_failures.clone());
        self.clock.start_job(&mut jobs);
        jobs.start(self.rules.clone());
        jobs.start(self.replicator.clone());
        jobs.start(Arc::new(Rebuilder::new(self.cache.clone())));
        self.boards.start_jobs(&mut jobs);
        jobs.start(self.groups.clone());
        self.webhooks.start_jobs(&mut jobs);
        jobs.start(self.catch_up.clone());
        jobs.start(Scheduler {
            sql: self.sql.clone(),
            context: self.context.clone(),
            writer: self.writer.clone(),
            sent: self.metrics.notices.clone(),
        });
        jobs.start(ExpiryPass {
            sql: self.sql.clone(),
            context: self.context.clone(),
            writer: self.writer.clone(),
        });
        jobs.start(NoticeCleanup {
            sql: self.sql.clone(),
            context: self.context.clone(),
        });
        jobs.start(Housekeeping {
            eraser: self.eraser.clone(),
            books: self.books.clone(),
            sql: self.sql.clone(),
            context: self.context.clone(),
        });
        if self.backups.is_on() {
            jobs.start(self.backups.clone());
        }
        // A test clock jumps about, so the archive jobs do not run on one.
        if !self.clock.is_test() {
            self.archiver.start_jobs(&mut jobs, &self.config.archive);
        }
        jobs
    }

    /// Any job can be cut off anywhere. This only saves the next server some waiting.
    pub(crate) async fn tidy_up(&self) -> anyhow::Result<()> {
        self.webhooks.release().await?;
        self.sql.close();
        Ok(())
    }
}
