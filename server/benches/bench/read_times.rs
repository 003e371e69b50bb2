//! How long one read takes on a server that has nothing else to do.

use std::time::Instant;

use crate::harness::Api;
use crate::report::median;

/// Prints a row with the path, and the median and the slowest of 21 reads in milliseconds.
pub(crate) async fn print_times(daybit: &Api, path: &str) {
    let mut times = Vec::new();
    for _ in 0..21 {
        let started = Instant::now();
        daybit.get(path).await.is(200);
        times.push(started.elapsed().as_secs_f64() * 1000.0);
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("| `{path}` | {:.1} | {slowest:.1} |", median(times));
}
