//! The rules against a model that walks the calendar one day at a time.

mod campaigns;
mod clock;
mod encodings;
mod merges;
mod naive;
mod naive_days;
mod naive_excuses;
mod naive_personal;
mod naive_shop;
mod paid_once;
mod properties;
mod random;
mod shop;
mod simulation;
mod skipped;
mod snapshots;
mod store;
mod streaks;
mod undone_imports;
mod undos;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}
