//! `daybit openapi`: the document that a server would give, with no server or store.

use std::io::{Write, stdout};

use crate::http::openapi_document;

pub(super) fn run() -> anyhow::Result<()> {
    writeln!(stdout(), "{:#}", openapi_document())?;
    Ok(())
}
