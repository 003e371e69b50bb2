//! Streamed JSON responses.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, TryStreamExt};

/// JSON that is sent as it is produced. After an error the connection is closed, and the body is
/// cut off.
pub(super) struct StreamedJson<S>(pub(super) S);

impl<S> IntoResponse for StreamedJson<S>
where
    S: Stream<Item = anyhow::Result<Vec<u8>>> + Send + 'static,
{
    fn into_response(self) -> Response {
        let chunks = self
            .0
            .inspect_err(|error| tracing::warn!(%error, "an answer was cut off"));
        (
            [(header::CONTENT_TYPE, "application/json")],
            Body::from_stream(chunks),
        )
            .into_response()
    }
}
