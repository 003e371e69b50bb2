use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, TryStreamExt};

/// JSON that is sent as it is made. After an error the connection is closed, with the body cut off.
pub(super) struct StreamedJson<S>(pub(super) S);

impl<S> IntoResponse for StreamedJson<S>
where
    S: Stream<Item = anyhow::Result<Vec<u8>>> + Send + 'static,
{
    fn into_response(self) -> Response {
        let pieces = self
            .0
            .inspect_err(|error| tracing::warn!(%error, "an answer was cut off"));
        (
            [(header::CONTENT_TYPE, "application/json")],
            Body::from_stream(pieces),
        )
            .into_response()
    }
}
