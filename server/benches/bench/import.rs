use std::{fmt::Write, process::Stdio, time::Instant};

use daybit_shared::Day;

use crate::{harness::*, outbox::catch_up, resident::megabytes};

pub(crate) async fn million_rows() {
    println!(
        "| Rows, in order of date | Seconds | With the ledger caught up | The command's peak MB |\n|---|--:|--:|--:|"
    );
    for (users, days) in [(10_000, 100), (10_000, 300), (1_000_000, 1)] {
        let (daybit, _redis) = Daybit::with_redis("").await;
        let (last, mut text) = (Day::new(2026, 8, 7).unwrap(), String::from("user,date\n"));
        for day in last.plus(1 - days).through(last) {
            (0..users).for_each(|user| writeln!(text, "{user},{day}").unwrap());
        }
        let mut command =
            daybit.command(&["import", daybit.file("days.csv", text), "--zone", "UTC"]);
        let (started, mut peak, mut child) = (
            Instant::now(),
            f64::NAN,
            command.stdout(Stdio::piped()).spawn().unwrap(),
        );
        while child.try_wait().unwrap().is_none() {
            peak = megabytes(child.id(), "VmHWM").unwrap_or(peak);
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
        let (seconds, output) = (
            started.elapsed().as_secs_f64(),
            child.wait_with_output().unwrap(),
        );
        assert!(
            output
                .stdout
                .starts_with(format!("added {},", users * days).as_bytes()),
            "{output:?}"
        );
        println!(
            "| {users} users x {days} days | {seconds:.1} | {:.1} | {peak:.0} |",
            seconds + catch_up(&daybit).await.1
        );
    }
}
