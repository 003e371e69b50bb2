//! Connects to one Redis process.

use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, ConnectionInfo, RedisResult};

/// It turns the client's own timeouts off, because the caller sets the deadline.
pub(super) async fn connect_to_node(node: ConnectionInfo) -> RedisResult<MultiplexedConnection> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(None)
        .set_response_timeout(None);
    Client::open(node)?
        .get_multiplexed_async_connection_with_config(&config)
        .await
}
