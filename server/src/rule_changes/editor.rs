//! Saves an operator's edit of the rules. It first updates the boards if the edit's checks read
//! them.

use std::sync::Arc;

use crate::boards::Boards;
use crate::rules::{AppliedRules, ApplyRules, Author, Edit, Keys, RuleStore, Rulebook, Subject};
use crate::support::error::Result;

pub(crate) struct RuleEditor {
    pub(crate) rules: Arc<RuleStore>,
    pub(crate) boards: Arc<Boards>,
}

impl RuleEditor {
    pub(crate) async fn save(&self, edit: &Edit) -> Result<Arc<Rulebook>> {
        self.prepare(edit.subject, &edit.keys).await?;
        self.rules.save(edit).await
    }

    pub(crate) async fn check(&self, book: &Rulebook, edit: &Edit) -> Result<()> {
        self.prepare(edit.subject, &edit.keys).await?;
        self.rules.check(book, edit).await
    }

    pub(crate) async fn apply(&self, request: &ApplyRules, by: Author) -> Result<AppliedRules> {
        for (track, keys) in &request.tracks {
            self.prepare(Subject::Track(*track), keys).await?;
        }
        self.rules.apply(request, by).await
    }

    async fn prepare(&self, subject: Subject, keys: &Keys) -> Result<()> {
        if self.rules.depends_on_boards(subject, keys) {
            self.boards.update_now().await?;
        }
        Ok(())
    }
}
