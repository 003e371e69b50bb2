use reqwest::{RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};

use super::holds;

#[derive(Debug)]
pub(crate) struct Reply {
    /// 0 if there was no answer.
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
    pub(crate) json: Value,
}

impl Reply {
    pub(crate) async fn to(request: RequestBuilder) -> Self {
        let answer = async {
            let response = request.send().await?;
            reqwest::Result::Ok((
                response.status().as_u16(),
                response.headers().clone(),
                response.text().await?,
            ))
        };
        let (status, headers, text) = answer
            .await
            .unwrap_or_else(|error| (0, HeaderMap::new(), format!("{error:?}")));
        Self {
            status,
            headers,
            json: serde_json::from_str(&text).unwrap_or_default(),
            text,
        }
    }

    #[track_caller]
    pub(crate) fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert!(
            (200..300).contains(&self.status),
            "{}: {}",
            self.status,
            self.text
        );
        self.json
    }

    #[track_caller]
    pub(crate) fn has(self, fields: Value) -> Self {
        assert!(
            holds(&self.json, &fields),
            "wanted {fields}\nfound {}",
            self.text
        );
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        assert!(
            self.text.contains(words),
            "wanted {words}\nfound {}",
            self.text
        );
        self
    }

    #[track_caller]
    pub(crate) fn refused(self, status: u16, code: &str) -> Self {
        let reply = self
            .is(status)
            .has(json!({ "status": status, "code": code }));
        assert_eq!(reply.header("content-type"), "application/problem+json");
        assert_eq!(
            reply.headers.contains_key("retry-after"),
            [429, 503].contains(&status)
        );
        reply
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    /// The first cookie that it sets, as a browser would send it back.
    pub(crate) fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }
}
