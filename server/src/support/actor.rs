//! Who asks for a change, as far as the ledger and the rules' versions record it.

use daybit_shared::wire::KeyName;

#[derive(Clone, Copy, Default)]
pub(crate) enum Actor {
    /// The main API key, a user, or daybit itself.
    #[default]
    Unnamed,
    NamedKey(&'static KeyName),
}

impl Actor {
    pub(crate) fn key_name(self) -> Option<KeyName> {
        match self {
            Self::Unnamed => None,
            Self::NamedKey(name) => Some(name.clone()),
        }
    }
}
