//! The data folder, the child Redis, and what stops a start.

use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::{fs, fs::Permissions, net::TcpListener, path::Path};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::*;

fn child_redis(daybit: &Daybit) -> Pid {
    let file = daybit.folder().join("daybit-data/redis/redis.pid");
    let pid = fs::read_to_string(file).unwrap();
    Pid::from_raw(pid.trim().parse().unwrap())
}

#[tokio::test]
async fn with_nothing_given_it_makes_its_own_keys_and_keeps_them() {
    let mut daybit = Setup::bare("").without("API_KEY").without("SECRET").spawn();
    until("it is ready", async || {
        let log = daybit.process.log();
        log.contains("daybit is ready at http://127.0.0.1:")
    })
    .await;
    for name in ["api-key", "secret"] {
        let file = daybit.folder().join("daybit-data").join(name);
        let mode = fs::metadata(file).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }

    let output = daybit
        .command(&["token", "42"])
        .env_remove("DAYBIT_API_KEY")
        .output()
        .unwrap();
    let token = str::from_utf8(&output.stdout).unwrap().trim();

    daybit.process.respawn();
    daybit.wait().await;
    Reply::to(daybit.request("GET /v1/me").bearer_auth(token))
        .await
        .has(json!({ "user": "42" }));
}

#[tokio::test]
async fn kill_9_ends_the_child_and_loses_nothing_acknowledged() {
    let mut daybit = Daybit::start("").await;
    daybit.check_in_many(500).await;

    let socket = daybit.folder().join("daybit-data/redis/redis.sock");
    daybit.process.kill();
    until("the child has gone", async || {
        UnixStream::connect(&socket).is_err()
    })
    .await;

    daybit.restart(NOW).await;
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 500 }));
    assert_eq!(daybit.all_events("/v1/events").await.len(), 500);
}

#[tokio::test]
async fn a_child_that_dies_is_started_again() {
    let daybit = Daybit::start("").await;
    daybit.user("42").check_in().await.is(201);

    kill(child_redis(&daybit), Signal::SIGKILL).unwrap();
    until("the death is logged", async || {
        daybit.process.log().contains("Redis stopped")
    })
    .await;
    daybit.user("42").state().await.has(json!({ "points": 10 }));
    until("it is back", async || {
        let figure = daybit.get("/v1/stats/active?from=2026-08-07&to=2026-08-07");
        figure.await.json["any"] == 1
    })
    .await;
}

#[tokio::test]
async fn a_deep_data_folder_works_and_takes_one_server_only() {
    let setup = Setup::bare("");
    let name = "a deep folder, 100% ?/".repeat(8);
    let folder = setup.folder.path().join(name).display().to_string();
    let daybit = setup.with("DATA_DIR", &folder).start().await;
    daybit.user("42").check_in().await.is(201);

    let refusal = Setup::bare("").with("DATA_DIR", &folder).refusal().await;
    assert!(refusal.contains("another daybit server"));
}

#[tokio::test]
async fn a_damaged_snapshot_of_the_child_stops_nothing() {
    let mut daybit = Daybit::start("").await;
    daybit.user("42").check_in().await.is(201);
    assert!(daybit.process.stop(Signal::SIGTERM).success());

    let snapshot = daybit.folder().join("daybit-data/redis/dump.rdb");
    assert!(snapshot.exists());
    fs::write(snapshot, "REDIS0009 and then nonsense").unwrap();

    daybit.restart(NOW).await;
    daybit
        .get("/v1/stats/active?from=2026-08-07&to=2026-08-07")
        .await
        .has(json!({ "any": 1 }));
}

#[tokio::test]
async fn what_stops_a_start_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();

    for (setup, named) in [
        (
            Setup::bare("").env("PATH", "/nowhere"),
            "apt install redis-server",
        ),
        (Setup::bare("[rewards]\ndayly = [1]"), "dayly"),
        (
            Setup::bare("").with("API_KEY", "short"),
            "DAYBIT_API_KEY is too weak",
        ),
        (
            Setup::bare("").with("SECRET", &"ab".repeat(32)),
            "DAYBIT_SECRET is too weak",
        ),
        (
            Setup::bare("").with("LISTEN", &taken.local_addr().unwrap().to_string()),
            "--listen",
        ),
        (
            Setup::bare("").with("DATABASE_URL", "mysql://u:private@x/db"),
            "--database-url",
        ),
    ] {
        let refusal = setup.refusal().await;
        assert!(refusal.contains(named), "{refusal}");
        assert!(!refusal.contains("private"), "{refusal}");
    }
}

#[tokio::test]
async fn check_config_says_what_a_start_would_say() {
    let bad = "[make_up]\ncost = -1";
    let daybit = Daybit::start("").await;

    let good_file = daybit.file("good.toml", "[make_up]\ncost = 1");
    let verdict = daybit.cli(&["check-config", good_file]).await;
    assert_eq!(verdict, "good.toml is a valid configuration\n");

    let bad_file = daybit.file("config.toml", bad);
    let refusal = daybit.cli_refusal(&["check-config", bad_file]).await;
    assert!(refusal.contains("make_up.cost, line 2"), "{refusal}");
    assert_eq!(refusal, Setup::bare(bad).refusal().await);

    let refusal = daybit.cli_refusal(&["check-config", "absent.toml"]).await;
    assert!(refusal.contains("absent.toml"), "{refusal}");
}

#[tokio::test]
async fn the_health_command_says_how_the_server_is() {
    let (mut daybit, mut redis) = Daybit::with_redis("").await;
    let everywhere = format!("0.0.0.0:{}", daybit.port);
    assert_eq!(daybit.cli(&["health"]).await, "ok\n");
    assert_eq!(
        daybit.cli(&["health", "--listen", &everywhere]).await,
        "ok\n"
    );

    redis.process.kill();
    until("it is degraded", async || {
        daybit.cli(&["health"]).await.starts_with("degraded")
    })
    .await;

    let _held = daybit.database().hold_writes().await;
    until("it is not ready", async || !daybit.is_ready().await).await;
    let said = daybit.cli_refusal(&["health"]).await;
    assert!(said.contains("not ready: the database"), "{said}");

    daybit.process.kill();
    let said = daybit.cli_refusal(&["health"]).await;
    assert!(said.contains("cannot reach daybit"), "{said}");
}

#[tokio::test]
async fn data_files_are_private_even_in_a_folder_that_the_operator_made() {
    let setup = Setup::bare("");
    let folder = setup.folder.path().join("daybit-data");
    let open_to_all = |path: &Path| {
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    };
    let assert_private = || {
        for entry in fs::read_dir(&folder).unwrap() {
            let entry = entry.unwrap();
            let mode = entry.metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o077, 0, "{:?}", entry.file_name());
        }
    };
    fs::create_dir(&folder).unwrap();
    open_to_all(&folder);

    let mut daybit = setup.start().await;
    daybit.user("42").check_in().await.is(201);
    assert_private();

    daybit.process.kill();
    for name in ["daybit.sqlite", "daybit.sqlite-wal", "redis"] {
        open_to_all(&folder.join(name));
    }
    daybit.restart(NOW).await;
    assert_private();
}
