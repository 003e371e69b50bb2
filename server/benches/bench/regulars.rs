use daybit_shared::wire::UserExport;
use daybit_shared::{Amounts, Day, Rules, Turn, User};

use crate::harness::*;

/// Users `PREFIX0` and so on, with every day checked, and archived.
pub(crate) async fn restore_regulars(
    daybit: &Daybit,
    prefix: &str,
    count: usize,
    first: Day,
    last: Day,
) {
    let rules = Rules::default();
    let mut turn = Turn::begin(User::default(), &rules, &last, Some("Asia/Shanghai"));
    turn.import(&Vec::from_iter(first.through(last)));
    turn.adjust(Amounts {
        points: 10 * last.days_since(first),
        freezes: 2,
        cards: 0,
    })
    .unwrap();
    let export = serde_json::to_string(&UserExport::new(
        "ID".parse().unwrap(),
        turn.into_user(),
        Vec::new(),
        Amounts::default(),
    ))
    .unwrap();
    for users in Vec::from_iter(0..count).chunks(500) {
        let users: Vec<_> = users
            .iter()
            .map(|user| export.replace("ID", &format!("{prefix}{user}")))
            .collect();
        Reply::to(
            daybit
                .request("POST /v1/restore")
                .bearer_auth(KEY)
                .body(format!(r#"{{"users":[{}]}}"#, users.join(","))),
        )
        .await
        .ok();
        daybit.cli(&["archive"]).await;
    }
}
