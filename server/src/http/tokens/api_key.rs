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
    power: Power,
    /// Signs the console sessions that this key opens.
    pub(in crate::http) sessions: Signer,
}

enum Power {
    Main,
    Named { name: KeyName, scopes: Vec<Scope> },
}

impl ApiKey {
    pub(super) fn main(secrets: Vec<String>) -> anyhow::Result<Self> {
        Self::new(secrets, Power::Main)
    }

    pub(super) fn named(name: &KeyName, key: &NamedKey) -> anyhow::Result<Self> {
        let power = Power::Named {
            name: name.clone(),
            scopes: key.scopes.clone(),
        };
        Self::new(key.secrets().cloned().collect(), power)
    }

    fn new(secrets: Vec<String>, power: Power) -> anyhow::Result<Self> {
        // Derived from the key, so that retiring it ends its sessions, and no user's token can pass
        // for one.
        let session_secrets: Vec<_> = secrets
            .iter()
            .map(|secret| format!("console:{secret}"))
            .collect();
        Ok(Self {
            secrets,
            power,
            sessions: Signer::new(&session_secrets)?,
        })
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.secrets
            .iter()
            .any(|secret| secret.as_bytes().ct_eq(text.as_bytes()).into())
    }

    pub(in crate::http) fn actor(&'static self) -> Actor {
        match &self.power {
            Power::Main => Actor::Unnamed,
            Power::Named { name, .. } => Actor::NamedKey(name),
        }
    }

    pub(in crate::http) fn has(&self, scope: Scope) -> bool {
        self.require_any(&[scope]).is_ok()
    }

    /// With no scope to choose from, only the main key passes.
    pub(in crate::http) fn require_any(&self, wanted: &[Scope]) -> Result<()> {
        let Power::Named { name, scopes } = &self.power else {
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
        Err(Problem::forbidden(detail).because(Cause::LacksScope(scope)))
    }
}
