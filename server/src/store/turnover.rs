//! What events issued and spent, in gross sums. Unlike the events, the sums name no user, and stay.

use std::collections::BTreeMap;

use daybit_shared::wire::Event;
use daybit_shared::{Amounts, ChangeKind, Day};

/// What is summed by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Heading {
    pub(crate) day: Day,
    /// A reward's rule, or else the event's type.
    pub(crate) cause: String,
    /// Only an adjustment's, because users can choose the others.
    pub(crate) source: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sums {
    pub(crate) issued: Amounts,
    pub(crate) spent: Amounts,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Turnover(pub(crate) BTreeMap<Heading, Sums>);

impl Sums {
    pub(crate) fn add(&mut self, other: &Self) {
        self.issued.add(&other.issued);
        self.spent.add(&other.spent);
    }
}

impl Turnover {
    /// `day` is the one on which the event was written.
    pub(super) fn add_event(&mut self, day: Day, event: &Event) {
        let source = event.source.as_deref();
        let source =
            source.filter(|source| event.kind == ChangeKind::Adjusted && !source.is_empty());
        let mut add = |cause: &str, change: &Amounts| {
            if change.is_zero() {
                return;
            }
            let heading = Heading {
                day,
                cause: cause.into(),
                source: source.map(String::from),
            };
            self.0.entry(heading).or_default().add(&Sums {
                issued: change.negated().shortfall(),
                spent: change.shortfall(),
            });
        };
        let mut rest = event.amounts();
        for part in event.parts.iter().flatten() {
            add(part.rule.name(), &part.amounts());
            rest.add(&part.amounts().negated());
        }
        add(event.kind.name(), &rest);
    }
}
