//! `daybit import --balances`.

use crate::harness::*;

const CONFIG: &str = r#"
zone = "Asia/Shanghai"
points_expire = { after_months = 12 }
[items.coupon]
"#;

/// More users than one request takes, each with 10 points. The ids sort before `z`.
fn long_file(last_row: &str) -> String {
    let rows = String::from_iter((0..4100).map(|user| format!("{user},10,,\n")));
    format!("user,points,cards,earned_on\n{rows}{last_row}\n")
}

#[tokio::test]
async fn each_user_gets_their_balances_once() {
    let daybit = Daybit::start(CONFIG).await;
    // In the default zone, user 42's time is in April.
    let content = "user,points,cards,coupon,earned_on\n\
                   42,1200,2,1,2026-03-31T20:00:00Z\n43,5,,,\n44,0,0,0,\n43,5.0,0,,\n";
    let file = daybit.file("balances.csv", content);
    let import = ["import", "--balances", file];

    let dry_run = daybit
        .try_cli(&[&import[..], &["--dry-run"]].concat())
        .await;
    for line in [
        "in the file: users 3, points 1205, cards 2, coupon 1\n",
        "repeat another: 1\n",
        "hold nothing: 1\n",
    ] {
        assert!(dry_run.stderr.contains(line), "{}", dry_run.stderr);
    }
    daybit.user("42").state().await.has(json!({ "points": 0 }));

    assert_eq!(
        daybit.cli(&import).await,
        "added 2, existing 0, rejected 0\n"
    );
    assert_eq!(
        daybit.cli(&import).await,
        "added 0, existing 2, rejected 0\n"
    );
    daybit.user("42").state().await.has(json!({
        "points": 1200, "cards": 2, "items": { "coupon": 1 },
        "expiring": { "points": 1200, "on": "2027-04-30" },
    }));
    daybit.user("43").state().await.has(json!({ "points": 5 }));
    daybit.cli(&["verify"]).await;
}

#[tokio::test]
async fn a_dry_run_says_how_many_points_would_expire_at_once() {
    let daybit = Daybit::start(CONFIG).await;
    let content = "user,points,earned_on\n1,100,2025-07-31\n2,20,2025-08-01\n3,3,2020-01-01\n";
    let file = daybit.file("balances.csv", content);
    let dry_run = ["import", "--balances", file, "--dry-run"];
    let said = daybit.try_cli(&dry_run).await.stderr;
    assert!(said.contains("expire at once: 103\n"), "{said}");
}

#[tokio::test]
async fn a_fault_in_the_last_row_stores_nothing() {
    let daybit = Daybit::start(CONFIG).await;
    for (last_row, problem) in [
        ("z,2.5,,", "line 4102"),
        ("0,11,,", "lines 2 and 4102 differ"),
        // Only the server knows of these two.
        (
            "z,5,,2030-01-01",
            "user `z`: opening: `earned_on` is in the future",
        ),
        ("z,5,1000001,", "rejected the balances of z"),
    ] {
        let file = daybit.file("balances.csv", long_file(last_row));
        let refusal = daybit.cli_refusal(&["import", "--balances", file]).await;
        assert!(refusal.contains(problem), "{refusal}");
        daybit.user("0").state().await.has(json!({ "points": 0 }));
    }

    let rest = ["import", "--balances", "balances.csv", "--skip-bad-rows"];
    let output = daybit.try_cli(&rest).await;
    assert_eq!(output.stdout, "added 4100, existing 0, rejected 1\n");
    let books = daybit
        .get("/v1/stats/points?from=2026-08-07&to=2026-08-07")
        .await;
    books.has(json!({ "outstanding": { "points": 41_000 } }));
}

#[tokio::test]
async fn flags_that_are_about_days_are_refused() {
    let daybit = Daybit::start("").await;
    let file = daybit.file("balances.csv", "user,points\n42,5\n");
    for flags in [
        ["--balances", file, "--where=points=5"],
        ["--balances", file, "--track=gym"],
        ["--column", "points=points", file],
    ] {
        let refusal = daybit
            .cli_refusal(&[&["import"], &flags[..]].concat())
            .await;
        assert!(refusal.contains("cannot be used with"), "{refusal}");
    }
}
