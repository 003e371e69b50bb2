//! `daybit openapi`: prints the OpenAPI document, with no server or store.

use std::io::{Write, stdout};

use clap::Args;

use crate::http::{openapi_document, reference_markdown};

#[derive(Args)]
pub(super) struct Openapi {
    /// Print the API reference that is made from it, as Markdown
    #[arg(long)]
    markdown: bool,
}

impl Openapi {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        if self.markdown {
            write!(stdout(), "{}", reference_markdown())?;
        } else {
            writeln!(stdout(), "{:#}", openapi_document())?;
        }
        Ok(())
    }
}
