//! TLS and passwords, for both stores.

use std::{fs, path::Path, process::Command};

use crate::harness::*;

const PASSWORD: &str = "p@ss,word";
const PASSWORD_IN_URL: &str = "p%40ss%2Cword";

/// Leaves `NAME.crt` and `NAME.key`.
fn certificate(folder: &Path, name: &str, options: &str) {
    let words = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} -keyout {name}.key -out {name}.crt {options}"
    );
    let made = Command::new("openssl")
        .args(words.split_whitespace())
        .current_dir(folder)
        .output()
        .expect("openssl is not on PATH");
    assert!(made.status.success(), "{made:?}");
}

#[tokio::test]
async fn both_stores_work_over_tls_with_passwords_and_a_wrong_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    certificate(folder.path(), "ca", "");
    certificate(folder.path(), "stranger", "");
    certificate(
        folder.path(),
        "server",
        "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1",
    );
    let [ca, stranger, crt, key] = ["ca.crt", "stranger.crt", "server.crt", "server.key"]
        .map(|name| folder.path().join(name).display().to_string());

    let port = free_port().to_string();
    let tls = [
        "--tls-port",
        &port,
        "--tls-cert-file",
        &crt,
        "--tls-key-file",
        &key,
        "--tls-auth-clients",
        "no",
        "--requirepass",
        PASSWORD,
    ];
    let _redis = RedisServer::start(&tls).await;
    let rules = b"host all daybit 127.0.0.1/32 trust\nhostssl all app 127.0.0.1/32 scram-sha-256\n";
    let files = [
        DataFile {
            name: "server.crt",
            content: &fs::read(&crt).unwrap(),
        },
        DataFile {
            name: "server.key",
            content: &fs::read(&key).unwrap(),
        },
        DataFile {
            name: "pg_hba.conf",
            content: rules,
        },
    ];
    let postgres = Postgres::start_with(&["ssl=on"], &files).await;
    let (sql_port, database) = (postgres.port, Database::Postgres(postgres.into()));
    database
        .run(&format!(
            "CREATE USER app PASSWORD '{PASSWORD}'; GRANT ALL ON SCHEMA public TO app"
        ))
        .await;

    let setup = |[redis_password, sql_password]: [&str; 2], trusted: &str| {
        let sql = format!(
            "postgres://app:{sql_password}@127.0.0.1:{sql_port}/postgres?sslmode=verify-full&sslrootcert={ca}"
        );
        let setup = Setup::bare("")
            .env("SSL_CERT_FILE", trusted)
            .with("DATABASE_URL", &sql);
        setup.with(
            "REDIS_URL",
            &format!("rediss://:{redis_password}@127.0.0.1:{port}"),
        )
    };
    let daybit = setup([PASSWORD_IN_URL; 2], &ca).start().await;
    daybit.user("42").check_in().await.is(201);
    assert_eq!(daybit.user("42").ledger().await.len(), 1);
    for (passwords, trusted, named) in [
        (["wrong", PASSWORD_IN_URL], &ca, "WRONGPASS"),
        ([PASSWORD_IN_URL, "wrong"], &ca, "authentication failed"),
        ([PASSWORD_IN_URL; 2], &stranger, "certificate"),
    ] {
        let refusal = setup(passwords, trusted).refusal().await;
        assert!(refusal.contains(named), "{refusal}");
    }
}
