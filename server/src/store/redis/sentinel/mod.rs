//! Finding the primary through Redis Sentinel, and following it.
//!
//! Each sentinel is asked again and again by a task of its own, so a dead one delays nothing, and
//! a failover is noticed even while the old primary still takes writes. The client's own sentinel
//! support asks them in turn, and only when it connects.

mod opinions;
mod question;
mod url;

use std::sync::{Arc, Once, Weak};
use std::time::Duration;

use redis::aio::MultiplexedConnection;
use redis::{ConnectionAddr, InfoDict};
use tokio::sync::watch;

use self::opinions::{Address, Opinions};
use self::{question::Sentinel, url::SentinelUrl};
use super::{generation::Generations, target::connect_to_node};
use crate::store::{Store, StoreResult};

const ASKING_INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct Sentinels {
    url: SentinelUrl,
    opinions: watch::Sender<Opinions>,
    generations: Generations,
    start_asking: Once,
}

impl Sentinels {
    /// A new generation begins whenever the primary changes.
    pub(super) fn new(scheme: &str, rest: &str, generations: Generations) -> anyhow::Result<Self> {
        let url = SentinelUrl::parse(scheme, rest)?;
        Ok(Self {
            opinions: watch::Sender::new(Opinions::new(url.sentinels.len())),
            url,
            generations,
            start_asking: Once::new(),
        })
    }

    pub(super) async fn connect(self: &Arc<Self>) -> StoreResult<MultiplexedConnection> {
        loop {
            let primary = self.primary().await?;
            let error = match self.connect_to(&primary).await {
                Ok(connection) => return Ok(connection),
                Err(error) => error,
            };
            if !self.is_outvoted(&primary).await {
                self.update(Opinions::forget_the_silent);
                let cause = format!("the sentinels name {primary}: {error}");
                return Err(Store::Redis.unavailable(cause));
            }
        }
    }

    /// The first sentinel to answer may not have heard of the last failover yet.
    async fn is_outvoted(&self, primary: &Address) -> bool {
        let has_moved = |opinions: &Opinions| opinions.primary() != Some(primary);
        let mut changes = self.opinions.subscribe();
        let settled = changes.wait_for(|opinions| has_moved(opinions) || opinions.has_asked_all());
        has_moved(&settled.await.expect("the sender is in `self`"))
    }

    /// Returns as soon as one sentinel has named a primary, or all have failed to.
    async fn primary(self: &Arc<Self>) -> StoreResult<Address> {
        self.start_asking.call_once(|| {
            for (index, info) in self.url.sentinels.iter().enumerate() {
                let sentinel = Sentinel::new(info.clone());
                tokio::spawn(keep_asking(Arc::downgrade(self), index, sentinel));
            }
        });

        let mut changes = self.opinions.subscribe();
        loop {
            if let Some(outcome) = self.outcome(&changes.borrow_and_update()) {
                return outcome;
            }
            changes.changed().await.expect("the sender is in `self`");
        }
    }

    /// `None` while it is too early to tell.
    fn outcome(&self, opinions: &Opinions) -> Option<StoreResult<Address>> {
        if let Some(primary) = opinions.primary() {
            return Some(Ok(primary.clone()));
        }
        let failures = opinions.failures()?.join("; ");
        let name = &self.url.name;
        let cause = format!("no sentinel names a primary for `{name}` ({failures})");
        Some(Err(Store::Redis.unavailable(cause)))
    }

    async fn connect_to(&self, primary: &Address) -> anyhow::Result<MultiplexedConnection> {
        let sentinel = self.url.sentinels[0].clone();
        let address = match sentinel.addr() {
            ConnectionAddr::TcpTls { .. } => ConnectionAddr::TcpTls {
                host: primary.host.clone(),
                port: primary.port,
                insecure: false,
                tls_params: None,
            },
            _ => ConnectionAddr::Tcp(primary.host.clone(), primary.port),
        };
        let login = self.url.login.clone();
        let info = sentinel.set_addr(address).set_redis_settings(login);
        let mut connection = connect_to_node(info).await?;

        let question = redis::cmd("INFO").arg("replication").take();
        let replication: InfoDict = question.query_async(&mut connection).await?;
        let role: Option<String> = replication.get("role");
        anyhow::ensure!(role.as_deref() == Some("master"), "it is not a primary");
        Ok(connection)
    }

    fn update(&self, change: impl FnOnce(&mut Opinions)) {
        self.opinions.send_modify(|opinions| {
            let before = opinions.primary().cloned();
            change(opinions);
            if let Some(old) = &before
                && let Some(new) = opinions.primary()
                && new != old
            {
                tracing::warn!("the sentinels name a new primary: {new} takes over from {old}");
                self.generations.begin_next();
            }
        });
    }
}

/// Runs until the sentinels are dropped.
async fn keep_asking(sentinels: Weak<Sentinels>, index: usize, mut sentinel: Sentinel) {
    while let Some(sentinels) = sentinels.upgrade() {
        let answer = sentinel.ask(&sentinels.url.name).await;
        sentinels.update(|opinions| opinions.record(index, answer));
        drop(sentinels);
        tokio::time::sleep(ASKING_INTERVAL).await;
    }
}
