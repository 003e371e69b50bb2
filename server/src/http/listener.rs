//! Accepts and serves connections. Axum's own loop has no limit on their number, and no timeout for
//! a slow client.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{Router, http::Request};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::{sync::Semaphore, time::timeout};
use tokio_io_timeout::TimeoutStream;
use tokio_util::{io::InspectReader, sync::CancellationToken, task::TaskTracker};
use tower::ServiceExt;

use super::{WebRef, idle::HeadTimer, limits::Peer, router};

const MOST_HEADER_BYTES: usize = 32 << 10;
const TIME_TO_FINISH: Duration = Duration::from_secs(20);
const TIME_TO_DISCARD_INPUT: Duration = Duration::from_secs(2);
const FORGET_IDLE_EVERY: Duration = Duration::from_secs(30);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

/// Serves until `shutdown`, then finishes the requests in flight.
pub(crate) async fn serve(web: WebRef, listener: TcpListener, shutdown: impl Future<Output = ()>) {
    let connections = Connections::new(web);
    let mut shutdown = pin!(shutdown);
    let mut forget_idle = tokio::time::interval(FORGET_IDLE_EVERY);
    loop {
        tokio::select! {
            () = &mut shutdown => break,
            _ = forget_idle.tick() => web.limits.forget_idle(),
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => connections.start(stream, Peer(peer.ip())),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                }
            },
        }
    }
    drop(listener);
    connections.finish().await;
}

/// The open connections, each in a task of its own.
struct Connections {
    web: WebRef,
    router: Router,
    slots: Arc<Semaphore>,
    tasks: TaskTracker,
    closing: CancellationToken,
}

impl Connections {
    fn new(web: WebRef) -> Self {
        Self {
            web,
            router: router(web),
            slots: Arc::new(Semaphore::new(web.app.config.limits.connections as usize)),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
        }
    }

    fn start(&self, mut stream: TcpStream, peer: Peer) {
        let Ok(slot) = self.slots.clone().try_acquire_owned() else {
            tracing::warn!("closed a connection past limits.connections");
            return;
        };
        let web = self.web;
        let router = self.router.clone();
        let closing = self.closing.child_token();
        self.tasks.spawn(async move {
            answer_requests(web, router, &mut stream, peer, &closing).await;
            closing.run_until_cancelled(close_gently(stream)).await;
            drop(slot);
        });
    }

    async fn finish(self) {
        self.closing.cancel();
        self.tasks.close();
        if timeout(TIME_TO_FINISH, self.tasks.wait()).await.is_err() {
            let connections = self.tasks.len();
            tracing::warn!(connections, "stopped with requests unfinished");
        }
    }
}

/// Serves requests until the client leaves, or until the server is closing and the request in
/// flight has been answered.
async fn answer_requests(
    web: WebRef,
    router: Router,
    stream: &mut TcpStream,
    peer: Peer,
    closing: &CancellationToken,
) {
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        strip_base(web, &mut request);
        router.clone().oneshot(request)
    });
    drop(stream.set_nodelay(true));
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(web.limits.client_timeout));
    let timer = HeadTimer::new(web.limits.idle_timeout);
    let stream = InspectReader::new(stream, |bytes: &[u8]| timer.note_input(bytes));
    let mut http = http1::Builder::new();
    http.timer(timer.clone())
        .header_read_timeout(web.limits.client_timeout)
        .max_header_size(MOST_HEADER_BYTES)
        .max_buf_size(MOST_HEADER_BYTES);

    let mut connection = pin!(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
    let ended = closing.run_until_cancelled(connection.as_mut()).await;
    if ended.is_none() {
        connection.as_mut().graceful_shutdown();
        drop(connection.await);
    }
}

/// Drains the input before closing. Closing with a body unread resets the connection, and the
/// client would lose the response that says why.
async fn close_gently(mut stream: TcpStream) {
    drop(stream.shutdown().await);
    drop(timeout(TIME_TO_DISCARD_INPUT, copy(&mut stream, &mut sink())).await);
}

/// Removes the public URL's sub-path from the request. A proxy may pass it on or strip it, and both
/// have to work.
fn strip_base(web: WebRef, request: &mut Request<Incoming>) {
    if web.url.base().is_empty() {
        return;
    }
    let Some(target) = request.uri().path_and_query() else {
        return;
    };
    let Some(rest) = web.url.strip(target.as_str()) else {
        return;
    };
    let rest = rest.strip_prefix('/').unwrap_or(rest);
    if let Ok(uri) = format!("/{rest}").parse() {
        *request.uri_mut() = uri;
    }
}
