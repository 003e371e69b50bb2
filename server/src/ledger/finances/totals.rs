//! Adds up what events issued and spent, as gross sums. Unlike the events, the sums name no user
//! and are never dropped.

use std::collections::BTreeMap;

use daybit_shared::wire::Event;
use daybit_shared::{Amounts, Day, EventType, TrackId};

/// The key by which sums are grouped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TotalsKey {
    pub(crate) day: Day,
    /// An event that is about no track counts under the default track.
    pub(crate) track: TrackId,
    /// A reward's rule, `draws`, or else the event's type.
    pub(crate) cause: String,
    /// An adjustment's source, or a draw's id. Users can choose the sources of other events, so
    /// those are not kept.
    pub(crate) source: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sums {
    pub(crate) issued: Amounts,
    pub(crate) spent: Amounts,
}

pub(crate) struct GoodSums {
    /// `points`, `freezes`, `cards`, or `items.` and an id.
    pub(crate) good: String,
    pub(crate) issued: i64,
    pub(crate) spent: i64,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Totals(pub(crate) BTreeMap<TotalsKey, Sums>);

impl Sums {
    /// What is positive in `change` was issued, and what is negative was spent.
    pub(crate) fn of(change: &Amounts) -> Self {
        Self {
            issued: change.gains(),
            spent: change.shortfall(),
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.issued.add(&other.issued);
        self.spent.add(&other.spent);
    }

    /// Leaves out the goods that were neither issued nor spent.
    pub(crate) fn by_good(&self) -> Vec<GoodSums> {
        let mut goods = Vec::new();
        let mut add = |good: String, amount_in: &dyn Fn(&Amounts) -> i64| {
            goods.push(GoodSums {
                good,
                issued: amount_in(&self.issued),
                spent: amount_in(&self.spent),
            });
        };
        add("points".into(), &|amounts| amounts.points);
        add("freezes".into(), &|amounts| amounts.freezes);
        add("cards".into(), &|amounts| amounts.cards);
        for (item, _) in self.issued.plus(&self.spent).items.iter() {
            add(format!("items.{item}"), &|amounts| {
                amounts.items.count(item)
            });
        }
        goods.retain(|sums| sums.issued != 0 || sums.spent != 0);
        goods
    }
}

impl Totals {
    pub(crate) fn add(&mut self, key: TotalsKey, change: &Amounts) {
        if !change.is_zero() {
            self.0.entry(key).or_default().add(&Sums::of(change));
        }
    }

    /// `day` is the one on which the event was written.
    pub(crate) fn add_event(&mut self, day: Day, event: &Event) {
        let source = event.source.as_deref();
        let source =
            source.filter(|source| event.kind == EventType::Adjusted && !source.is_empty());
        let mut add = |cause: &str, source: Option<&str>, change: &Amounts| {
            let key = TotalsKey {
                day,
                track: event.track.unwrap_or_default(),
                cause: cause.into(),
                source: source.map(String::from),
            };
            self.add(key, change);
        };
        let mut rest = event.amounts();
        for part in event.parts.iter().flatten() {
            match &part.draw {
                Some(draw) => add("draws", Some(draw), &part.amounts()),
                None => add(part.rule.name(), source, &part.amounts()),
            }
            rest.add(&part.amounts().negated());
        }
        add(event.kind.name(), source, &rest);
    }
}
