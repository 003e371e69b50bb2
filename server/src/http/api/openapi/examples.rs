//! An example for each operation. `examples.toml` has the requests, and `recorded.json` has what a
//! real server answered.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::members;

#[derive(Deserialize)]
struct Examples {
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    operation: String,
    about: String,
    path: String,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    body: Option<String>,
    state_fields: Option<Vec<String>>,
}

/// A new step has no answer yet, and the server must start all the same to record one.
#[derive(Deserialize)]
struct Recorded {
    /// By the id of the operation.
    answers: BTreeMap<String, Answer>,
    /// The bodies that an endpoint received, by the name of the webhook.
    webhooks: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct Answer {
    status: u16,
    body: Option<Value>,
}

pub(super) fn add_to(document: &mut Value) {
    let Examples { steps } =
        toml::from_str(include_str!("examples.toml")).expect("examples.toml is well formed");
    let recorded: Recorded =
        serde_json::from_str(include_str!("recorded.json")).expect("recorded.json is well formed");

    for (_, operations) in members(&mut document["paths"]) {
        for (method, operation) in members(operations) {
            let id = &operation["operationId"];
            let Some(step) = steps.iter().find(|step| *id == step.operation) else {
                continue;
            };
            add_request(operation, method, step);
            if let Some(answer) = recorded.answers.get(&step.operation) {
                add_answer(operation, answer);
            }
        }
    }
    for (name, body) in &recorded.webhooks {
        set_example(&mut document["webhooks"][name]["post"]["requestBody"], body);
    }
}

fn add_request(operation: &mut Value, method: &str, step: &Step) {
    let command = curl(method, credential_of(operation), step);
    // This is the extension in which other viewers of OpenAPI look for a command.
    operation["x-codeSamples"] = json!([{ "lang": "Shell", "label": "curl", "source": command }]);
    operation["x-example"] = json!({ "about": step.about, "state_fields": step.state_fields });
    if let Some(body) = &step.body {
        let body = serde_json::from_str(body).expect("the body of an example is JSON");
        set_example(&mut operation["requestBody"], &body);
    }
}

fn add_answer(operation: &mut Value, answer: &Answer) {
    operation["x-example"]["status"] = answer.status.into();
    if let Some(body) = &answer.body {
        set_example(&mut operation["responses"][answer.status.to_string()], body);
    }
}

/// `message` is a request body or a response.
fn set_example(message: &mut Value, body: &Value) {
    for (_, media_type) in members(&mut message["content"]) {
        media_type["examples"] = json!({ "example": { "value": body } });
    }
}

/// The shell variable that holds it.
fn credential_of(operation: &Value) -> Option<&'static str> {
    let schemes = operation["security"].get(0)?;
    if schemes.get("token").is_some() {
        Some("$TOKEN")
    } else {
        Some("$DAYBIT_API_KEY")
    }
}

fn curl(method: &str, credential: Option<&str>, step: &Step) -> String {
    let url = format!("\"$DAYBIT_URL{}\"", step.path);
    let mut lines = match method {
        "get" => vec![format!("curl {url}")],
        _ => vec![format!("curl -X {} {url}", method.to_uppercase())],
    };
    if let Some(credential) = credential {
        lines.push(format!("-H \"Authorization: Bearer {credential}\""));
    }
    for (name, value) in &step.headers {
        lines.push(format!("-H '{name}: {value}'"));
    }
    if let Some(body) = &step.body {
        let aligned = body.replace('\n', "\n      ");
        // A shell fills in variables only between double quotes.
        if aligned.contains('$') {
            lines.push(format!("-d \"{}\"", aligned.replace('"', "\\\"")));
        } else {
            lines.push(format!("-d '{aligned}'"));
        }
    }
    lines.join(" \\\n  ")
}
