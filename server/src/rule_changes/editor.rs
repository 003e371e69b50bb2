//! Saves an operator's edit of the rules. It first updates the boards if the edit's checks read
//! them.

use std::sync::Arc;

use crate::boards::Boards;
use crate::rules::{Edit, RuleStore, Rulebook};
use crate::support::error::Result;

pub(crate) struct RuleEditor {
    pub(crate) rules: Arc<RuleStore>,
    pub(crate) boards: Arc<Boards>,
}

impl RuleEditor {
    pub(crate) async fn save(&self, edit: &Edit) -> Result<Arc<Rulebook>> {
        if self.rules.depends_on_boards(edit) {
            self.boards.update_now().await?;
        }
        self.rules.save(edit).await
    }
}
