//! Adds `Connection: close` to a response that is sent before its request's body has been read.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::{HeaderValue, header};
use axum::{body::HttpBody, extract::Request, response::Response};

#[derive(Clone, Default)]
pub(super) struct BodyWatch {
    is_read: Arc<AtomicBool>,
}

impl BodyWatch {
    /// Attaches a watch to the request. Returns `None` if the request has no body.
    pub(super) fn put_on(request: &mut Request) -> Option<Self> {
        if request.body().is_end_stream() {
            return None;
        }
        let watch = Self::default();
        request.extensions_mut().insert(watch.clone());
        Some(watch)
    }

    pub(super) fn note_end(&self) {
        self.is_read.store(true, Ordering::Relaxed);
    }

    pub(super) fn close_if_unread(&self, response: &mut Response) {
        if !self.is_read.load(Ordering::Relaxed) {
            let close = HeaderValue::from_static("close");
            response.headers_mut().insert(header::CONNECTION, close);
        }
    }
}
