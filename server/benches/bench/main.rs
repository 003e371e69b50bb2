//! `./dev bench [PARTS]`. docs/performance.md has the method and the figures.

mod baselines;
mod growth;
#[expect(dead_code, unused_imports, reason = "the tests use all of it")]
#[path = "../../tests/server/harness/mod.rs"]
mod harness;
mod import;
mod load;
mod memory;
mod outbox;
mod regulars;
mod report;
mod requests;
mod resident;
mod throughput;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PARTS: [&str; 6] = [
    "throughput",
    "burst",
    "history",
    "scale",
    "memory",
    "import",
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
    assert!(
        words
            .iter()
            .all(|word| word == "browser" || PARTS.contains(&&**word)),
        "the parts are {PARTS:?} and browser"
    );
    // One thread, so that the load takes as little as it can from what it measures.
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap()
        .block_on(async {
            for part in PARTS
                .into_iter()
                .filter(|part| words.is_empty() || words.iter().any(|word| word == part))
            {
                println!("\n## {part}\n");
                match part {
                    "throughput" => throughput::side_by_side().await,
                    "burst" => throughput::burst().await,
                    "history" => growth::history().await,
                    "scale" => growth::scale().await,
                    "memory" => memory::per_user().await,
                    _ => import::million_rows().await,
                }
            }
        });
}
