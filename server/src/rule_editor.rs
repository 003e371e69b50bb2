//! An operator's changes to the rules, for those that depend on what users have done.

use std::sync::Arc;

use crate::error::Result;
use crate::ledger::Drain;
use crate::rules::{Edit, RuleKeeper, Rulebook};

pub(crate) struct RuleEditor {
    pub(crate) rules: Arc<RuleKeeper>,
    pub(crate) drain: Arc<Drain>,
}

impl RuleEditor {
    pub(crate) async fn save(&self, edit: &Edit) -> Result<&'static Rulebook> {
        if self.rules.depends_on_days(edit) {
            self.drain.flush_all().await?;
        }
        self.rules.save(edit).await
    }
}
