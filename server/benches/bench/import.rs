//! `daybit import` on large CSV files.

use std::time::{Duration, Instant};
use std::{fmt::Write, process::Stdio};

use daybit_shared::Day;

use crate::{backlog::catch_up, harness::*, resident::peak_megabytes};

#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) users: i64,
    pub(crate) days: i64,
}

pub(crate) async fn million_rows() {
    println!(
        "| Rows, in order of date | Seconds | With the boards caught up | Dry run | Undo \
         | The command's peak MB | In a dry run |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    measure(Size {
        users: 10_000,
        days: 100,
    })
    .await;
    measure(Size {
        users: 10_000,
        days: 300,
    })
    .await;
    measure(Size {
        users: 1_000_000,
        days: 1,
    })
    .await;
}

pub(crate) fn csv(size: Size) -> String {
    let last = Day::new(2026, 8, 7).unwrap();
    let mut text = String::from("user,date\n");
    for day in last.plus(1 - size.days).through(last) {
        for user in 0..size.users {
            writeln!(text, "{user},{day}").unwrap();
        }
    }
    text
}

/// One run of the command.
struct Run {
    seconds: f64,
    peak_megabytes: f64,
    stderr: String,
}

/// `totals` is how its line of totals has to start.
async fn run(daybit: &Daybit, words: &[&str], totals: &str) -> Run {
    let mut command = daybit.command(words);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());

    let started = Instant::now();
    let mut child = command.spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = peak_megabytes(child.id()).or(peak);
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let seconds = started.elapsed().as_secs_f64();

    let output = child.wait_with_output().unwrap();
    assert!(output.stdout.starts_with(totals.as_bytes()), "{output:?}");
    Run {
        seconds,
        peak_megabytes: peak.unwrap_or(f64::NAN),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

async fn measure(size: Size) {
    let Size { users, days } = size;
    let (daybit, _redis) = Daybit::with_redis("").await;
    let file = daybit.file("days.csv", csv(size));
    let rows = users * days;
    let added = format!("added {rows},");

    let dry_run = run(
        &daybit,
        &["import", file, "--zone", "UTC", "--dry-run"],
        &added,
    )
    .await;
    let import = run(&daybit, &["import", file, "--zone", "UTC"], &added).await;
    let with_boards = import.seconds + catch_up(&daybit).await;
    let id = import.stderr.split_whitespace().last().unwrap();
    let undo = run(
        &daybit,
        &["import", "--undo", id],
        &format!("removed {rows},"),
    )
    .await;

    println!(
        "| {users} users x {days} days | {:.1} | {with_boards:.1} | {:.1} | {:.1} | {:.0} | {:.0} |",
        import.seconds,
        dry_run.seconds,
        undo.seconds,
        import.peak_megabytes,
        dry_run.peak_megabytes
    );
}
