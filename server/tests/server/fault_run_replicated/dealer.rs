//! The faults, and how each is dealt.

use chrono::Days;
use rand::{RngExt, rngs::StdRng};

use super::site::{Acknowledgement, Site};
use super::visits::Visits;
use crate::harness::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Disruption {
    Failover(OldPrimary, Replica),
    LoseRedis(Loss),
    LeapClock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum OldPrimary {
    Running,
    Killed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Replica {
    Following,
    CutOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    Flushed,
    RestartedEmpty,
}

/// One round.
pub(super) const DISRUPTIONS: [Disruption; 7] = [
    Disruption::Failover(OldPrimary::Running, Replica::Following),
    Disruption::Failover(OldPrimary::Running, Replica::CutOff),
    Disruption::Failover(OldPrimary::Killed, Replica::Following),
    Disruption::Failover(OldPrimary::Killed, Replica::CutOff),
    Disruption::LoseRedis(Loss::Flushed),
    Disruption::LoseRedis(Loss::RestartedEmpty),
    Disruption::LeapClock,
];

pub(super) struct Dealer<'a> {
    pub(super) site: &'a mut Site,
    pub(super) visits: &'a Visits,
    pub(super) dice: StdRng,
}

impl Dealer<'_> {
    pub(super) async fn deal(&mut self, disruption: Disruption) {
        self.visits.wait_for_progress().await;
        match disruption {
            Disruption::Failover(old_primary, replica) => {
                self.fail_over(old_primary, replica).await;
            }
            Disruption::LoseRedis(loss) => self.lose_redis(loss).await,
            Disruption::LeapClock => self.leap_clock().await,
        }
    }

    async fn fail_over(&mut self, old_primary: OldPrimary, replica: Replica) {
        let pairs = self.site.redis.pairs();
        let index = self.dice.random_range(0..pairs.len());
        let pair = &mut pairs[index];
        // A replica that is still loading its first copy has nothing to take over with.
        pair.wait_for_replica().await;

        if replica == Replica::CutOff {
            pair.cut_replica_off();
            match self.site.acknowledgement {
                Acknowledgement::ByPrimary => self.visits.wait_for_progress().await,
                Acknowledgement::ByReplica => self.visits.wait_for_failure().await,
            }
        }
        if old_primary == OldPrimary::Killed {
            pair.primary.process.kill();
        }
        self.site.redis.fail_over(index).await;
    }

    /// No replica saves what had not reached SQL. So where nothing may be lost, it drains first.
    async fn lose_redis(&mut self, loss: Loss) {
        let pause = match self.site.acknowledgement {
            Acknowledgement::ByPrimary => None,
            Acknowledgement::ByReplica => {
                let pause = self.visits.pause().await;
                Some(pause)
            }
        };
        for pair in self.site.redis.pairs() {
            match loss {
                Loss::Flushed => pair.primary.run(&["FLUSHALL"]),
                Loss::RestartedEmpty => pair.primary.restart_empty().await,
            }
        }
        drop(pause);
        self.site.rebuild_redis().await;
    }

    /// One user checks in on the wrong day, and must then find their streak as they left it.
    async fn leap_clock(&mut self) {
        let visits = self.visits;
        let user = self.site.steady.user(&format!("leaper-{}", visits.begun()));
        let yesterday = self.site.yesterday().to_string();
        visits.repeat(async || user.import(&yesterday).await).await;

        visits.holds_gifts.set(true);
        drop(visits.pause().await);
        self.site.set_clocks(self.site.now + Days::new(365)).await;
        visits.repeat(async || user.check_in().await).await.ok();
        visits.wait_for_failure().await;
        self.site.set_clocks(self.site.now).await;
        visits.holds_gifts.set(false);

        let today = self.site.today().to_string();
        visits
            .repeat(async || user.check_in().await)
            .await
            .has(json!({ "day": today, "state": { "streak": { "current": 2 } } }));
    }
}
