//! One API key, and what it may do.

use daybit_app::pages::Cause;
use daybit_shared::wire::KeyName;
use subtle::ConstantTimeEq;

use super::Signer;
use crate::config::{NamedKey, Scope};
use crate::http::{Problem, Result};
use crate::support::actor::Actor;

pub(in crate::http) struct ApiKey {
    secrets: Vec<String>,
    access: Access,
    /// Signs the console sessions that this key opens.
    pub(in crate::http) sessions: Signer,
}

enum Access {
    Main,
    Named { name: KeyName, scopes: Vec<Scope> },
}

impl ApiKey {
    pub(super) fn main(secrets: Vec<String>) -> anyhow::Result<Self> {
        Self::new(secrets, Access::Main)
    }

    pub(super) fn named(name: &KeyName, key: &NamedKey) -> anyhow::Result<Self> {
        let access = Access::Named {
            name: name.clone(),
            scopes: key.scopes.clone(),
        };
        Self::new(key.secrets().cloned().collect(), access)
    }

    fn new(secrets: Vec<String>, access: Access) -> anyhow::Result<Self> {
        // Session secrets are derived from the key. Retiring the key then ends its sessions, and no
        // user's token can pass for a session.
        let session_secrets: Vec<_> = secrets
            .iter()
            .map(|secret| format!("console:{secret}"))
            .collect();
        Ok(Self {
            secrets,
            access,
            sessions: Signer::new(&session_secrets)?,
        })
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.secrets
            .iter()
            .any(|secret| secret.as_bytes().ct_eq(text.as_bytes()).into())
    }

    pub(in crate::http) fn actor(&'static self) -> Actor {
        match &self.access {
            Access::Main => Actor::MainKey,
            Access::Named { name, .. } => Actor::NamedKey(name),
        }
    }

    pub(in crate::http) fn has(&self, scope: Scope) -> bool {
        self.require_any(&[scope]).is_ok()
    }

    /// Requires one of these scopes. If `wanted` is empty, only the main key passes.
    pub(in crate::http) fn require_any(&self, wanted: &[Scope]) -> Result<()> {
        let Access::Named { name, scopes } = &self.access else {
            return Ok(());
        };
        if wanted.iter().any(|scope| scopes.contains(scope)) {
            return Ok(());
        }
        let Some(usual) = wanted.first() else {
            return Err(Problem::forbidden("this needs the main API key"));
        };
        let scope = usual.name();
        let detail = format!("the key `{}` lacks the scope `{scope}`", &**name);
        Err(Problem::forbidden(detail).because(Cause::LacksScope(scope.into())))
    }
}
