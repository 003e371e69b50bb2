//! Stands between daybit and a store, and misbehaves on request.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::{io, sync::Arc};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

const BUFFER_BYTES: usize = 65_536;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    None,
    /// Holds every byte, and passes it on when the fault ends.
    Stall,
    /// Closes every connection.
    Cut,
    /// Passes on each script call, then closes the connection in place of the reply.
    LoseScriptReplies,
}

#[derive(Clone)]
pub(crate) struct Proxy {
    pub(crate) port: u16,
    fault: watch::Sender<Fault>,
    store_port: watch::Sender<u16>,
    /// Counts the reads that met a fault.
    hits: Arc<AtomicU64>,
}

impl Proxy {
    pub(crate) async fn to(store_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Self {
            port: listener.local_addr().unwrap().port(),
            fault: watch::Sender::new(Fault::None),
            store_port: watch::Sender::new(store_port),
            hits: Arc::default(),
        };

        let shared = proxy.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(shared.clone().relay(client));
            }
        });
        proxy
    }

    pub(crate) fn redis_url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub(crate) fn set(&self, fault: Fault) {
        self.fault.send_replace(fault);
    }

    /// Closes every connection, as a host does when it points its name at a new primary.
    pub(crate) fn redirect(&self, store_port: u16) {
        self.store_port.send_replace(store_port);
    }

    pub(crate) fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    async fn relay(self, mut client: TcpStream) -> io::Result<()> {
        let mut redirection = self.store_port.subscribe();
        let store_port = *redirection.borrow();
        let mut store = TcpStream::connect(("127.0.0.1", store_port)).await?;
        client.set_nodelay(true)?;
        store.set_nodelay(true)?;
        let (from_client, to_client) = client.split();
        let (from_store, to_store) = store.split();

        let must_lose_reply = AtomicBool::new(false);
        let mut fault = self.fault.subscribe();
        tokio::select! {
            // So that a cut drops the bytes that a stall has held.
            biased;
            _ = fault.wait_for(|fault| *fault == Fault::Cut) => Ok(()),
            _ = redirection.changed() => Ok(()),
            ended = self.pass_requests(from_client, to_store, &must_lose_reply) => ended,
            ended = self.pass_replies(from_store, to_client, &must_lose_reply) => ended,
        }
    }

    async fn pass_requests(
        &self,
        mut client: ReadHalf<'_>,
        mut store: WriteHalf<'_>,
        must_lose_reply: &AtomicBool,
    ) -> io::Result<()> {
        let mut buffer = vec![0; BUFFER_BYTES];
        while let length @ 1.. = client.read(&mut buffer).await? {
            let bytes = &buffer[..length];
            if self.fault() == Fault::LoseScriptReplies && calls_script(bytes) {
                must_lose_reply.store(true, Ordering::Relaxed);
            }
            self.wait_out_stall().await?;
            store.write_all(bytes).await?;
        }
        Ok(())
    }

    async fn pass_replies(
        &self,
        mut store: ReadHalf<'_>,
        mut client: WriteHalf<'_>,
        must_lose_reply: &AtomicBool,
    ) -> io::Result<()> {
        let mut buffer = vec![0; BUFFER_BYTES];
        while let length @ 1.. = store.read(&mut buffer).await? {
            if must_lose_reply.load(Ordering::Relaxed) {
                self.hits.fetch_add(1, Ordering::Relaxed);
                break;
            }
            self.wait_out_stall().await?;
            client.write_all(&buffer[..length]).await?;
        }
        Ok(())
    }

    fn fault(&self) -> Fault {
        *self.fault.borrow()
    }

    async fn wait_out_stall(&self) -> io::Result<()> {
        if self.fault() == Fault::Stall {
            self.hits.fetch_add(1, Ordering::Relaxed);
        }
        let mut fault = self.fault.subscribe();
        fault
            .wait_for(|fault| *fault != Fault::Stall)
            .await
            .map_err(io::Error::other)?;
        Ok(())
    }
}

fn calls_script(bytes: &[u8]) -> bool {
    bytes.windows(7).any(|word| word == b"EVALSHA")
}
