//! What must hold whenever no write is in flight. Nothing here repairs anything but by reading.

use std::collections::{BTreeMap, HashSet};

use chrono::{Datelike, Days, NaiveDate};
use serde_json::Value;

use super::account::{Account, TRACKS};
use super::{deployment::Deployment, write::REACH};
use crate::harness::*;

/// Both servers' figures and states, and the month bitmaps.
pub(super) async fn reads(deployment: &Deployment, accounts: &[Account]) {
    let audit_server = async |server: &Daybit| {
        for track in TRACKS {
            figures(server, track, deployment.today, accounts).await;
        }
        // A figure shows that Redis has every write, so no state may be old any more.
        for track in TRACKS {
            states(server, track, deployment.today, accounts).await;
        }
    };
    tokio::join!(
        audit_server(&deployment.servers[0]),
        audit_server(&deployment.servers[1])
    );
    month_bitmaps(deployment, accounts).await;
}

/// The first answer has to be right.
async fn figures(server: &Api, track: &'static str, today: NaiveDate, accounts: &[Account]) {
    let first = today - REACH - Days::new(3);
    let headcount = |day| {
        let users = accounts.iter().filter(|user| user.is_checked(track, day));
        json!({ "day": day, "users": users.count() })
    };
    let days = first.iter_days().take_while(|day| *day <= today);
    let wanted = Vec::from_iter(days.map(headcount));
    let path = format!("/v1/stats/days?from={first}&to={today}&track={track}");
    server.figure(&path).await.has(json!({ "days": wanted }));
}

async fn states(server: &Api, track: &str, today: NaiveDate, accounts: &[Account]) {
    let users = Vec::from_iter(accounts.iter().map(|account| &account.id));
    let request = json!({ "users": users, "track": track });
    let answer = server.send("POST /v1/states", request).await.ok();
    for (index, account) in accounts.iter().enumerate() {
        let (found, wanted) = (&answer["states"][index], account.state(track, today));
        assert!(holds(found, &wanted), "wanted {wanted}\nfound {found}");
    }
}

/// Of the months that writes still reach. Redis has these bitmaps and no others.
async fn month_bitmaps(deployment: &Deployment, accounts: &[Account]) {
    for day in [deployment.today - REACH, deployment.today] {
        let month = format!("m:{}-{:02}", day.year(), day.month());
        let mut wanted = BTreeMap::new();
        for account in accounts {
            for track in TRACKS {
                let name = match track {
                    "default" => format!("{month}:{}", account.id),
                    _ => format!("t:{track}:{month}:{}", account.id),
                };
                wanted.insert(name, account.month(track, day));
            }
        }
        wanted.retain(|_, days| !days.is_empty());

        let mut last_found = BTreeMap::new();
        until("the month bitmaps are right", async || {
            let found = deployment.redis.primary.bitmaps(&format!("*:{month}:*"));
            let is_right = found == wanted;
            if !is_right && found != last_found {
                let differs = |name: &&String| found.get(*name) != wanted.get(*name);
                let names = found.keys().chain(wanted.keys()).filter(differs);
                println!("not right yet: {:?}", HashSet::<_>::from_iter(names));
            }
            last_found = found;
            is_right
        })
        .await;
    }
}

/// Each user has exactly the acknowledged writes, in order, and whoever followed the feed through
/// the faults has seen each event once.
pub(super) async fn feed(deployment: &Deployment, accounts: &[Account], mut followed: Vec<String>) {
    let feed = deployment.servers[0].all_events("/v1/events").await;
    for account in accounts {
        let events = feed.iter().filter(|event| event["user"] == account.id);
        let (erasures, events): (Vec<Value>, _) = events
            .cloned()
            .partition(|event| event["type"] == "user.erased");
        assert_eq!(!erasures.is_empty(), account.was_erased, "{}", account.id);
        for (found, wanted) in events.iter().zip(&account.events) {
            assert!(holds(found, wanted), "wanted {wanted}\nfound {found}");
        }
        assert_eq!(events.len(), account.events.len(), "{}", account.id);

        let user = deployment.servers[1].user(&account.id);
        assert_eq!(texts(&user.ledger().await, "id"), texts(&events, "id"));
        let points = sum_of_points(&events);
        user.state().await.has(json!({ "points": points }));
    }

    let mut codes = HashSet::new();
    for purchase in feed.iter().filter(|event| event["type"] == "offer.bought") {
        let code = purchase["codes"][0]["code"].as_str().unwrap();
        assert!(codes.insert(code), "a code was given twice");
    }

    // An erasure takes events out of the feed.
    let ids = texts(&feed, "id");
    let kept = HashSet::<_>::from_iter(&ids);
    followed.retain(|id| kept.contains(id));
    assert!(
        followed == ids,
        "the feed's reader missed, repeated or swapped events"
    );
}

/// What an operator would look at.
pub(super) async fn operations(deployment: &Deployment) {
    for server in &deployment.servers {
        server.until_readiness("ok").await;
        server.caught_up().await;
        let operations = server.get("/v1/operations").await;
        operations.has(json!({ "database_went_back_at": null }));
        server.cli(&["verify"]).await;
        assert!(!server.process.log().contains("panicked"));
    }
}
