//! The OpenAPI document stays in the forms that client generators handle, and true to webhooks.

use serde_json::Value;

use crate::harness::*;

async fn document_of(daybit: &Daybit) -> Value {
    Reply::to(daybit.request("GET /openapi.json")).await.ok()
}

/// Every value in it, at any depth.
fn nodes(value: &Value) -> Vec<&Value> {
    let below: Vec<_> = match value {
        Value::Object(members) => members.values().flat_map(nodes).collect(),
        Value::Array(items) => items.iter().flat_map(nodes).collect(),
        _ => Vec::new(),
    };
    [vec![value], below].concat()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[tokio::test]
async fn the_command_prints_what_a_server_answers() {
    let mut daybit = Daybit::start("").await;
    let served = document_of(&daybit).await;
    daybit.process.kill();

    let printed: Value = serde_json::from_str(&daybit.cli(&["openapi"]).await).unwrap();
    assert_eq!(printed, served);
}

#[tokio::test]
async fn the_only_union_is_of_one_type_and_null() {
    let document = document_of(&Daybit::start("").await).await;

    for node in nodes(&document) {
        assert!(node["anyOf"].is_null() && node["allOf"].is_null(), "{node}");
        if let Some(variants) = node["oneOf"].as_array() {
            assert_eq!(variants[1..], [json!({ "type": "null" })], "{node}");
        }
        if let Some(types) = node["type"].as_array() {
            assert_eq!(types[1..], ["null"], "{node}");
        }
    }
    assert_eq!(
        document["components"]["schemas"]["UserId"]["type"],
        "string"
    );
}

#[tokio::test]
async fn a_flattened_union_requires_only_what_every_variant_has() {
    let document = document_of(&Daybit::start("").await).await;
    let schemas = &document["components"]["schemas"];

    for (name, required, optional) in [
        ("BatchResult", "status", ["state", "code"]),
        ("StateAnswer", "user", ["streak", "code"]),
    ] {
        assert_eq!(schemas[name]["required"], json!([required]));
        for field in optional {
            let is_described = schemas[name]["properties"][field].is_object();
            assert!(is_described, "{name}.{field}");
        }
    }
}

#[tokio::test]
async fn bodies_and_parameters_may_be_left_out_but_are_never_null() {
    let document = document_of(&Daybit::start("").await).await;

    for node in nodes(&document["paths"]) {
        assert_ne!(node, "null");
    }
    let check_in = &document["paths"]["/v1/users/{user}/check-ins"]["post"];
    let body = &check_in["requestBody"];
    assert_eq!(body.get("required"), None);
    assert_eq!(
        body["content"]["application/json"]["schema"],
        json!({ "$ref": "#/components/schemas/CheckIn" })
    );
}

#[tokio::test]
async fn an_object_without_named_fields_takes_any_keys() {
    let document = document_of(&Daybit::start("").await).await;

    for node in nodes(&document) {
        if node["type"] == "object" && node["properties"].is_null() {
            assert!(!node["additionalProperties"].is_null(), "{node}");
        }
    }
}

#[tokio::test]
async fn webhooks_have_the_fields_and_types_that_are_described() {
    let receiver = Receiver::new();
    receiver.listen().await;
    let daybit = Daybit::start(&receiver.config()).await;
    let document = document_of(&daybit).await;
    let resolve = |schema: &Value| match schema["$ref"].as_str() {
        Some(reference) => document.pointer(&reference[1..]).unwrap().clone(),
        None => schema.clone(),
    };

    daybit.send("POST /v1/webhooks/test", json!({})).await.ok();
    daybit.user("42").check_in().await.is(201);

    for (name, event) in ["test", "event"].into_iter().zip(receiver.events(2).await) {
        let body = &document["webhooks"][name]["post"]["requestBody"];
        let schema = resolve(&body["content"]["application/json"]["schema"]);
        for field in event.as_object().unwrap().keys() {
            assert!(schema["properties"][field].is_object(), "{name}: {field}");
        }
        for field in list(&schema["required"]) {
            let is_sent = !event[field.as_str().unwrap()].is_null();
            assert!(is_sent, "{name}: {field}");
        }
        let types = resolve(&schema["properties"]["type"]);
        assert!(list(&types["enum"]).contains(&event["type"]), "{event}");
    }
}

#[tokio::test]
async fn a_rule_keys_range_is_given_with_the_key() {
    let document = document_of(&Daybit::start("").await).await;
    let schemas = &document["components"]["schemas"];

    let window = &schemas["MakeUpRules"]["properties"]["window_days"];
    assert_eq!([&window["minimum"], &window["maximum"]], [0, 3660]);
    assert!(window["description"].is_string(), "{window}");
    assert_eq!(
        schemas["Rules"]["properties"]["days_per_week"]["oneOf"][0]["maximum"],
        7
    );
    assert!(!document.to_string().contains("Integer0To"));
}
