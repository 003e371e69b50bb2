//! Connections. Axum's own loop has no limit on their number, and no deadline for a slow client.

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::{Router, http::Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::{sync::Semaphore, time::timeout};
use tokio_io_timeout::TimeoutStream;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tower::ServiceExt;

use super::{WebRef, limits::Peer, router};

const MOST_HEADER_BYTES: usize = 32 << 10;
const TIME_TO_FINISH: Duration = Duration::from_secs(20);

/// Serves until `shutdown`, then finishes the requests in flight.
pub(crate) async fn serve(web: WebRef, listener: TcpListener, shutdown: impl Future<Output = ()>) {
    let (router, connections, closing) =
        (router(web), TaskTracker::new(), CancellationToken::new());
    let slots = Arc::new(Semaphore::new(web.app.config.limits.connections as usize));
    let (mut shutdown, mut tidy) = (
        pin!(shutdown),
        tokio::time::interval(Duration::from_secs(30)),
    );
    loop {
        tokio::select! {
            () = &mut shutdown => break,
            _ = tidy.tick() => web.limits.forget_idle(),
            accepted = listener.accept() => match (accepted, slots.clone().try_acquire_owned()) {
                (Ok((stream, peer)), Ok(slot)) => {
                    let connection = converse(web, router.clone(), stream, peer, closing.child_token());
                    connections.spawn(async move { (connection.await, slot) });
                }
                (Ok(_), Err(_)) => tracing::warn!("closed a connection past limits.connections"),
                (Err(error), _) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
    drop(listener);
    closing.cancel();
    connections.close();
    if timeout(TIME_TO_FINISH, connections.wait()).await.is_err() {
        tracing::warn!(
            connections = connections.len(),
            "stopped with requests unfinished"
        );
    }
}

async fn converse(
    web: WebRef,
    router: Router,
    mut stream: TcpStream,
    peer: SocketAddr,
    closing: CancellationToken,
) {
    let patience = Duration::from_secs(web.app.config.limits.client_timeout_seconds.into());
    drop(stream.set_nodelay(true));
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(Peer(peer.ip()));
        strip_base(web, &mut request);
        router.clone().oneshot(request)
    });
    {
        let mut timed = TimeoutStream::new(&mut stream);
        timed.set_write_timeout(Some(patience));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(patience)
            .max_buf_size(MOST_HEADER_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(Box::pin(timed)), service));
        if closing
            .run_until_cancelled(connection.as_mut())
            .await
            .is_none()
        {
            connection.as_mut().graceful_shutdown();
            return drop(connection.await);
        }
    }
    // Closing with a body unread resets the connection, and the client would lose the answer that says why.
    drop(stream.shutdown().await);
    closing
        .run_until_cancelled(timeout(
            Duration::from_secs(2),
            copy(&mut stream, &mut sink()),
        ))
        .await;
}

/// A proxy may pass the sub-path on, or take it off.
fn strip_base(web: WebRef, request: &mut Request<Incoming>) {
    let target = request
        .uri()
        .path_and_query()
        .filter(|_| !web.url.base().is_empty());
    let rest = target.and_then(|target| web.url.strip(target.as_str()));
    if let Some(Ok(uri)) =
        rest.map(|rest| format!("/{}", rest.strip_prefix('/').unwrap_or(rest)).parse())
    {
        *request.uri_mut() = uri;
    }
}
