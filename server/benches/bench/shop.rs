//! A flash sale on two servers, and the expiry of a million users' points.

use std::time::Duration;

use crate::backlog::catch_up;
use crate::crowd::{self, Newcomers};
use crate::databases::Kind;
use crate::harness::*;
use crate::load::{CONNECTIONS, Run, drive_for_any_of};
use crate::report::Table;
use crate::requests;

const BUYERS: usize = 50_000;
const STOCK: usize = 100;
const USERS_WITH_POINTS: usize = 1_000_000;

/// In each round, every user checks in, and then tries to buy one of a new item.
pub(crate) async fn flash_sale() {
    let rounds = days("2026-08-07..2026-08-11");
    let offer = |round| {
        format!(
            "items.hat{round}.stock = {STOCK}\n\
             shop.hat{round} = {{ price = 10, gives.items.hat{round} = 1 }}\n"
        )
    };
    let config = String::from_iter((0..rounds.len()).map(offer));
    let redis = RedisServer::start(&[]).await;
    let one = Kind::Postgres
        .setup(&config, &redis.url())
        .await
        .start()
        .await;
    let other = one.sibling(&config, &redis.url()).start().await;
    let servers = [&one, &other];

    let mut table = Table::default();
    for (round, today) in rounds.iter().enumerate() {
        for server in servers {
            server.noon(today).await;
        }
        table.add(
            "Check-ins",
            on_both(servers, &[201], requests::check_in).await,
        );
        catch_up(&one).await;

        let hat = format!("hat{round}");
        let purchase = |user| requests::purchase(user, &hat);
        table.add("Purchases", on_both(servers, &[200, 409], purchase).await);
        let sold = one.filtered_events("type=offer.bought").await.len();
        assert_eq!(sold, (round + 1) * STOCK);
        let counts = json!({ "given": STOCK, "left": 0 });
        other.get(&format!("/v1/items/{hat}")).await.has(counts);
    }
    table.print();
    println!("Each round sold exactly {STOCK} to {BUYERS} users.");
    one.cli(&["verify"]).await;
}

/// Sends half of the users to each server.
async fn on_both(
    servers: [&Daybit; 2],
    statuses: &[u16],
    request: impl Fn(usize) -> String,
) -> Run {
    let half = async |index: usize| {
        let next = |number| (2 * number < BUYERS).then(|| request(2 * number + index));
        drive_for_any_of(servers[index].port, CONNECTIONS / 2, statuses, next).await
    };
    let (one, other) = tokio::join!(half(0), half(1));
    Run {
        seconds: one.seconds.max(other.seconds),
        latencies: [one.latencies, other.latencies].concat(),
    }
}

pub(crate) async fn expiry() {
    crowd::print_heading();
    for kind in Kind::BOTH {
        let redis = RedisServer::start(&[]).await;
        let config = "points_expire = { after_months = 1 }";
        let daybit = kind.setup(config, &redis.url()).await.start().await;
        crowd::check_in(&daybit, 0..USERS_WITH_POINTS).await;
        // The newcomers earn their points a month later, so that none of theirs expire.
        daybit.noon("2026-09-30").await;
        until_pass_is_over(&daybit, "2026-09").await;

        let expiring = async {
            daybit.noon("2026-10-01").await;
            while points_expired(&daybit).await < 10 * USERS_WITH_POINTS {
                tokio::time::sleep(Duration::from_secs(2)).await;
            }
        };
        let name = format!("Expiry for a million users, on {}", kind.name());
        Newcomers::at(&daybit).print_cost(&name, expiring).await;
        assert_eq!(points_expired(&daybit).await, 10 * USERS_WITH_POINTS);
    }
}

/// That pass finds nothing to write off, but would slow the check-ins that count as usual.
async fn until_pass_is_over(daybit: &Daybit, month: &str) {
    let month = month.parse::<daybit_shared::Month>().unwrap().index();
    let is_over = format!(
        "installation WHERE expiry_month = {month} AND expiry_through = {}",
        i64::MAX
    );
    while daybit.database().count(&is_over).await == 0 {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

async fn points_expired(daybit: &Api) -> usize {
    let books = daybit.get("/v1/stats/points?from=2026-10-01&to=2026-10-01");
    let points = books.await.ok()["days"][0]["spent"]["points"].take();
    points.as_u64().unwrap() as usize
}
