//! TLS, passwords and proxies, for the stores, webhooks and commands.

use std::{fs, net::TcpListener, path::Path, process::Command};

use crate::harness::*;

const PASSWORD: &str = "p@ss,word";
const PASSWORD_IN_URL: &str = "p%40ss%2Cword";

const SIGNED_BY_CA: &str = "-CA ca.crt -CAkey ca.key \
                            -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";

/// What a server shows to its stores, and whom it trusts.
#[derive(Clone, Copy)]
struct Credentials<'a> {
    redis_password: &'a str,
    sql_password: &'a str,
    /// The certificate that Redis's own must be signed by.
    redis_authority: &'a str,
}

/// Leaves `NAME.crt` and `NAME.key`.
fn certificate(folder: &Path, name: &str, options: &str) {
    let words = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
         -subj /CN={name} -keyout {name}.key -out {name}.crt {options}"
    );
    let made = Command::new("openssl")
        .args(words.split_whitespace())
        .current_dir(folder)
        .output()
        .expect("openssl is not on PATH");
    assert!(made.status.success(), "{made:?}");
}

#[tokio::test]
async fn any_redis_both_stores_work_over_tls_with_passwords_and_a_wrong_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    certificate(folder.path(), "ca", "");
    certificate(folder.path(), "stranger", "");
    certificate(folder.path(), "server", SIGNED_BY_CA);
    let path_of = |name| folder.path().join(name).display().to_string();
    let ca = path_of("ca.crt");
    let stranger = path_of("stranger.crt");
    let crt = path_of("server.crt");
    let key = path_of("server.key");

    let redis_port = free_port().to_string();
    let tls = [
        "--tls-port",
        &redis_port,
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
    let sql_port = postgres.port;
    let database = Database::Postgres(postgres.into());
    let create_user =
        format!("CREATE USER app PASSWORD '{PASSWORD}'; GRANT ALL ON SCHEMA public TO app");
    database.run(&create_user).await;

    let setup = |credentials| {
        let Credentials {
            redis_password,
            sql_password,
            redis_authority,
        } = credentials;
        let redis_url = format!("rediss://:{redis_password}@127.0.0.1:{redis_port}");
        let sql_url = format!(
            "postgres://app:{sql_password}@127.0.0.1:{sql_port}/postgres\
             ?sslmode=verify-full&sslrootcert={ca}"
        );
        Setup::bare("")
            .env("SSL_CERT_FILE", redis_authority)
            .with("DATABASE_URL", &sql_url)
            .with("REDIS_URL", &redis_url)
    };
    let right = Credentials {
        redis_password: PASSWORD_IN_URL,
        sql_password: PASSWORD_IN_URL,
        redis_authority: &ca,
    };
    let daybit = setup(right).start().await;
    daybit.user("42").check_in().await.is(201);
    assert_eq!(daybit.user("42").ledger().await.len(), 1);

    let wrong_for_redis = Credentials {
        redis_password: "wrong",
        ..right
    };
    let wrong_for_sql = Credentials {
        sql_password: "wrong",
        ..right
    };
    let wrong_authority = Credentials {
        redis_authority: &stranger,
        ..right
    };
    for (credentials, named) in [
        (wrong_for_redis, "WRONGPASS"),
        (wrong_for_sql, "authentication failed"),
        (wrong_authority, "certificate"),
    ] {
        let refusal = setup(credentials).refusal().await;
        assert!(refusal.contains(named), "{refusal}");
    }
}

#[tokio::test]
async fn sentinel_works_over_tls_with_a_password_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    certificate(folder.path(), "ca", "");
    certificate(folder.path(), "stranger", "");
    certificate(folder.path(), "server", SIGNED_BY_CA);
    let path_of = |name| folder.path().join(name).display().to_string();
    let ca = path_of("ca.crt");
    let crt = path_of("server.crt");
    let key = path_of("server.key");

    let redis_port = free_port().to_string();
    let options = [
        ["--tls-port", &redis_port],
        ["--tls-cert-file", &crt],
        ["--tls-key-file", &key],
        ["--tls-auth-clients", "no"],
        ["--requirepass", PASSWORD],
    ];
    let _redis = RedisServer::start(options.as_flattened()).await;

    let sentinel_port = free_port();
    let config = format!(
        "tls-port {sentinel_port}
         tls-cert-file {crt}
         tls-key-file {key}
         tls-ca-cert-file {ca}
         tls-auth-clients no
         tls-replication yes
         requirepass watchword
         sentinel monitor main 127.0.0.1 {redis_port} 1
         sentinel auth-pass main {PASSWORD}"
    );
    let _sentinel = Sentinel::start(&config).await;

    let setup = |password: &str, query: &str| {
        let url = format!("rediss+sentinel://:{password}@127.0.0.1:{sentinel_port}/main{query}");
        Setup::bare("")
            .env("SSL_CERT_FILE", &ca)
            .with("REDIS_URL", &url)
    };
    let query = "?sentinel_password=watchword";
    let daybit = setup(PASSWORD_IN_URL, query).start().await;
    daybit.user("42").check_in().await.is(201);
    assert_eq!(daybit.user("42").ledger().await.len(), 1);

    let stranger = path_of("stranger.crt");
    let distrustful = setup(PASSWORD_IN_URL, query).env("SSL_CERT_FILE", &stranger);
    let wrong_for_sentinel = setup(PASSWORD_IN_URL, "?sentinel_password=wrong");
    for (setup, named) in [
        (setup("wrong", query), "WRONGPASS"),
        (wrong_for_sentinel, "WRONGPASS"),
        (setup(PASSWORD_IN_URL, ""), "sentinel_password"),
        (distrustful, "certificate"),
    ] {
        let refusal = setup.refusal().await;
        assert!(refusal.contains(named), "{refusal}");
        assert!(!refusal.contains("watchword"), "{refusal}");
    }
}

#[tokio::test]
async fn a_private_authority_adds_to_the_systems() {
    let folder = tempfile::tempdir().unwrap();
    certificate(folder.path(), "ca", "");
    let over_https = Receiver::new().config().replace("http:", "https:");
    let daybit = Setup::bare(&over_https)
        .env(
            "SSL_CERT_FILE",
            folder.path().join("ca.crt").to_str().unwrap(),
        )
        .with("LOG", "rustls_platform_verifier=debug")
        .start()
        .await;

    // No test can add to the system's store, so this goes by what the verifier has loaded.
    let log = daybit.process.log();
    let (_, from_count) = log.split_once("Loaded ").unwrap();
    let (count, _) = from_count.split_once(' ').unwrap();
    assert!(count.parse::<u32>().unwrap() > 1, "{log}");
}

#[tokio::test]
async fn plain_http_on_this_machine_needs_no_authority_and_passes_no_proxy() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    proxy.set_nonblocking(true).unwrap();
    let proxy_url = format!("http://{}", proxy.local_addr().unwrap());
    let variables = [
        ("SSL_CERT_FILE", "/dev/null"),
        ("SSL_CERT_DIR", "/nowhere"),
        ("http_proxy", &proxy_url),
    ];

    let receiver = Receiver::new();
    receiver.listen().await;
    let mut setup = Setup::bare(&receiver.config());
    for (variable, value) in variables {
        setup = setup.env(variable, value);
    }
    let daybit = setup.start().await;
    daybit.user("42").check_in().await.is(201);
    receiver.events(1).await;

    let mut command = daybit.command(&["token", "42"]);
    let output = command.envs(variables).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(proxy.accept().is_err());
}

#[tokio::test]
async fn postgres_is_verified_whenever_a_root_certificate_is_given() {
    let folder = tempfile::tempdir().unwrap();
    certificate(folder.path(), "ca", "");
    certificate(folder.path(), "stranger", "");
    certificate(folder.path(), "server", SIGNED_BY_CA);
    let path_of = |name| folder.path().join(name).display().to_string();
    let names = ["server.crt", "server.key"];
    let contents = names.map(|name| fs::read(path_of(name)).unwrap());
    let files = names.into_iter().zip(&contents);
    let files = Vec::from_iter(files.map(|(name, content)| DataFile { name, content }));
    let postgres = Postgres::start_with(&["ssl=on"], &files).await;
    let setup = |host: &str, query: &str| {
        let url = format!(
            "postgres://daybit@{host}:{}/postgres?{query}",
            postgres.port
        );
        Setup::bare("").with("DATABASE_URL", &url)
    };
    let ca = path_of("ca.crt");
    let stranger = path_of("stranger.crt");
    let with_ca = format!("sslmode=require&sslrootcert={ca}");

    for trusting in [
        setup("127.0.0.1", &with_ca),
        setup("127.0.0.1", "sslrootcert=system").env("SSL_CERT_FILE", &ca),
        setup("localhost", &format!("sslmode=verify-ca&sslrootcert={ca}")),
    ] {
        trusting.start().await.user("42").check_in().await.ok();
    }
    for distrustful in [
        setup(
            "127.0.0.1",
            &format!("sslmode=require&sslrootcert={stranger}"),
        ),
        setup("127.0.0.1", "sslmode=require").env("PGSSLROOTCERT", &stranger),
        setup("127.0.0.1", "sslrootcert=system"),
        setup("localhost", &with_ca),
    ] {
        let refusal = distrustful.refusal().await;
        assert!(refusal.contains("certificate"), "{refusal}");
    }
}
