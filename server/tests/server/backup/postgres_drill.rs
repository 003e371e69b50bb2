//! Runs the manual's commands for backing up and restoring PostgreSQL, as they are printed there.

use std::process::Command;

use nix::sys::signal::Signal;

use crate::harness::*;

const MANUAL: &str = include_str!("../../../../docs/operating/backups.md");

/// Runs the manual's block of shell commands that calls this program.
fn run_block_with(program: &str, daybit: &Daybit, variables: &[(&str, &str)]) {
    let blocks = MANUAL.split("```sh\n").skip(1);
    let mut scripts = blocks.map(|block| block.split_once("```").unwrap().0);
    let script = scripts.find(|script| script.contains(program)).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(daybit.folder());
    let output = shell.envs(variables.iter().copied()).output().unwrap();
    assert!(output.status.success(), "{script}\n{output:?}");
}

#[tokio::test]
async fn the_manuals_drill_restores_everything_but_the_users_erased_since() {
    let (lost, replacement) = tokio::join!(Postgres::start(), Postgres::start());
    let setup = Setup::bare("").with("DATABASE_URL", &lost.url());
    let mut daybit = setup.start().await;
    for id in ["kept", "erased"] {
        daybit.user(id).daily("2026-08-06..2026-08-07").await;
    }
    let kept = daybit.user("kept").get("/export").await.ok();

    run_block_with("pg_dump", &daybit, &[("DAYBIT_DATABASE_URL", &lost.url())]);
    daybit.user("later").check_in().await.is(201);
    daybit.user("erased").erase().await.is(204);
    daybit.process.stop(Signal::SIGTERM);
    run_block_with(
        "pg_restore",
        &daybit,
        &[("NEW_DATABASE_URL", &replacement.url())],
    );

    let data = daybit.folder().join("daybit-data");
    let setup = Setup::bare("").with("DATABASE_URL", &replacement.url());
    let restored = setup.with("DATA_DIR", data.to_str().unwrap()).start().await;
    assert_eq!(restored.user("kept").get("/export").await.ok(), kept);
    for id in ["later", "erased"] {
        restored
            .user(id)
            .state()
            .await
            .has(json!({ "checked_today": false }));
    }
    restored.user("later").check_in().await.is(201);
    restored.cli(&["verify"]).await;
}
