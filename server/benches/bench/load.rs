//! A closed loop of HTTP requests on loopback. Every answer's status is checked.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub(crate) const CONNECTIONS: usize = 64;
pub(crate) const BATCH_CONNECTIONS: usize = 4;

#[derive(Default)]
pub(crate) struct Run {
    pub(crate) seconds: f64,
    pub(crate) latencies: Vec<Duration>,
}

impl Run {
    pub(crate) fn rate(&self) -> f64 {
        self.latencies.len() as f64 / self.seconds
    }

    pub(crate) fn slowest_ms(&self) -> f64 {
        let slowest = self.latencies.iter().max().copied().unwrap_or_default();
        slowest.as_secs_f64() * 1000.0
    }

    pub(crate) fn p99_ms(&self) -> f64 {
        percentile_ms(&mut self.latencies.clone(), 99)
    }

    /// For batches of this size. Each item counts, with the latency of its batch.
    pub(crate) fn of_items(self, per_request: usize) -> Self {
        Self {
            latencies: self.latencies.repeat(per_request),
            ..self
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.latencies.extend(other.latencies);
    }
}

pub(crate) fn percentile_ms(latencies: &mut [Duration], percent: usize) -> f64 {
    let (_, found, _) = latencies.select_nth_unstable(latencies.len() * percent / 100);
    found.as_secs_f64() * 1000.0
}

/// Sends `next(0)`, `next(1)` and so on, until it gives `None`. Each must get `status`.
pub(crate) async fn drive(
    port: u16,
    connections: usize,
    status: u16,
    next: impl Fn(usize) -> Option<String>,
) -> Run {
    drive_for_any_of(port, connections, &[status], next).await
}

/// Like [`drive`], but each request may get any of these statuses.
pub(crate) async fn drive_for_any_of(
    port: u16,
    connections: usize,
    statuses: &[u16],
    next: impl Fn(usize) -> Option<String>,
) -> Run {
    let streams = join_all((0..connections).map(|_| TcpStream::connect(("127.0.0.1", port)))).await;
    let status_lines = Vec::from_iter(statuses.iter().map(|status| format!("HTTP/1.1 {status}")));
    let sent = Cell::new(0);
    let next_request = || {
        let number = sent.get();
        sent.set(number + 1);
        next(number)
    };

    let started = Instant::now();
    let loops = streams
        .into_iter()
        .map(|stream| send_one_by_one(stream.unwrap(), &status_lines, next_request));
    let latencies = join_all(loops).await;
    Run {
        seconds: started.elapsed().as_secs_f64(),
        latencies: latencies.concat(),
    }
}

/// Returns the latency of each request.
async fn send_one_by_one(
    mut stream: TcpStream,
    status_lines: &[String],
    next_request: impl Fn() -> Option<String>,
) -> Vec<Duration> {
    stream.set_nodelay(true).unwrap();
    let mut response = Vec::with_capacity(64 << 10);
    let mut latencies = Vec::new();
    while let Some(request) = next_request() {
        let asked = Instant::now();
        stream.write_all(request.as_bytes()).await.unwrap();
        response.clear();
        while !is_whole(&response) {
            let length = stream.read_buf(&mut response).await.unwrap();
            assert!(length > 0, "the server closed the connection");
        }
        assert!(
            status_lines
                .iter()
                .any(|line| response.starts_with(line.as_bytes())),
            "{}",
            String::from_utf8_lossy(&response)
        );
        latencies.push(asked.elapsed());
    }
    latencies
}

/// Sends `request(0)` to `request(count - 1)`.
pub(crate) async fn each(
    port: u16,
    count: usize,
    status: u16,
    request: impl Fn(usize) -> String,
) -> Run {
    let next = |number| (number < count).then(|| request(number));
    drive(port, CONNECTIONS, status, next).await
}

fn is_whole(response: &[u8]) -> bool {
    let Some(head_end) = response.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
        return false;
    };
    let (head, body) = response.split_at(head_end + 4);
    let head = str::from_utf8(head).unwrap();
    let (_, rest) = head.split_once("content-length: ").unwrap();
    let (length, _) = rest.split_once('\r').unwrap();
    body.len() >= length.parse().unwrap()
}
