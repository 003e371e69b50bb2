//! The guard against cross-site request forgery.

use axum::http::{header, request::Parts};

use crate::http::{Problem, Result, Web, headers::text_header};

impl Web {
    /// Refuses a write that a page of another site had the browser send. Other clients send neither header.
    pub(in crate::http) fn refuse_other_sites(
        &self,
        Parts {
            method, headers, ..
        }: &Parts,
    ) -> Result<()> {
        let is_ours = match (
            text_header(headers, "sec-fetch-site"),
            text_header(headers, header::ORIGIN),
        ) {
            _ if method.is_safe() => true,
            (Some(site), _) => matches!(site, "same-origin" | "none"),
            (None, Some(origin)) => {
                origin == self.url.origin()
                    || origin
                        .split_once("://")
                        .is_some_and(|(_, host)| Some(host) == text_header(headers, header::HOST))
            }
            (None, None) => true,
        };
        if is_ours {
            Ok(())
        } else {
            Err(Problem::forbidden("the request came from another site"))
        }
    }
}
