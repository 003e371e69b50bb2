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
        "| Rows, in order of date | Seconds | With the boards caught up | The command's peak MB |"
    );
    println!("|---|--:|--:|--:|");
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

async fn measure(size: Size) {
    let (daybit, _redis) = Daybit::with_redis("").await;
    let file = daybit.file("days.csv", csv(size));
    let mut command = daybit.command(&["import", file, "--zone", "UTC"]);

    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = peak_megabytes(child.id()).or(peak);
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let seconds = started.elapsed().as_secs_f64();

    let Size { users, days } = size;
    let output = child.wait_with_output().unwrap();
    let added = format!("added {},", users * days);
    assert!(output.stdout.starts_with(added.as_bytes()), "{output:?}");

    let with_boards = seconds + catch_up(&daybit).await;
    let peak = peak.unwrap_or(f64::NAN);
    println!("| {users} users x {days} days | {seconds:.1} | {with_boards:.1} | {peak:.0} |");
}
