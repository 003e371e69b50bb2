//! What each sentinel last said, and which primary follows from that.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) host: String,
    pub(super) port: u16,
}

/// A sentinel's word on where the primary is.
#[derive(Clone)]
pub(super) struct Naming {
    pub(super) address: Address,
    /// Rises with each failover, so a sentinel that has missed one is outvoted.
    pub(super) epoch: u64,
}

#[derive(Clone, Default)]
struct Opinion {
    /// Kept while the sentinel is silent, lest one that lags lead back to an old primary.
    naming: Option<Naming>,
    /// Why the latest question brought no naming.
    failure: Option<String>,
}

pub(super) struct Opinions {
    by_sentinel: Vec<Opinion>,
    primary: Option<Address>,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

impl Opinions {
    pub(super) fn new(sentinel_count: usize) -> Self {
        Self {
            by_sentinel: vec![Opinion::default(); sentinel_count],
            primary: None,
        }
    }

    pub(super) fn primary(&self) -> Option<&Address> {
        self.primary.as_ref()
    }

    /// Whether each sentinel has answered, or failed to, at least once.
    pub(super) fn has_asked_all(&self) -> bool {
        let mut opinions = self.by_sentinel.iter();
        opinions.all(|opinion| opinion.naming.is_some() || opinion.failure.is_some())
    }

    /// Why each sentinel names no primary, if none does.
    pub(super) fn failures(&self) -> Option<Vec<String>> {
        let opinions = self.by_sentinel.iter();
        opinions.map(|opinion| opinion.failure.clone()).collect()
    }

    pub(super) fn record(&mut self, sentinel: usize, answer: Result<Naming, String>) {
        let opinion = &mut self.by_sentinel[sentinel];
        match answer {
            Ok(naming) => {
                opinion.naming = Some(naming);
                opinion.failure = None;
            }
            Err(failure) => opinion.failure = Some(failure),
        }
        self.choose_primary();
    }

    /// For when the primary is of no use. Sentinels that were set up anew count their epochs from
    /// 0, and one that is gone for good must not outvote them for ever.
    pub(super) fn forget_the_silent(&mut self) {
        for opinion in &mut self.by_sentinel {
            if opinion.failure.is_some() {
                opinion.naming = None;
            }
        }
        self.choose_primary();
    }

    /// With a tie, or with no naming at all, the primary stays.
    fn choose_primary(&mut self) {
        let opinions = self.by_sentinel.iter();
        let namings = opinions.filter_map(|opinion| opinion.naming.as_ref());
        let newest = namings.max_by_key(|naming| {
            let is_current = self.primary() == Some(&naming.address);
            (naming.epoch, is_current)
        });
        if let Some(naming) = newest {
            self.primary = Some(naming.address.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naming(host: &str, epoch: u64) -> Naming {
        let address = Address {
            host: host.into(),
            port: 6379,
        };
        Naming { address, epoch }
    }

    #[test]
    fn a_sentinel_that_lags_is_followed_only_when_nothing_else_is_left() {
        let mut opinions = Opinions::new(2);
        opinions.record(0, Ok(naming("new", 2)));
        opinions.record(1, Ok(naming("old", 1)));
        opinions.record(0, Err("silent".into()));
        assert_eq!(opinions.primary().unwrap().host, "new");

        opinions.forget_the_silent();
        assert_eq!(opinions.primary().unwrap().host, "old");
    }

    #[test]
    fn the_primary_outlasts_a_tie_and_the_loss_of_every_sentinel() {
        let mut opinions = Opinions::new(2);
        opinions.record(0, Ok(naming("first", 0)));
        opinions.record(1, Ok(naming("second", 0)));
        opinions.record(0, Err("silent".into()));
        opinions.record(1, Err("silent".into()));
        opinions.forget_the_silent();
        assert_eq!(opinions.primary().unwrap().host, "first");
    }
}
