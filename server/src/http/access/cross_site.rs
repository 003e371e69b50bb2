//! The guard against cross-site request forgery.

use axum::http::{HeaderMap, header, request::Parts};
use daybit_app::pages::Cause;

use crate::http::{Problem, Result, Web, headers::text_header};

impl Web {
    /// Refuses a write that another site's page made the browser send.
    pub(in crate::http) fn refuse_other_sites(&self, parts: &Parts) -> Result<()> {
        if !parts.method.is_safe() && self.is_from_another_site(&parts.headers) {
            return Err(
                Problem::forbidden("the request came from another site").because(Cause::OtherSite)
            );
        }
        Ok(())
    }

    pub(super) fn is_from_embedding_site(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = text_header(headers, header::ORIGIN) else {
            return false;
        };
        let embed_origins = &self.app.config.embed_origins;
        embed_origins.iter().any(|listed| listed == origin)
    }

    fn is_from_another_site(&self, headers: &HeaderMap) -> bool {
        if let Some(site) = text_header(headers, "sec-fetch-site") {
            return !matches!(site, "same-origin" | "none");
        }
        // Clients other than browsers send neither header.
        let Some(origin) = text_header(headers, header::ORIGIN) else {
            return false;
        };
        if origin == self.url.origin() {
            return false;
        }
        match origin.split_once("://") {
            Some((_scheme, host)) => text_header(headers, header::HOST) != Some(host),
            None => true,
        }
    }
}
