//! HTTP requests, as the text that goes on the wire.

use std::fmt::Display;

use crate::harness::KEY;

pub(crate) fn request(route: &str, credential: &str, body: &str) -> String {
    format!(
        "{route} HTTP/1.1\r\n\
         host: bench\r\n\
         authorization: Bearer {credential}\r\n\
         content-length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub(crate) fn check_in(user: impl Display) -> String {
    request(&format!("POST /v1/users/{user}/check-ins"), KEY, "")
}

/// Checks in each of `users`, whose ids are `prefix` and a number.
pub(crate) fn batch(users: impl Iterator<Item = usize>, prefix: &str) -> String {
    let items: Vec<_> = users
        .map(|user| format!(r#"{{"user":"{prefix}{user}"}}"#))
        .collect();
    let body = format!(r#"{{"check_ins":[{}]}}"#, items.join(","));
    request("POST /v1/check-ins", KEY, &body)
}

/// The user who comes in this place. A prime stride visits all over the key space, and each user
/// once.
pub(crate) fn scattered(place: usize, users: usize) -> usize {
    place * 7919 % users
}

pub(crate) fn activity(user: impl Display, key: impl Display, amount: u32) -> String {
    let route = format!("POST /v1/users/{user}/activities");
    with_key(
        &request(&route, KEY, &format!(r#"{{"amount":{amount}}}"#)),
        key,
    )
}

pub(crate) fn purchase(user: impl Display, offer: &str) -> String {
    let route = format!("POST /v1/users/{user}/purchases");
    with_key(
        &request(&route, KEY, &format!(r#"{{"offer":"{offer}"}}"#)),
        offer,
    )
}

fn with_key(request: &str, key: impl Display) -> String {
    request.replacen("host:", &format!("idempotency-key: {key}\r\nhost:"), 1)
}
