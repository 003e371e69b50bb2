//! The API key and the token secret: from the environment, or generated into the data folder.

use std::{collections::HashSet, env, fs, io::Write, path::Path};

use anyhow::{Context, ensure};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

#[derive(Clone, Copy)]
pub(crate) struct Secret {
    variable: &'static str,
    file: &'static str,
}

pub(crate) const API_KEY: Secret = Secret {
    variable: "DAYBIT_API_KEY",
    file: "api-key",
};
pub(crate) const TOKEN_SECRET: Secret = Secret {
    variable: "DAYBIT_SECRET",
    file: "secret",
};

impl Secret {
    pub(crate) fn read(self, data_dir: &Path) -> anyhow::Result<String> {
        let (variable, file) = (self.variable, data_dir.join(self.file));
        env::var(variable).or_else(|_| {
            let text = fs::read_to_string(&file).with_context(|| {
                format!(
                    "{variable} is not set, and {} cannot be read",
                    file.display()
                )
            })?;
            Ok(text.trim().into())
        })
    }

    /// The current value, then the one that it replaces while a rotation lasts.
    pub(crate) fn accepted(self, data_dir: &Path) -> anyhow::Result<Vec<String>> {
        let file = data_dir.join(self.file);
        if env::var_os(self.variable).is_none() && !file.exists() {
            // A temporary file has mode 0600, and a crash cannot leave half a secret behind.
            let mut draft = tempfile::NamedTempFile::new_in(data_dir)?;
            draft.write_all(
                URL_SAFE_NO_PAD
                    .encode(rand::random::<[u8; 32]>())
                    .as_bytes(),
            )?;
            draft.as_file().sync_all()?;
            draft.persist(&file)?;
            tracing::info!(file = %file.display(), "generated {}", self.variable);
        }
        let previous = format!("{}_PREVIOUS", self.variable);
        let mut accepted = vec![strong(self.variable, self.read(data_dir)?)?];
        if let Some(value) = env::var(&previous).ok().filter(|value| !value.is_empty()) {
            accepted.push(strong(&previous, value)?);
        }
        Ok(accepted)
    }
}

fn strong(variable: &str, value: String) -> anyhow::Result<String> {
    ensure!(
        value.len() >= 32 && value.bytes().collect::<HashSet<_>>().len() >= 8,
        "{variable} is too weak: it needs at least 32 characters, 8 of them different. Try `openssl rand -hex 32`"
    );
    Ok(value)
}
