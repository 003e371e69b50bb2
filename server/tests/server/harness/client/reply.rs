//! What a server answered, and assertions about it that can be chained.

use reqwest::{RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

use crate::harness::holds;

#[derive(Debug)]
pub(crate) struct Reply {
    /// `None` if there was no answer. `text` then says why.
    pub(crate) status: Option<u16>,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
    /// Null if the body is not JSON.
    pub(crate) json: Value,
}

impl Reply {
    pub(crate) async fn to(request: RequestBuilder) -> Self {
        match Self::receive(request).await {
            Ok(reply) => reply,
            Err(error) => Self::none(format!("{error:?}")),
        }
    }

    pub(crate) fn none(reason: String) -> Self {
        Self {
            status: None,
            headers: HeaderMap::new(),
            text: reason,
            json: Value::Null,
        }
    }

    async fn receive(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let status = response.status().as_u16();
        let headers = response.headers().clone();
        let text = response.text().await?;
        Ok(Self {
            status: Some(status),
            headers,
            json: serde_json::from_str(&text).unwrap_or_default(),
            text,
        })
    }

    #[track_caller]
    pub(crate) fn is(self, status: u16) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.text);
        self
    }

    /// The JSON of a reply that must be a success.
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        let is_success = matches!(self.status, Some(200..300));
        assert!(is_success, "{:?}: {}", self.status, self.text);
        self.json
    }

    /// Its JSON must have these fields, and may have others. See `holds` for nulls.
    #[track_caller]
    pub(crate) fn has(self, fields: Value) -> Self {
        let has_them = holds(&self.json, &fields);
        assert!(has_them, "wanted {fields}\nfound {}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        let says_them = self.text.contains(words);
        assert!(says_them, "wanted {words}\nfound {}", self.text);
        self
    }

    /// It must be a problem document, with `Retry-After` exactly where trying again can help.
    #[track_caller]
    pub(crate) fn refused(self, status: u16, code: &str) -> Self {
        let problem = json!({ "status": status, "code": code });
        let reply = self.is(status).has(problem);
        assert_eq!(reply.header("content-type"), "application/problem+json");

        let is_temporary = matches!(status, 429 | 503);
        assert_eq!(reply.headers.contains_key("retry-after"), is_temporary);
        reply
    }

    /// Empty if there is no such header.
    pub(crate) fn header(&self, name: &str) -> &str {
        match self.headers.get(name) {
            Some(value) => value.to_str().unwrap(),
            None => "",
        }
    }

    /// The first cookie that it sets, as a browser would send it back.
    pub(crate) fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }
}
