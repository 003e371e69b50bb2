//! Users who have checked in every day.

use daybit_shared::wire::UserExport;
use daybit_shared::{Amounts, Day, DaysToImport, Rules, RulesEngine, User};

use crate::backlog::catch_up;
use crate::harness::{Daybit, KEY, Reply};

/// Stands for the user's id in an export.
const PLACEHOLDER: &str = "ID";
const REQUEST_BYTES: usize = 16 << 20;

/// Users `PREFIX0` and so on, with every day checked.
pub(crate) async fn restore_regulars(
    daybit: &Daybit,
    prefix: &str,
    count: usize,
    first: Day,
    last: Day,
) {
    restore_copies(daybit, prefix, count, regular(first, last)).await;
}

/// Users `PREFIX0` and so on, who are all like this one.
pub(crate) async fn restore_copies(daybit: &Daybit, prefix: &str, count: usize, user: User) {
    let export = UserExport::new(
        PLACEHOLDER.parse().unwrap(),
        user,
        Vec::new(),
        Amounts::default(),
    );
    let template = serde_json::to_string(&export).unwrap();
    let users_per_request = (REQUEST_BYTES / template.len()).min(500);
    for numbers in Vec::from_iter(0..count).chunks(users_per_request) {
        let users: Vec<_> = numbers
            .iter()
            .map(|number| template.replace(PLACEHOLDER, &format!("{prefix}{number}")))
            .collect();
        let body = format!(r#"{{"users":[{}]}}"#, users.join(","));
        let request = daybit.request("POST /v1/restore").bearer_auth(KEY);
        Reply::to(request.body(body)).await.ok();
    }
    catch_up(daybit).await;
}

pub(crate) fn regular(first: Day, last: Day) -> User {
    let rules = Rules::default();
    let mut engine = RulesEngine::begin(User::default(), &rules, &last, Some("Asia/Shanghai"));
    engine.import(&DaysToImport::checked(first.through(last).collect()));
    let earned = Amounts {
        points: 10 * last.days_since(first),
        freezes: 2,
        ..Amounts::default()
    };
    engine.adjust(earned).unwrap();
    engine.into_user()
}
