//! Applies the changelog's breaking changes to what the samples recorded.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde_json::Value;

use super::answers::Exchange;
use super::files::Format;

/// The sample's configuration, as an operator edits it before the upgrade.
pub(super) fn config(format: Format) -> String {
    let renamed = format.file("daybit.toml").replace("[points]", "[rewards]");
    format!("guests = true\n{renamed}")
}

pub(super) fn apply_to_answer(exchange: &mut Exchange) {
    let is_for_guest = exchange.token.as_deref().is_some_and(is_a_guests);
    let Exchange {
        route,
        answer,
        idempotency_key,
        ..
    } = exchange;
    if is_for_guest && route.starts_with("GET /v1/me/leaderboard") {
        // No guest in the samples has a name.
        for entry in entries(answer, "entries") {
            entry["name"] = Value::Null;
        }
    } else if idempotency_key.as_deref() == Some("walk-1") {
        // This repeats an activity of the day before.
        answer["day"] = "2026-08-06".into();
        answer["offset"] = 5.into();
    } else if route.starts_with("GET /v1/rules") {
        answer.as_object_mut().unwrap().remove("points");
    } else if route == "GET /v1/tracks" {
        for track in entries(answer, "tracks") {
            track.as_object_mut().unwrap().remove("in_file");
            rename_points(&mut track["keys"]);
        }
    } else if route.starts_with("GET /v1/tracks/") && route.ends_with("/versions") {
        for version in entries(answer, "versions") {
            rename_points(&mut version["keys"]);
            // These are worked out from the keys, and list a change of name as a difference.
            if version["changes"].to_string().contains(r#""points."#) {
                version.as_object_mut().unwrap().remove("changes");
            }
        }
    } else if route.starts_with("GET /v1/tracks/") {
        rename_points(answer);
    }
}

fn is_a_guests(token: &str) -> bool {
    let claims = BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(1).unwrap());
    String::from_utf8(claims.unwrap())
        .unwrap()
        .contains("guest-")
}

fn entries<'a>(object: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let list = object.get_mut(list).and_then(Value::as_array_mut);
    list.into_iter().flatten()
}

pub(super) fn rename_points(keys: &mut Value) {
    if let Some(rewards) = keys.as_object_mut().unwrap().remove("points") {
        keys["rewards"] = rewards;
    }
}
