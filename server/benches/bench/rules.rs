//! Whether rules that have been replaced are freed.

use daybit_shared::Day;

use crate::databases::Kind;
use crate::resident::megabytes;

const DAYS_OFF: i64 = 2000;

/// Each declaration makes a new book of rules.
pub(crate) async fn many_days_off() {
    let (daybit, _redis) = Kind::Sqlite.serve().await;
    let resident = || megabytes(daybit.process.id()).unwrap_or(f64::NAN);
    let before = resident();
    let first = Day::new(2026, 9, 1).unwrap();
    for day in first.through(first.plus(DAYS_OFF - 1)) {
        let day = day.to_string();
        daybit.days_off(&day, &day).await.is(201);
    }
    let after = resident();
    println!("{DAYS_OFF} days off take the server from {before:.0} to {after:.0} MB.");
}
