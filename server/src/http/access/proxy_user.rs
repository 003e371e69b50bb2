//! The user whom a proxy in front has signed in, and names in a header.

use axum::http::request::Parts;
use daybit_shared::wire::UserId;

use crate::http::{Problem, Result, Web, tokens::refuse_guest_id};

impl Web {
    /// `None` unless the request comes straight from a trusted proxy, and that names someone.
    pub(in crate::http) fn user_named_by_proxy(&self, parts: &Parts) -> Result<Option<UserId>> {
        let Some(name) = &self.app.config.trusted_user_header else {
            return Ok(None);
        };
        if !self.is_from_trusted_proxy(parts) {
            return Ok(None);
        }
        let refusal = |reason: &dyn ToString| {
            Problem::unauthorized(format!("the header {name}: {}", reason.to_string()))
        };
        let mut values = parts.headers.get_all(name).iter();
        let Some(value) = values.next() else {
            return Ok(None);
        };
        // One of the two is the visitor's own word.
        if values.next().is_some() {
            return Err(refusal(&"it came twice; the proxy has to replace it"));
        }
        if value.is_empty() {
            return Ok(None);
        }
        let text = str::from_utf8(value.as_bytes()).map_err(|_| refusal(&"it is not UTF-8"))?;
        let user = text.parse::<UserId>().map_err(|error| refusal(&error))?;
        refuse_guest_id(&user)?;
        Ok(Some(user))
    }
}
