//! What must hold once the faults are over.

use std::{collections::HashMap, fmt};

use serde_json::Value;

use super::site::{Acknowledgement, Site};
use super::visits::Visitor;
use crate::harness::*;

/// A gift of 5 and a check-in of 10, less a make-up of 4.
const POINTS_OF_A_VISIT: i64 = 11;

const EVENTS_OF_A_VISIT: [&str; 3] = ["balance.adjusted", "day.checked", "day.made_up"];

#[derive(Default)]
pub(super) struct Findings {
    whole: usize,
    erased: usize,
    with_lost_writes: usize,
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} visitors are whole, {} stayed erased, {} lost a write",
            self.whole, self.erased, self.with_lost_writes
        )
    }
}

pub(super) async fn audit(site: &Site, visitors: &[Visitor]) -> Findings {
    let daybit = &site.steady;
    verify(site).await;

    let ledger = daybit.all_events("/v1/events").await;
    assert_paid_once(&ledger);
    assert_paid_once(&delivered_events(daybit, &site.receiver).await);

    let mut events_by_user = HashMap::<_, Vec<_>>::new();
    for event in ledger {
        let user = event["user"].as_str().unwrap().to_string();
        events_by_user.entry(user).or_default().push(event);
    }
    let mut checked_today = 0;
    for leaper in events_by_user
        .keys()
        .filter(|user| user.starts_with("leaper-"))
    {
        let state = daybit.user(leaper).state().await.ok();
        checked_today += usize::from(state["checked_today"] == true);
    }

    let mut findings = Findings::default();
    for visitor in visitors {
        let events = events_by_user.remove(&visitor.id).unwrap_or_default();
        let state = daybit.user(&visitor.id).state().await.ok();
        checked_today += usize::from(state["checked_today"] == true);
        assert_state_matches(&state, &events);

        if visitor.is_erased {
            let is_gone = events.iter().all(|event| event["type"] == "user.erased");
            assert!(is_gone, "an erased user is back: {events:?}");
            findings.erased += 1;
        } else if is_whole(&events) {
            findings.whole += 1;
        } else {
            let may_lose = site.acknowledgement == Acknowledgement::ByPrimary;
            assert!(may_lose, "{} lost a write: {events:?}", visitor.id);
            findings.with_lost_writes += 1;
        }
    }

    let today = site.today();
    daybit
        .get(&format!("/v1/stats/active?from={today}&to={today}"))
        .await
        .has(json!({ "any": checked_today }));
    findings
}

/// Only those who wrote during a leap may need the repair.
async fn verify(site: &Site) {
    let daybit = &site.steady;
    let output = daybit.try_cli(&["verify"]).await;
    let report = output.stdout + &output.stderr;
    // With no replicas to wait for, a later fault may have lost the check-in of the leap.
    if has_future_day_of_a_leaper(site).await {
        assert!(!output.succeeded && report.contains("leaper-"), "{report}");
    }
    let is_fine =
        |line: &str| !line.contains("visitor-") || line.contains("today lies in the future");
    assert!(report.lines().all(is_fine), "{report}");

    daybit.cli(&["verify", "--repair"]).await;
    daybit.cli(&["verify"]).await;
}

async fn has_future_day_of_a_leaper(site: &Site) -> bool {
    let today = site.today().to_string();
    let is_by_a_leaper = |event: &Value| event["user"].as_str().unwrap().starts_with("leaper-");
    let is_ahead = |event: &Value| event["day"].as_str().unwrap() > today.as_str();
    let ledger = site.steady.all_events("/v1/events").await;
    let mut check_ins = ledger.iter().filter(|event| event["type"] == "day.checked");
    check_ins.any(|event| is_by_a_leaper(event) && is_ahead(event))
}

fn assert_state_matches(state: &Value, events: &[Value]) {
    let days = events.iter().filter(|event| event["day"].is_string());
    let wanted = json!({ "points": sum_of_points(events), "streak": { "total": days.count() } });
    assert!(holds(state, &wanted), "{state}\n{events:?}");
}

fn is_whole(events: &[Value]) -> bool {
    let mut types = texts(events, "type");
    types.sort();
    types == EVENTS_OF_A_VISIT && sum_of_points(events) == POINTS_OF_A_VISIT
}
