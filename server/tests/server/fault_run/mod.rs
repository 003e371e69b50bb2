//! Clients make every kind of write on two servers, through a seeded series of faults.
//!
//! A day has every kind of fault, in some order. Each evening the reads, the bitmaps and the figures are
//! audited, because a later flush would hide what an earlier fault left. The feed is audited at the end.
//!
//! `DAYBIT_FAULTS` gives the number of faults, and `DAYBIT_FAULT_SEED` picks another series.

mod account;
mod audit;
mod clients;
mod dealer;
mod site;
mod write;

use std::collections::BTreeMap;

use rand::{SeedableRng, rngs::StdRng};

use self::{clients::Clients, dealer::Dealer, site::Site};

/// Enough days to pass the month's end.
const USUAL_FAULTS: u64 = 52;

fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

// The proxy has to go on while the dealer waits for a process.
#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn nothing_acknowledged_is_lost_or_paid_twice() {
    let seed = number_from_env("DAYBIT_FAULT_SEED", 1);
    let mut faults_left = number_from_env("DAYBIT_FAULTS", USUAL_FAULTS) as usize;
    let mut dice = StdRng::seed_from_u64(seed);
    let mut site = Site::start().await;
    let clients = Clients::start(&site, &mut dice).await;
    let mut dealer = Dealer::new(dice);
    let mut dealt = BTreeMap::<_, u64>::new();

    while faults_left > 0 {
        site.begin_next_day().await;
        let today = site.today;
        let mut faults = dealer.shuffled_faults(&site);
        faults.truncate(faults_left);
        faults_left -= faults.len();
        println!("seed {seed}, {today}: {faults:?}");

        let dealing = async {
            for fault in faults {
                dealer.deal(fault, &mut site, &clients).await;
                *dealt.entry(fault).or_default() += 1;
            }
        };
        clients.work_during(today, dealing).await;
        audit::reads(&site, &clients.accounts().await).await;
    }

    let accounts = clients.accounts().await;
    audit::feed(&site, &accounts, clients.followed_feed().await).await;
    audit::operations(&site).await;
    let total: u64 = dealt.values().sum();
    println!("seed {seed}: dealt {total} faults: {dealt:?}");
    println!("seed {seed}: {}", clients.tally());
}
