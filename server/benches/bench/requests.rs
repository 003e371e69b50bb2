use crate::harness::KEY;

pub(crate) fn request(route: &str, credential: &str, body: &str) -> String {
    format!(
        "{route} HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer {credential}\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub(crate) fn check_in(user: impl std::fmt::Display) -> String {
    request(&format!("POST /v1/users/{user}/check-ins"), KEY, "")
}

pub(crate) fn batch(users: std::ops::Range<usize>, prefix: &str) -> String {
    let items: Vec<_> = users
        .map(|user| format!(r#"{{"user":"{prefix}{user}"}}"#))
        .collect();
    request(
        "POST /v1/check-ins",
        KEY,
        &format!(r#"{{"check_ins":[{}]}}"#, items.join(",")),
    )
}
