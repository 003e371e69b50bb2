//! Waiting for a server to recover from a fault of Redis.

use crate::harness::{Api, Reply, until, until_some};

impl Api {
    /// `status` is `ok` or `degraded`.
    pub(crate) async fn until_readiness(&self, status: &str) {
        until(&format!("/readyz says {status}"), async || {
            self.get("/readyz").await.json["status"] == status
        })
        .await;
    }

    /// The first answer that is not a 503.
    pub(crate) async fn figure(&self, path: &str) -> Reply {
        until_some("the figure is given", async || {
            Some(self.get(path).await).filter(|reply| reply.status != Some(503))
        })
        .await
    }
}
