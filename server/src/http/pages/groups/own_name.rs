//! The name that someone who has none chooses when they make or join a group.

use daybit_app::pages::{Field, FormData};
use daybit_shared::wire::{Name, SettingsPatch};

use crate::http::Result;
use crate::http::pages::{form, visitor::Visitor};

/// It is checked before the group changes, and saved afterwards. A name lists its user on the
/// leaderboard, so someone who is refused must not be left with one.
pub(super) struct OwnName(Option<Name>);

impl OwnName {
    pub(super) async fn check(visitor: &Visitor, typed: &FormData) -> Result<Self> {
        if visitor.view().await?.name().is_some() {
            return Ok(Self(None));
        }
        let name = form::name(Field::Name, typed.get(Field::Name).unwrap_or_default())?;
        Ok(Self(Some(name)))
    }

    pub(super) async fn save(self, visitor: &Visitor) -> Result<()> {
        let Some(name) = self.0 else {
            return Ok(());
        };
        let patch = SettingsPatch {
            name: Some(Some(name)),
            ..SettingsPatch::default()
        };
        let users = &visitor.web().app.users;
        let saving = users.change_settings(&visitor.user, &patch, visitor.actor());
        saving.await?;
        Ok(())
    }
}
