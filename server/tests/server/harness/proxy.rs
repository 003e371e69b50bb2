//! Stands between daybit and a store, and misbehaves on request.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{io, sync::Arc};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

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
    /// Counts the reads that met a fault.
    hits: Arc<AtomicU64>,
}

impl Proxy {
    pub(crate) async fn to(store_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Self {
            port: listener.local_addr().unwrap().port(),
            fault: watch::Sender::new(Fault::None),
            hits: Arc::default(),
        };
        let shared = proxy.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(shared.clone().relay(client, store_port));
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

    pub(crate) fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    async fn relay(self, mut client: TcpStream, store_port: u16) -> io::Result<()> {
        let mut store = TcpStream::connect(("127.0.0.1", store_port)).await?;
        client.set_nodelay(true).and(store.set_nodelay(true))?;
        let ((requests, answers), (replies, commands)) = (client.split(), store.split());
        let (is_doomed, mut fault) = (watch::Sender::new(false), self.fault.subscribe());
        tokio::select! {
            ended = self.copy(requests, commands, &is_doomed) => ended,
            ended = self.copy(replies, answers, &is_doomed) => ended,
            _ = fault.wait_for(|fault| *fault == Fault::Cut) => Ok(()),
        }
    }

    async fn copy(
        &self,
        mut from: ReadHalf<'_>,
        mut to: WriteHalf<'_>,
        is_doomed: &watch::Sender<bool>,
    ) -> io::Result<()> {
        let (mut buffer, mut has_doomed) = (vec![0; 65_536], false);
        while let length @ 1.. = from.read(&mut buffer).await? {
            let fault = *self.fault.borrow();
            let loses_reply = *is_doomed.borrow() && !has_doomed;
            self.hits.fetch_add(
                u64::from(fault == Fault::Stall || loses_reply),
                Ordering::Relaxed,
            );
            if loses_reply {
                break;
            }
            if fault == Fault::LoseScriptReplies
                && buffer[..length].windows(7).any(|word| word == b"EVALSHA")
            {
                is_doomed.send_replace(true);
                has_doomed = true;
            }
            self.fault
                .subscribe()
                .wait_for(|fault| *fault != Fault::Stall)
                .await
                .map(drop)
                .map_err(io::Error::other)?;
            to.write_all(&buffer[..length]).await?;
        }
        Ok(())
    }
}
