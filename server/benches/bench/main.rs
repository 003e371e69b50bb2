//! `./dev bench [PARTS]`. docs/contributing.md has the method, and docs/operating/performance.md
//! the figures.

mod amounts;
mod backlog;
mod baselines;
mod boards;
mod compare;
mod crowd;
mod databases;
mod growth;
#[expect(dead_code, unused_imports, reason = "the tests use all of it")]
#[path = "../../tests/server/harness/mod.rs"]
mod harness;
mod import;
mod ledger;
mod load;
mod memory;
mod outage;
mod read_times;
mod refill;
mod regulars;
mod report;
mod requests;
mod resident;
mod rules;
mod shop;
mod stalls;
mod stores;
mod throughput;
mod tracks;
mod upgrade;
mod webhooks;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PARTS: [&str; 20] = [
    "throughput",
    "stores",
    "burst",
    "history",
    "scale",
    "boards",
    "memory",
    "amounts",
    "tracks",
    "import",
    "ledger",
    "upgrade",
    "refill",
    "outage",
    "stalls",
    "rules",
    "webhooks",
    "sale",
    "expiry",
    "compare",
];

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if let [role, port, redis_url] = &words[..]
        && role == baselines::ROLE
    {
        return baselines::serve(port, redis_url);
    }

    for word in &words {
        // `./dev` runs the browser's part itself.
        let is_known = word == "browser" || PARTS.contains(&word.as_str());
        assert!(is_known, "the parts are {PARTS:?} and browser");
    }

    // One thread, so that the load takes as little as it can from what it measures.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    for part in PARTS {
        if words.is_empty() || words.iter().any(|word| word == part) {
            runtime.block_on(run(part));
        }
    }
}

async fn run(part: &str) {
    println!("\n## {part}\n");
    match part {
        "throughput" => throughput::side_by_side().await,
        "stores" => stores::side_by_side().await,
        "burst" => throughput::burst().await,
        "history" => growth::history().await,
        "scale" => growth::scale().await,
        "boards" => boards::million_users().await,
        "memory" => memory::per_user().await,
        "amounts" => amounts::over_the_years().await,
        "tracks" => tracks::cost().await,
        "import" => import::million_rows().await,
        "ledger" => ledger::size_and_exports().await,
        "upgrade" => upgrade::million_users().await,
        "refill" => refill::million_users().await,
        "outage" => outage::million_users().await,
        "webhooks" => webhooks::backlogs().await,
        "stalls" => stalls::beside_long_work().await,
        "rules" => rules::many_days_off().await,
        "sale" => shop::flash_sale().await,
        "expiry" => shop::expiry().await,
        "compare" => compare::with_another_build().await,
        _ => unreachable!("{part} is not one of the parts"),
    }
}
