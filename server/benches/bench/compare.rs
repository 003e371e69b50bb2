//! Check-ins under the default rules, on this build and on another, in alternating rounds.

use std::sync::Arc;

use crate::backlog::catch_up;
use crate::databases::Kind;
use crate::harness::*;
use crate::load::each;
use crate::report::Table;
use crate::requests::check_in;

const BINARY: &str = env!("CARGO_BIN_EXE_daybit");
const VARIABLE: &str = "DAYBIT_OTHER_BINARY";
const USERS: usize = 20_000;

pub(crate) async fn with_another_build() {
    let Ok(other) = std::env::var(VARIABLE) else {
        return println!("To compare with another build, set {VARIABLE} to its path.");
    };
    for kind in Kind::BOTH {
        let mut builds = Vec::new();
        for (name, binary) in [("The other build", other.as_str()), ("This build", BINARY)] {
            let redis = RedisServer::start(&[]).await;
            let database = Arc::new(kind.start().await);
            let setup = Setup::of_binary(binary, "").on_database(&database);
            let daybit = setup.with("REDIS_URL", &redis.url()).start().await;
            builds.push((name, daybit, redis));
        }
        let mut table = Table::default();
        for today in days("2026-08-07..2026-08-31") {
            for (name, daybit, _) in &builds {
                daybit.noon(&today).await;
                table.add(name, each(daybit.port, USERS, 201, check_in).await);
                catch_up(daybit).await;
            }
        }
        println!("On {}:\n", kind.name());
        table.print();
    }
}
