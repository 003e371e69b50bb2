//! Daily backups, `daybit backup` and `daybit restore`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nix::sys::signal::Signal;

use crate::harness::*;

const DATA: &str = "daybit-data";

/// A default installation: SQLite in the data folder, and a token secret that it has generated.
async fn default_install(config: &str) -> Daybit {
    Setup::bare(config).without("SECRET").start().await
}

async fn serve(data_dir: &Path) -> Daybit {
    let setup = Setup::bare("").without("SECRET");
    setup
        .with("DATA_DIR", data_dir.to_str().unwrap())
        .start()
        .await
}

/// Oldest first.
fn daily_backups(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_under(folder, "sqlite");
    files.sort();
    files
}

/// Moves the clock to noon, and waits for that day's backup.
async fn back_up_on(daybit: &Daybit, day: &str) {
    daybit.noon(day).await;
    let taken = json!({ "backups": { "last": format!("{day}T12:00:00Z"), "is_old": false } });
    until("the backup is taken", async || {
        holds(&daybit.get("/v1/operations").await.json, &taken)
    })
    .await;
}

async fn console(daybit: &Daybit) -> Reply {
    daybit.get("/admin").await.is(200)
}

#[tokio::test]
async fn a_default_install_keeps_seven_daily_backups_that_restore() {
    let daybit = default_install("").await;
    let folder = daybit.folder().join(DATA).join("backups");
    let user = daybit.user("42");
    let token = user.token().await;
    for day in days("2026-08-07..2026-08-15") {
        back_up_on(&daybit, &day).await;
        user.check_in().await.is(201);
    }

    until("seven are left", async || daily_backups(&folder).len() == 7).await;
    console(&daybit)
        .await
        .says("Last backup: 2026-08-15 12:00:00");
    // The backup at start-up, which the real clock dated ahead, has gone like any other.
    let file = daily_backups(&folder).pop().unwrap();
    assert!(file.to_str().unwrap().contains("2026-08-15"), "{file:?}");
    let said = daybit
        .cli(&["restore", file.to_str().unwrap(), "--data-dir", "new"])
        .await;
    assert!(said.contains("restored 1 users"), "{said}");
    assert!(
        said.contains("set DAYBIT_API_KEY") && !said.contains("DAYBIT_SECRET"),
        "{said}"
    );

    let restored = serve(&daybit.folder().join("new")).await;
    restored.noon("2026-08-15").await;
    Reply::to(restored.request("GET /v1/me").bearer_auth(token))
        .await
        .has(json!({ "streak": { "current": 8 }, "checked_today": false }));
}

#[tokio::test]
async fn the_operator_chooses_the_folder_and_the_console_warns_when_backups_stop() {
    let elsewhere = tempfile::tempdir().unwrap();
    let folder = elsewhere.path().join("disk");
    let setup = Setup::bare("backups.keep = 2");
    let daybit = setup
        .with("BACKUP_DIR", folder.to_str().unwrap())
        .start()
        .await;
    for day in days("2026-08-07..2026-08-09") {
        back_up_on(&daybit, &day).await;
    }
    until("two are left", async || daily_backups(&folder).len() == 2).await;
    assert!(!console(&daybit).await.text.contains("no backup"));

    fs::remove_dir_all(&folder).unwrap();
    daybit.noon("2026-08-11").await;

    until("the console says why", async || {
        console(&daybit).await.text.contains("No such file")
    })
    .await;
    console(&daybit)
        .await
        .says("There is no backup from the last day");
    daybit.user("42").check_in().await.is(201);
}

#[tokio::test]
async fn a_backup_of_a_running_server_has_every_answered_write() {
    let database = Arc::new(Database::Sqlite(tempfile::tempdir().unwrap()));
    let daybit = Setup::bare("").on_database(&database).start().await;
    daybit.check_in_many(300).await;
    daybit
        .user("42")
        .adjust_once("order", json!({ "points": 5 }))
        .await
        .ok();
    let feed = daybit.all_events("/v1/events").await;

    for _again in 0..2 {
        daybit
            .cli(&["backup", "all.sqlite", "--data-dir", DATA])
            .await;
    }
    daybit
        .cli(&["restore", "all.sqlite", "--data-dir", "new"])
        .await;

    let restored = serve(&daybit.folder().join("new")).await;
    assert_eq!(restored.all_events("/v1/events").await, feed);
    restored
        .user("42")
        .adjust_once("order", json!({ "points": 5 }))
        .await
        .has(json!({ "points": 15 }));
    restored.caught_up().await;
    restored.cli(&["verify"]).await;
}

#[tokio::test]
async fn neither_command_overwrites_anything_or_takes_a_damaged_file() {
    let daybit = default_install("").await;
    daybit.check_in_many(300).await;
    daybit.cli(&["backup", "all.sqlite"]).await;
    let whole = fs::read(daybit.folder().join("all.sqlite")).unwrap();
    let cut_short = daybit.file("short.sqlite", &whole[..whole.len() / 2]);
    let mut damaged = whole.clone();
    damaged[whole.len() / 2..][..16_384].fill(7);
    let damaged = daybit.file("damaged.sqlite", damaged);
    let export = daybit.file("all.jsonl", daybit.cli(&["export"]).await);

    for (words, reason) in [
        (
            &["backup", "daybit-data/daybit.sqlite"][..],
            "is not a backup",
        ),
        (
            &["backup", "b.sqlite", "--data-dir", "absent"],
            "pass its --data-dir",
        ),
        (&["restore", "all.sqlite"], "another daybit server"),
        (
            &["restore", "all.sqlite", "--data-dir", "."],
            "is not empty",
        ),
        (
            &["restore", export, "--data-dir", "new"],
            "use `daybit import`",
        ),
        (
            &["restore", cut_short, "--data-dir", "new"],
            "not a whole backup",
        ),
        // Which check refuses it depends on the pages that were hit.
        (&["restore", damaged, "--data-dir", "new"], damaged),
    ] {
        let refusal = daybit.cli_refusal(words).await;
        assert!(refusal.contains(reason), "{refusal}");
    }
    daybit
        .cli(&["restore", "all.sqlite", "--data-dir", "new"])
        .await;
}

#[tokio::test]
async fn a_restore_brings_back_no_erased_user_and_no_ended_token() {
    let daybit = default_install("").await;
    for id in ["gone", "back", "robbed", "stays"] {
        daybit.user(id).check_in().await.is(201);
    }
    let stolen = daybit.user("robbed").token().await;
    daybit.cli(&["backup", "all.sqlite"]).await;
    for id in ["gone", "back"] {
        daybit.user(id).erase().await.is(204);
    }
    daybit.user("back").check_in().await.is(201);
    daybit
        .user("robbed")
        .send("DELETE", "/tokens", json!({}))
        .await
        .is(204);

    daybit
        .cli(&["restore", "all.sqlite", "--data-dir", "new"])
        .await;

    let mut restored = serve(&daybit.folder().join("new")).await;
    assert_eq!(
        texts(&restored.listed_users("").await, "user"),
        ["robbed", "stays"]
    );
    Reply::to(restored.request("GET /v1/me").bearer_auth(stolen))
        .await
        .is(401);

    restored.user("back").check_in().await.is(201);
    restored.restart(NOW).await;
    restored
        .user("back")
        .state()
        .await
        .has(json!({ "points": 10 }));
}

#[tokio::test]
async fn a_restore_brings_back_a_merged_account_unless_its_owner_was_erased() {
    let daybit = default_install("").await;
    for id in ["gone", "gone-old", "gone-older", "stays", "stays-old"] {
        daybit.user(id).check_in().await.is(201);
    }
    daybit.cli(&["backup", "before.sqlite"]).await;
    daybit.user("gone-old").merge("gone-older").await.ok();
    daybit.user("gone").merge("gone-old").await.ok();
    daybit.user("stays").merge("stays-old").await.ok();
    // Someone new takes a freed id.
    daybit.user("gone-old").check_in().await.is(201);
    daybit.cli(&["backup", "after.sqlite"]).await;
    daybit.user("gone").erase().await.is(204);

    for (backup, users) in [
        ("before", ["stays", "stays-old"]),
        ("after", ["gone-old", "stays"]),
    ] {
        let file = format!("{backup}.sqlite");
        daybit.cli(&["restore", &file, "--data-dir", backup]).await;
        let restored = serve(&daybit.folder().join(backup)).await;
        assert_eq!(texts(&restored.listed_users("").await, "user"), users);
    }
}

#[tokio::test]
async fn a_new_database_beside_the_backups_of_a_lost_one_is_refused() {
    let mut daybit = default_install("").await;
    let data_dir = daybit.folder().join(DATA);
    back_up_on(&daybit, "2026-08-07").await;
    daybit.process.kill();
    for ending in ["", "-wal", "-shm"] {
        fs::remove_file(data_dir.join(format!("daybit.sqlite{ending}"))).unwrap();
    }
    let of_lost = daily_backups(&data_dir.join("backups"));
    let setup = || Setup::bare("backups.keep = 1").with("DATA_DIR", data_dir.to_str().unwrap());

    let refusal = setup().refusal().await;
    assert!(refusal.contains("run `daybit restore`"), "{refusal}");

    let anew = setup().with("ACCEPT_MISMATCH", "1").start().await;
    back_up_on(&anew, "2026-08-09").await;
    back_up_on(&anew, "2026-08-10").await;
    assert!(of_lost.iter().all(|file| file.exists()));
}

#[tokio::test]
async fn a_secret_that_a_variable_has_replaced_is_not_backed_up() {
    let mut first = default_install("").await;
    first.process.stop(Signal::SIGTERM);
    let data = first.folder().join(DATA);
    let _second = Setup::bare("")
        .with("DATA_DIR", data.to_str().unwrap())
        .start()
        .await;

    first.cli(&["backup", "all.sqlite"]).await;
    let said = first
        .cli(&["restore", "all.sqlite", "--data-dir", "new"])
        .await;
    assert!(said.contains("set DAYBIT_SECRET"), "{said}");
}

#[tokio::test]
async fn a_repeated_erasure_keeps_its_time_so_what_followed_it_still_counts() {
    let daybit = Setup::bare("").start().await;
    let user = daybit.user("7");
    user.check_in().await.is(201);
    daybit.cli(&["backup", "all.sqlite"]).await;
    user.erase().await.is(204);
    user.adjust(json!({ "points": 500 })).await.ok();
    let token = user.token().await;
    let export = daybit.cli(&["export"]).await;

    daybit
        .cli(&["restore", "all.sqlite", "--data-dir", "new"])
        .await;
    let data = daybit.folder().join("new");
    let restored = Setup::bare("")
        .with("DATA_DIR", data.to_str().unwrap())
        .start()
        .await;
    restored
        .cli(&["import", restored.file("all.jsonl", export)])
        .await;

    let state = Reply::to(restored.request("GET /v1/me").bearer_auth(token)).await;
    state.has(json!({ "points": 500, "checked_today": false }));
}
