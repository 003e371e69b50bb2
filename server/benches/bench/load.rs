//! A closed loop of HTTP requests on loopback. Every answer's status is checked.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub(crate) const CONNECTIONS: usize = 64;

#[derive(Default)]
pub(crate) struct Run {
    pub(crate) seconds: f64,
    pub(crate) latencies: Vec<Duration>,
}

impl Run {
    pub(crate) fn rate(&self) -> f64 {
        self.latencies.len() as f64 / self.seconds
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.latencies.extend(other.latencies);
    }
}

/// Sends `next(0)`, `next(1)` and so on, until it gives `None`.
pub(crate) async fn drive(
    port: u16,
    connections: usize,
    status: u16,
    next: impl Fn(usize) -> Option<String>,
) -> Run {
    let streams = join_all((0..connections).map(|_| TcpStream::connect(("127.0.0.1", port)))).await;
    let (sent, started, status) = (Cell::new(0), Instant::now(), format!("HTTP/1.1 {status}"));
    let latencies = join_all(streams.into_iter().map(async |stream| {
        let (mut stream, mut buffer, mut latencies) =
            (stream.unwrap(), Vec::with_capacity(64 << 10), Vec::new());
        stream.set_nodelay(true).unwrap();
        while let Some(request) = next(sent.replace(sent.get() + 1)) {
            let asked = Instant::now();
            stream.write_all(request.as_bytes()).await.unwrap();
            buffer.clear();
            while !is_whole(&buffer) {
                assert!(
                    stream.read_buf(&mut buffer).await.unwrap() > 0,
                    "the server closed the connection"
                );
            }
            assert!(
                buffer.starts_with(status.as_bytes()),
                "{}",
                String::from_utf8_lossy(&buffer)
            );
            latencies.push(asked.elapsed());
        }
        latencies
    }))
    .await;
    Run {
        seconds: started.elapsed().as_secs_f64(),
        latencies: latencies.concat(),
    }
}

pub(crate) async fn each(
    port: u16,
    count: usize,
    status: u16,
    request: impl Fn(usize) -> String,
) -> Run {
    drive(port, CONNECTIONS, status, |number| {
        (number < count).then(|| request(number))
    })
    .await
}

fn is_whole(response: &[u8]) -> bool {
    let Some(head) = response.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
        return false;
    };
    let (_, length) = str::from_utf8(&response[..head + 2])
        .unwrap()
        .split_once("content-length: ")
        .unwrap();
    response.len() >= head + 4 + length.split('\r').next().unwrap().parse::<usize>().unwrap()
}
