//! An answer as text that can be searched and compared.

use std::sync::LazyLock;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use regex::{Captures, Regex};
use reqwest::RequestBuilder;

use crate::harness::Reply;

const CHANGING_HEADERS: [&str; 3] = ["date", "x-request-id", "content-length"];

/// The calendar's snapshot, a flash cookie and a token's claims are all in this encoding.
static BASE64: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Za-z0-9_-]{24,}").unwrap());

/// A new guest's token, id and tag, and a form's fresh key.
static RANDOM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"eyJ[A-Za-z0-9_-]+\.[A-Za-z0-9_-]+\.[A-Za-z0-9_-]+|[0-9a-f]{16,}").unwrap()
});

pub(super) struct Answer {
    pub(super) status: u16,
    /// The headers, and then the body.
    text: String,
    /// The id that the request named, which an answer may repeat. It can be empty.
    asked_for: String,
}

impl Answer {
    pub(super) async fn to(request: RequestBuilder, asked_for: &str) -> Self {
        let reply = Reply::to(request).await;
        let status = reply.status.unwrap_or_else(|| panic!("{}", reply.text));
        let mut text = String::new();
        for (name, value) in &reply.headers {
            if !CHANGING_HEADERS.contains(&name.as_str()) {
                text += &format!("{name}: {}\n", value.to_str().unwrap());
            }
        }
        Self {
            status,
            text: text + &reply.text,
            asked_for: asked_for.into(),
        }
    }

    /// All that can be read from it, both as it is and decoded.
    pub(super) fn readable(&self) -> String {
        self.without_echo(&[self.text.clone(), decoded(&self.text)].concat())
    }

    /// Without what differs between any two answers.
    pub(super) fn comparable(&self) -> (u16, String) {
        let steady = |text: &str| {
            RANDOM
                .replace_all(&self.without_echo(text), "")
                .into_owned()
        };
        (self.status, steady(&decoded(&steady(&self.text))))
    }

    fn without_echo(&self, text: &str) -> String {
        if self.asked_for.is_empty() {
            return text.into();
        }
        text.replace(&self.asked_for, "ASKED")
    }
}

fn decoded(text: &str) -> String {
    let decode = |found: &Captures<'_>| match URL_SAFE_NO_PAD.decode(&found[0]) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(_) => found[0].to_string(),
    };
    BASE64.replace_all(text, decode).into_owned()
}
