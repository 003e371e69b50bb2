//! How the command puts a question. The crate `daybit-import` tests which ones it asks.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;

use nix::pty::openpty;

use crate::harness::*;

const ROSTER: &str = "user,date,mark\n\
                      1001.0,2026-03-01,P\n\
                      1001.0,2026-03-02,A\n\
                      1001.0,2026-03-03,L\n";

/// Runs the command on a terminal, types these lines, and returns all that the terminal showed.
async fn on_a_terminal(daybit: &Daybit, words: &[&str], typed: &'static str) -> String {
    let terminal = openpty(None, None).unwrap();
    let mut command = daybit.command(words);
    let end = || Stdio::from(terminal.slave.try_clone().unwrap());
    let mut child = command
        .stdin(end())
        .stdout(end())
        .stderr(end())
        .spawn()
        .unwrap();
    drop((command, terminal.slave));

    let mut screen = File::from(terminal.master);
    let running = tokio::task::spawn_blocking(move || {
        screen.write_all(typed.as_bytes()).unwrap();
        let mut shown = Vec::new();
        // Linux ends a terminal's output with an error.
        drop(screen.read_to_end(&mut shown));
        child.wait().unwrap();
        String::from_utf8(shown).unwrap()
    });
    running.await.unwrap()
}

async fn checked_in_march(daybit: &Daybit, user: &str) -> serde_json::Value {
    daybit.user(user).get("?month=2026-03").await.ok()["month"]["checked"].clone()
}

#[tokio::test]
async fn without_a_terminal_it_prints_the_answers_and_imports_nothing() {
    let daybit = Daybit::start("").await;
    let import = [
        "import",
        daybit.file("days.csv", ROSTER),
        "--ids",
        "numbers",
    ];

    let question = daybit.cli_refusal(&import).await;
    for answer in [
        "--where mark=P",
        "--where mark=A",
        "--where mark=L",
        "--ignore-column mark",
    ] {
        assert!(question.contains(answer), "{question}");
    }
    daybit
        .get("/v1/operations")
        .await
        .has(json!({ "users": 0 }));
}

#[tokio::test]
async fn on_a_terminal_it_asks_and_prints_the_flags_that_repeat_the_run() {
    let daybit = Daybit::start("").await;
    let import = ["import", daybit.file("days.csv", ROSTER)];

    let stopped = on_a_terminal(&daybit, &import, "1\nq\n").await;
    assert!(stopped.contains("nothing was imported"), "{stopped}");
    assert_eq!(checked_in_march(&daybit, "1001").await, json!([]));

    // The marks are listed as A, L and P, and the fourth answer ignores them.
    let shown = on_a_terminal(&daybit, &import, "9\n1\n3 4\n3 2\n").await;
    let flags = "--ids numbers --where mark=P --where mark=L";
    for words in [
        "Choose one of the answers",
        "do not go together",
        flags,
        "added 2,",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
    assert_eq!(checked_in_march(&daybit, "1001").await, json!([1, 3]));

    let repeated = [&import[..], &Vec::from_iter(flags.split(' '))].concat();
    assert_eq!(
        daybit.cli(&repeated).await,
        "added 0, existing 2, rejected 0\n"
    );
}

#[tokio::test]
async fn on_a_terminal_a_value_that_does_not_fit_is_asked_for_again() {
    let daybit = Daybit::start("").await;
    let import = ["import", daybit.file("days.csv", "name,1,2,3\n7,√,,√\n")];

    let shown = on_a_terminal(&daybit, &import, "1\nMarch\n1\n2026-03\n").await;
    assert!(
        shown.contains("to repeat this run, add: --month 2026-03"),
        "{shown}"
    );
    assert_eq!(checked_in_march(&daybit, "7").await, json!([1, 3]));
}

#[tokio::test]
async fn it_says_how_it_read_the_file_and_a_skipped_day_keeps_the_streak() {
    let daybit = Daybit::start("").await;
    let table =
        "Date,Read,Walk,\n2026-03-01,2,-1,\n2026-03-02,3,2,\n2026-03-03,2,2,\n2026-03-04,1,0,";
    let file = daybit.file("days.csv", table);
    let import = ["import", file, "--user", "7", "--value-column", "Read"];
    let output = daybit.try_cli(&import).await;

    let account = [
        "rows read: 4, with ',' between cells and the header on line 1",
        r#"  column 1 "Date": the day"#,
        r#"  column 2 "Read": whether the day was checked, in Loop Habit Tracker's codes"#,
        r#"    checked: "2" (2)"#,
        r#"    not checked: "1" (1)"#,
        r#"    excused: "3" (1)"#,
        r#"  column 3 "Walk": passed over, as --value-column says"#,
        "  every row is user 7's",
    ];
    assert_eq!(Vec::from_iter(output.stderr.lines().take(8)), account);
    let state = daybit.user("7").state().await;
    state.has(json!({ "streak": { "longest": 2, "total": 2 } }));
}
