//! Stand-ins for the other programs that daybit talks to.

mod identity_provider;
mod proxy;
mod webhook_receiver;

pub(crate) use identity_provider::{Provider, SigningKey};
pub(crate) use proxy::{Fault, Proxy};
pub(crate) use webhook_receiver::{Answer, Receiver};
