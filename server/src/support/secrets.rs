//! The API key and the token secret: from the environment, or generated into the data folder.

use std::{collections::HashSet, env, fs, io::Write, path::Path};

use anyhow::{Context, ensure};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

const LEAST_LENGTH: usize = 32;
const LEAST_DISTINCT: usize = 8;

/// Where a secret is looked for. The variable wins over the file.
#[derive(Clone, Copy)]
pub(crate) struct Secret {
    pub(crate) variable: &'static str,
    pub(crate) file: &'static str,
}

pub(crate) const API_KEY: Secret = Secret {
    variable: "DAYBIT_API_KEY",
    file: "api-key",
};
pub(crate) const TOKEN_SECRET: Secret = Secret {
    variable: "DAYBIT_SECRET",
    file: "secret",
};

pub(crate) const SECRETS: [Secret; 2] = [API_KEY, TOKEN_SECRET];

impl Secret {
    pub(crate) fn read(self, data_dir: &Path) -> anyhow::Result<String> {
        let variable = self.variable;
        if let Ok(value) = env::var(variable) {
            return Ok(value);
        }
        let file = data_dir.join(self.file);
        let text = fs::read_to_string(&file).with_context(|| {
            format!(
                "{variable} is not set, and {} cannot be read",
                file.display()
            )
        })?;
        Ok(text.trim().into())
    }

    /// Returns the current value, followed by the previous one during a rotation. Generates a value
    /// if there is none.
    pub(crate) fn accepted(self, data_dir: &Path) -> anyhow::Result<Vec<String>> {
        if env::var_os(self.variable).is_none() && !data_dir.join(self.file).exists() {
            self.generate(data_dir)?;
        }
        let current = self.read(data_dir)?;
        require_strong(self.variable, &current)?;
        let mut accepted = vec![current];

        let previous_variable = format!("{}_PREVIOUS", self.variable);
        if let Ok(previous) = env::var(&previous_variable)
            && !previous.is_empty()
        {
            require_strong(&previous_variable, &previous)?;
            accepted.push(previous);
        }
        Ok(accepted)
    }

    fn generate(self, data_dir: &Path) -> anyhow::Result<()> {
        let value = URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>());
        self.write(&value, data_dir)?;
        let file = data_dir.join(self.file);
        tracing::info!(file = %file.display(), "generated {}", self.variable);
        Ok(())
    }

    pub(crate) fn write(self, value: &str, data_dir: &Path) -> anyhow::Result<()> {
        // A temporary file has mode 0600, and a crash cannot leave half a secret behind.
        let mut draft = tempfile::NamedTempFile::new_in(data_dir)?;
        draft.write_all(value.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(data_dir.join(self.file))?;
        Ok(())
    }
}

pub(crate) fn secret_files_in_use() -> Vec<String> {
    let in_files = SECRETS
        .iter()
        .filter(|secret| env::var_os(secret.variable).is_none());
    in_files.map(|secret| secret.file.into()).collect()
}

pub(crate) fn require_strong(variable: &str, value: &str) -> anyhow::Result<()> {
    let distinct: HashSet<u8> = value.bytes().collect();
    ensure!(
        value.len() >= LEAST_LENGTH && distinct.len() >= LEAST_DISTINCT,
        "{variable} is too weak: it needs at least {LEAST_LENGTH} characters, \
         {LEAST_DISTINCT} of them different. Try `openssl rand -hex 32`"
    );
    Ok(())
}
