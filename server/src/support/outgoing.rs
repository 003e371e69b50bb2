//! Decides which certificates daybit's outgoing connections trust, and which connections use a
//! proxy.

use std::{env, ffi::OsString};

use reqwest::{Client, ClientBuilder};
use rustls_native_certs::load_native_certs;
use url::{Host, Url};

pub(crate) const CERTIFICATE_FOLDERS: &str = "SSL_CERT_DIR";
const USER_AGENT: &str = concat!("daybit/", env!("CARGO_PKG_VERSION"));

/// The value for [`CERTIFICATE_FOLDERS`] that makes a private CA add to the system's CAs. Without
/// it, the TLS libraries would trust only `SSL_CERT_FILE`.
pub(crate) fn folders_to_keep_trusting() -> Option<OsString> {
    if env::var_os("SSL_CERT_FILE").is_none() || env::var_os(CERTIFICATE_FOLDERS).is_some() {
        return None;
    }
    env::join_paths(openssl_probe::candidate_cert_dirs()).ok()
}

/// Starts building a client for requests to this URL.
pub(crate) fn http_client(url: &Url) -> ClientBuilder {
    // Common firewall rules refuse a request that names no program.
    let mut builder = Client::builder().user_agent(USER_AGENT);
    let is_local = is_on_this_machine(url);
    // A proxy may speak TLS even for a plain URL.
    if url.scheme() == "http" && (is_local || load_native_certs().certs.is_empty()) {
        // Without this, the client cannot be built on a machine that has no CA store.
        builder = builder.tls_certs_only([]);
    }
    if is_local {
        builder = builder.no_proxy();
    }
    builder
}

fn is_on_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => {
            address.to_canonical().is_loopback() || address.is_unspecified()
        }
        None => false,
    }
}
