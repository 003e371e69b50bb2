//! Reads the header in which a reverse proxy names the user that it has signed in.

use axum::http::request::Parts;
use daybit_shared::wire::UserId;

use crate::http::{Problem, Result, Web, tokens::refuse_guest_id};

impl Web {
    /// Returns `None` unless the request comes directly from a trusted proxy that names a user.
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
        // If the header comes twice, the visitor supplied one of the values.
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
