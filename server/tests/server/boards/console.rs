//! The console's export of a board. app/e2e looks at its page in a browser.

use crate::harness::*;

const FILE: &str = "/admin/board.csv?period=day&date=2026-08-07";

#[tokio::test]
async fn there_is_no_file_while_the_boards_lack_a_write() {
    let daybit = Daybit::start("").await;
    daybit.user("42").check_in().await.is(201);
    daybit.caught_up().await;

    // The boards may catch up before the lock is taken, and are then set back again.
    let lock = until_some("the boards are held behind", async || {
        let database = daybit.database();
        let set_back = "UPDATE installation SET boards_through = last_batch - 1";
        database.run(set_back).await.close().await;
        let lock = database.hold_writes().await;
        let behind = "installation WHERE boards_through < last_batch";
        (database.count(behind).await == 1).then_some(lock)
    })
    .await;
    daybit
        .get("/v1/leaderboard?period=day")
        .await
        .has(json!({ "behind": true }));
    daybit.get(FILE).await.refused(503, "store_unavailable");
    let page = daybit.get("/admin/board").await.says("still catching up");
    assert!(!page.text.contains("board.csv"));

    lock.close().await;
    daybit.caught_up().await;
    daybit.get(FILE).await.is(200).says(r#""1","42","","1""#);
}

#[tokio::test]
async fn the_page_warns_of_guests_in_the_file() {
    let daybit = Daybit::start("").await;
    for (user, is_warned_of) in [("42", false), ("guest-1", true)] {
        daybit.user(user).check_in().await.is(201);
        daybit.caught_up().await;
        let page = daybit
            .get("/admin/board?period=day&date=2026-08-07")
            .await
            .is(200);
        assert_eq!(page.text.contains("data-guests"), is_warned_of);
    }
}
