//! Who asks for a change.

use daybit_shared::wire::KeyName;

use super::real_time::RealTime;

#[derive(Clone, Copy, Default)]
pub(crate) enum Actor {
    /// daybit itself.
    #[default]
    Server,
    MainKey,
    NamedKey(&'static KeyName),
    /// The user whom the change is about.
    User(Credential),
}

/// How a user has shown who they are.
#[derive(Clone, Copy)]
pub(crate) enum Credential {
    /// `issued_at` is `None` if the token has no `iat`.
    Token { issued_at: Option<RealTime> },
    /// A trusted proxy has just named them.
    ProxyHeader,
}

impl Actor {
    /// What the ledger and the rules' versions record.
    pub(crate) fn key_name(self) -> Option<KeyName> {
        match self {
            Self::NamedKey(name) => Some(name.clone()),
            Self::Server | Self::MainKey | Self::User(_) => None,
        }
    }

    pub(crate) fn is_key(self) -> bool {
        matches!(self, Self::MainKey | Self::NamedKey(_))
    }
}
