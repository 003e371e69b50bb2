//! Clients make every kind of write on two servers, through a seeded series of faults.
//!
//! A day has every kind of fault, in some order. Each evening the reads, the bitmaps and the figures are
//! audited, because a later flush would hide what an earlier fault left. The feed is audited at the end.
//!
//! `DAYBIT_FAULTS` gives the number of faults, and `DAYBIT_FAULT_SEED` picks another series.

mod account;
mod audit;
mod clients;
mod deployment;
mod injector;
mod write;

use std::collections::BTreeMap;

use rand::{SeedableRng, rngs::StdRng};

use self::{clients::Clients, deployment::Deployment, injector::Injector};

/// Enough days to pass the month's end.
const USUAL_FAULTS: u64 = 52;

fn number_from_env(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

// The proxy has to go on while the injector waits for a process.
#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn nothing_acknowledged_is_lost_or_paid_twice() {
    let seed = number_from_env("DAYBIT_FAULT_SEED", 1);
    let mut faults_left = number_from_env("DAYBIT_FAULTS", USUAL_FAULTS) as usize;
    let mut rng = StdRng::seed_from_u64(seed);
    let mut deployment = Deployment::start().await;
    let clients = Clients::start(&deployment, &mut rng).await;
    let mut injector = Injector::new(rng);
    let mut injected = BTreeMap::<_, u64>::new();

    while faults_left > 0 {
        deployment.begin_next_day().await;
        let today = deployment.today;
        let mut faults = injector.shuffled_faults(&deployment);
        faults.truncate(faults_left);
        faults_left -= faults.len();
        println!("seed {seed}, {today}: {faults:?}");

        let injecting = async {
            for fault in faults {
                injector.inject(fault, &mut deployment, &clients).await;
                *injected.entry(fault).or_default() += 1;
            }
        };
        clients.work_during(today, injecting).await;
        audit::reads(&deployment, &clients.accounts().await).await;
    }

    let accounts = clients.accounts().await;
    audit::feed(&deployment, &accounts, clients.followed_feed().await).await;
    audit::operations(&deployment).await;
    let total: u64 = injected.values().sum();
    println!("seed {seed}: injected {total} faults: {injected:?}");
    println!("seed {seed}: {}", clients.tally());
}
