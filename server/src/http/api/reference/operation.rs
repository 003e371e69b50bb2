//! One route or webhook in the reference: what it does, takes and answers, and its example.

use std::collections::BTreeMap;

use serde_json::Value;

use super::schemas::{Field, Schemas};
use super::{alternatives, code_block, items, json_layout, members, text};

pub(super) struct Operation<'d> {
    /// Like `GET /v1/rules`.
    pub(super) title: String,
    is_webhook: bool,
    spec: &'d Value,
}

impl<'d> Operation<'d> {
    /// By their ids.
    pub(super) fn all_in(document: &'d Value) -> BTreeMap<&'d str, Self> {
        let mut all = Vec::new();
        for (path, methods) in members(&document["paths"]) {
            for (method, spec) in members(methods) {
                all.push(Self {
                    title: format!("{} {path}", method.to_uppercase()),
                    is_webhook: false,
                    spec,
                });
            }
        }
        for (name, methods) in members(&document["webhooks"]) {
            all.push(Self {
                title: format!("The {name} webhook"),
                is_webhook: true,
                spec: &methods["post"],
            });
        }
        all.into_iter()
            .map(|operation| (text(&operation.spec["operationId"]), operation))
            .collect()
    }

    /// Its blocks of Markdown. `users_own` is the same route under `/v1/me`.
    pub(super) fn blocks(&self, users_own: Option<&Self>, schemas: &mut Schemas) -> Vec<String> {
        let mut blocks = vec![
            format!("### {}", self.title),
            text(&self.spec["summary"]).into(),
        ];
        blocks.extend(self.spec["description"].as_str().map(String::from));
        if !self.is_webhook {
            blocks.push(self.callers(users_own));
        }
        blocks.extend(self.parameters(schemas));
        blocks.extend(self.body(schemas));
        blocks.push(self.answers(schemas));
        blocks.push("**Example**".into());
        if self.is_webhook {
            blocks.push(example_block(example_in(&self.spec["requestBody"])));
        } else {
            blocks.extend(self.example());
        }
        blocks
    }

    fn callers(&self, users_own: Option<&Self>) -> String {
        let scopes = &self.spec["x-scopes"];
        let with_a_key = match scopes.as_array() {
            None => "It needs no credentials.".into(),
            Some(names) if names.is_empty() => "Only the main API key may call it.".into(),
            Some(_) => format!("A named API key needs the scope {}.", alternatives(scopes)),
        };
        match users_own {
            Some(route) => format!("{with_a_key}\nA user calls it as `{}`.", route.title),
            None => with_a_key,
        }
    }

    fn parameters(&self, schemas: &mut Schemas) -> Option<String> {
        let is_under_a_user = self.title.contains("{user}");
        let mut lines = Vec::new();
        for parameter in items(&self.spec["parameters"]) {
            let name = text(&parameter["name"]);
            // The section explains these two once, for all its routes.
            if is_under_a_user && matches!(name, "user" | "track") {
                continue;
            }
            lines.push(schemas.list_item(&Field {
                name,
                place: parameter["in"].as_str(),
                schema: &parameter["schema"],
                is_required: parameter["required"] == true,
                description: text(&parameter["description"]),
            }));
        }
        (!lines.is_empty()).then(|| format!("**Parameters**\n\n{}", lines.join("\n")))
    }

    fn body(&self, schemas: &mut Schemas) -> Option<String> {
        let body = self.spec.get("requestBody")?;
        let schema = &content_of(body)["schema"];
        let heading = if body["required"] == true {
            "**Body**"
        } else {
            "**Body**, which may be left out"
        };
        // Many routes answer with events, so a webhook's fields are left to the list of types.
        let description = match schemas.fields(schema) {
            Some(fields) if !self.is_webhook => fields,
            _ => format!("The body is one {}.", schemas.type_name(schema)),
        };
        Some(format!("{heading}\n\n{description}"))
    }

    fn answers(&self, schemas: &mut Schemas) -> String {
        let mut lines = Vec::new();
        for (status, response) in members(&self.spec["responses"]) {
            let status = match status.as_str() {
                "default" if self.is_webhook => "Any other",
                // It is the same problem document for every route.
                "default" => continue,
                status => status,
            };
            let description = text(&response["description"]);
            lines.push(match content_of(response).get("schema") {
                Some(schema) => {
                    format!("- {status} ({}): {description}", schemas.type_name(schema))
                }
                None => format!("- {status}: {description}"),
            });
        }
        format!("**Answers**\n\n{}", lines.join("\n"))
    }

    fn example(&self) -> Vec<String> {
        let example = &self.spec["x-example"];
        let status = example["status"].to_string();
        let mut blocks = vec![
            text(&example["about"]).into(),
            code_block("sh", text(&self.spec["x-codeSamples"][0]["source"])),
        ];

        let mut answer = example_in(&self.spec["responses"][&status]).clone();
        if answer.is_null() {
            blocks.push(format!("The answer is {status}, with no body."));
            return blocks;
        }
        if let Some(fields) = example["state_fields"].as_array() {
            shorten_states(&mut answer, fields);
            blocks.push(format!(
                "The answer is {status}. Only part of a user's state is shown here."
            ));
        } else {
            blocks.push(format!("The answer is {status}."));
        }
        blocks.push(example_block(&answer));
        blocks
    }
}

/// What a request body or a response says of its one media type. It is null if there is no body.
fn content_of(message: &Value) -> &Value {
    let first = members(&message["content"]).next();
    first.map_or(&Value::Null, |(_, content)| content)
}

fn example_in(message: &Value) -> &Value {
    &content_of(message)["examples"]["example"]["value"]
}

fn example_block(body: &Value) -> String {
    match body {
        Value::String(plain) => code_block("text", plain),
        json => code_block("json", &json_layout::lay_out(json)),
    }
}

/// A user's state has some thirty fields, which would bury the few that an example is about.
fn shorten_states(answer: &mut Value, kept: &[Value]) {
    match answer {
        Value::Object(state) if state.contains_key("checked_today") => {
            state.retain(|name, _| kept.iter().any(|field| field == name));
        }
        Value::Object(fields) => {
            for value in fields.values_mut() {
                shorten_states(value, kept);
            }
        }
        Value::Array(values) => {
            for value in values {
                shorten_states(value, kept);
            }
        }
        _ => {}
    }
}
