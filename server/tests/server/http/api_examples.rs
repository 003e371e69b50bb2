//! The examples in the OpenAPI document are true. A shell runs each command as it is printed there.
//!
//! With `DAYBIT_RECORD_EXAMPLES` set, the test records the answers that differ instead of failing.

use std::collections::BTreeMap;
use std::future::ready;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, mem::discriminant};

use serde::Deserialize;
use serde_json::Value;

use crate::harness::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/http/api/openapi");

/// How often the purchase's webhook is refused. It is then set aside.
const ATTEMPTS: usize = 2;

#[derive(Deserialize)]
struct Examples {
    steps: Vec<Step>,
}

/// `examples.toml` explains these fields.
#[derive(Deserialize)]
struct Step {
    operation: String,
    until: Option<Value>,
    #[serde(default)]
    varies: Vec<String>,
    id_as: Option<String>,
    id_at: Option<String>,
    lines_with: Option<String>,
}

/// The variables of a reader's shell.
struct Shell(BTreeMap<String, String>);

impl Shell {
    async fn for_server(daybit: &Daybit) -> Self {
        let route = "POST /v1/users/guest-7/tokens";
        let minted = daybit.send(route, json!({})).await.ok();
        let variables = [
            ("PATH", env::var("PATH").unwrap()),
            ("DAYBIT_URL", daybit.url.clone()),
            ("DAYBIT_API_KEY", KEY.into()),
            ("TOKEN", minted["token"].as_str().unwrap().into()),
        ];
        Self(variables.map(|(name, value)| (name.into(), value)).into())
    }

    /// The answer, in the form in which it is recorded.
    async fn run(&self, curl: &str, step: &Step) -> Value {
        let script = format!(r"{curl} --silent --show-error --write-out '\n%{{http_code}}'");
        let mut command = Command::new("sh");
        command.args(["-c", &script]).env_clear().envs(&self.0);
        let running = tokio::task::spawn_blocking(move || command.output());
        let output = running.await.unwrap().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{curl}\n{errors}");

        let printed = String::from_utf8(output.stdout).unwrap();
        let (body, status) = printed.rsplit_once('\n').unwrap();
        let status: u16 = status.parse().unwrap();
        assert!((200..300).contains(&status), "{curl}\n{printed}");

        let mut answer = json!({ "status": status });
        if let Some(words) = &step.lines_with {
            let lines: Vec<_> = body.lines().filter(|line| line.contains(words)).collect();
            answer["body"] = lines.join("\n").into();
        } else if !body.is_empty() {
            answer["body"] = serde_json::from_str(body).unwrap();
        }
        answer
    }
}

/// With one webhook endpoint, which takes purchases, and refuses the first one at first.
async fn start_server(receiver: &Receiver) -> Daybit {
    let purchases = Arc::new(AtomicUsize::new(0));
    let accepts = move |event: &Value| {
        let is_test = event["type"] == "webhook.test";
        ready(is_test || purchases.fetch_add(1, Ordering::Relaxed) >= ATTEMPTS)
    };
    receiver.listen_with(accepts).await;

    // The pause is so long that only an example causes the second attempt. Without backups, the
    // answers are the same on both databases.
    let config = format!(
        "guests = true
         backups.keep = 0
         delivery = {{ attempts = {ATTEMPTS}, first_retry_ms = 3600000 }}
         {}
         name = 'orders'
         types = ['offer.bought']",
        receiver.config()
    );
    let setup = Setup::new(&config).await;
    let setup = setup.with("PUBLIC_URL", "https://streaks.example.com");
    setup.start().await
}

/// The command of each operation, by its id.
fn commands_in(document: &Value) -> BTreeMap<&str, &str> {
    let mut commands = BTreeMap::new();
    for methods in document["paths"].as_object().unwrap().values() {
        for operation in methods.as_object().unwrap().values() {
            let id = operation["operationId"].as_str().unwrap();
            let Some(curl) = operation["x-codeSamples"][0]["source"].as_str() else {
                panic!("examples.toml has no step for {id}");
            };
            commands.insert(id, curl);
        }
    }
    commands
}

/// A field whose name is in `varies` only has to be of the same type.
fn is_same(one: &Value, other: &Value, varies: &[String]) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => {
            one.keys().eq(other.keys())
                && one.iter().all(|(name, value)| {
                    if varies.contains(name) {
                        discriminant(value) == discriminant(&other[name])
                    } else {
                        is_same(value, &other[name], varies)
                    }
                })
        }
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| is_same(a, b, varies))
        }
        _ => one == other,
    }
}

/// What was recorded before, and what this run would record.
struct Recording {
    before: Value,
    now: Value,
    differences: Vec<String>,
}

impl Recording {
    /// An answer that still holds is kept as it was, so that recording changes no more than it must.
    fn add(&mut self, group: &str, name: &str, found: Value, varies: &[String]) {
        let recorded = &self.before[group][name];
        if is_same(recorded, &found, varies) {
            self.now[group][name] = recorded.clone();
        } else {
            let difference = format!("{name}\n  recorded {recorded}\n  found    {found}");
            self.differences.push(difference);
            self.now[group][name] = found;
        }
    }
}

#[tokio::test]
async fn every_operation_has_an_example_that_gets_its_recorded_answer() {
    let read = |name| fs::read_to_string(format!("{FOLDER}/{name}")).unwrap();
    let Examples { steps } = toml::from_str(&read("examples.toml")).unwrap();
    let mut recording = Recording {
        before: serde_json::from_str(&read("recorded.json")).unwrap(),
        now: json!({}),
        differences: Vec::new(),
    };

    let receiver = Receiver::new();
    let daybit = start_server(&receiver).await;
    let document = daybit.get("/openapi.json").await.ok();
    let mut commands = commands_in(&document);
    let mut shell = Shell::for_server(&daybit).await;

    for step in &steps {
        let id = step.operation.as_str();
        let Some(curl) = commands.remove(id) else {
            panic!("{id} is no operation, or has two steps");
        };
        daybit.caught_up().await;
        let answer = until_some(id, async || {
            let answer = shell.run(curl, step).await;
            let wanted = step.until.as_ref();
            let is_final = wanted.is_none_or(|fields| holds(&answer["body"], fields));
            is_final.then_some(answer)
        })
        .await;
        if let Some(variable) = &step.id_as {
            let value = answer["body"].pointer(step.id_at.as_deref().unwrap_or("/id"));
            shell.0.insert(
                variable.clone(),
                value.unwrap().to_string().replace('"', ""),
            );
        }
        recording.add("answers", id, answer, &step.varies);
    }
    for (name, event) in ["test", "event"].into_iter().zip(receiver.events(2).await) {
        recording.add("webhooks", name, event, &["id".into()]);
    }

    if env::var_os("DAYBIT_RECORD_EXAMPLES").is_some() {
        let text = format!("{:#}\n", recording.now);
        fs::write(format!("{FOLDER}/recorded.json"), text).unwrap();
    } else {
        assert!(
            recording.differences.is_empty(),
            "If these changes are meant, run ./dev api-reference.\n{}",
            recording.differences.join("\n")
        );
    }
}
