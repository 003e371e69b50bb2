//! The default set-up: SQLite and a Redis of daybit's own, both in the data folder.

use std::fs;

use nix::sys::signal::Signal;

use super::answers::Answers;
use super::files::Format;
use super::{compare, sample};
use crate::harness::*;

#[tokio::test]
async fn any_redis_the_data_folder_is_upgraded_and_the_old_log_goes() {
    for format in Format::BOTH {
        let setup = Setup::bare(&sample::config(format, &Receiver::new()));
        let data = setup.folder.path().join("daybit-data");
        let redis_folder = data.join("redis");
        fs::create_dir_all(&redis_folder).unwrap();

        let database = Database::Sqlite(tempfile::tempdir().unwrap());
        sample::load_database(format, &database).await;
        let file = data.join("daybit.sqlite");
        database
            .run(&format!("VACUUM INTO '{}'", file.display()))
            .await;
        let options = [
            "--appendonly",
            "yes",
            "--dir",
            redis_folder.to_str().unwrap(),
        ];
        let mut redis = RedisServer::start(&options).await;
        sample::load_redis(format, &database, &mut redis.connection());
        redis.process.stop(Signal::SIGTERM);
        let old_log = redis_folder.join("appendonlydir");
        assert!(old_log.exists());

        let mut daybit = setup.spawn();
        sample::settle(&mut daybit).await;
        let answers = Answers::on(format, &database);
        compare::all_reads(&daybit, &answers).await;
        assert!(!old_log.exists());

        daybit.process.respawn();
        sample::settle(&mut daybit).await;
        compare::writes(&daybit, &answers).await;
    }
}
