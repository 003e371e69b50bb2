//! Whom daybit's own connections trust, and which go through a proxy.

use std::{env, ffi::OsString};

use reqwest::{Client, ClientBuilder};
use rustls_native_certs::load_native_certs;
use url::{Host, Url};

pub(crate) const CERTIFICATE_FOLDERS: &str = "SSL_CERT_DIR";

/// What to set [`CERTIFICATE_FOLDERS`] to, so that a private CA adds to the system's. The TLS
/// libraries would trust `SSL_CERT_FILE` alone.
pub(crate) fn folders_to_keep_trusting() -> Option<OsString> {
    if env::var_os("SSL_CERT_FILE").is_none() || env::var_os(CERTIFICATE_FOLDERS).is_some() {
        return None;
    }
    env::join_paths(openssl_probe::candidate_cert_dirs()).ok()
}

/// For requests to this URL.
pub(crate) fn http_client(url: &Url) -> ClientBuilder {
    let mut builder = Client::builder();
    let is_local = is_on_this_machine(url);
    // A proxy may speak TLS even for a plain URL.
    if url.scheme() == "http" && (is_local || load_native_certs().certs.is_empty()) {
        // Otherwise it cannot be built on a machine that has no CA store.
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
