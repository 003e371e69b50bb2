//! Builds the history of a database that takes over an export's rules.
//!
//! The export's versions come first, since the restored users lived under them. What this database
//! had follows as changes that are made now, so nothing that was set up here is lost.

use std::collections::BTreeMap;

use daybit_shared::TrackId;

use super::backup::has_version;
use super::check_whole::check_drafts;
use super::edit::{invalid, track_with_new_weeks};
use super::file::drafts_of_file;
use super::rule_set::with_entries;
use super::version::Draft;
use super::{Origin, RuleStore, RuleVersion, Rulebook, RulesExport, Subject, Trigger};
use crate::support::actor::Actor;
use crate::support::error::{Error, Result};

impl RuleStore {
    /// `exported` is the book that the export makes, and `own` are the versions that are stored.
    pub(super) fn history_after_takeover(
        &self,
        exported: Rulebook,
        export: &RulesExport,
        own: &[RuleVersion],
    ) -> Result<Vec<RuleVersion>> {
        let drafts = self.own_changes(&exported, export, own);
        check_drafts(&exported, &drafts, self.today()).map_err(invalid)?;

        let mut history = export.rules.clone();
        let is_own_days_off = |version: &&RuleVersion| {
            matches!(version.subject, Subject::DaysOff(_))
                && exported.current(version.subject).is_none()
        };
        history.extend(own.iter().filter(is_own_days_off).cloned());

        // An earlier release left the default track out of its exports if it came from a file.
        let is_whole = export.dice_key.is_some();
        for draft in drafts {
            let new_weeks = track_with_new_weeks(&exported, draft.subject, &draft.keys);
            let mut version = self.to_version(&exported, draft);
            let is_first = version.version == 1;
            if let Some(track) = new_weeks.filter(|_| is_whole || !is_first) {
                return Err(Error::WeeksAreFixed(track));
            }
            version.after_defaults =
                is_whole && is_first && version.subject == Subject::Track(TrackId::DEFAULT);
            history.push(version);
        }
        Ok(history)
    }

    /// This server's file, and then the edits that staff have made here.
    fn own_changes(
        &self,
        exported: &Rulebook,
        export: &RulesExport,
        own: &[RuleVersion],
    ) -> Vec<Draft> {
        let of_file = drafts_of_file(&self.file(), exported, Trigger::Start);
        let mut drafts =
            BTreeMap::from_iter(of_file.into_iter().map(|draft| (draft.subject, draft)));
        let book = self.book();
        for version in own {
            let subject = version.subject;
            let is_edit = version.by != Origin::File && !has_version(&export.rules, version);
            let keys = match subject {
                Subject::Track(_) if is_edit => book.keys_of(subject),
                Subject::Catalog if is_edit => {
                    with_entries(exported.keys_of(subject), &book.keys_of(subject))
                }
                _ => continue,
            };
            let edit = Draft {
                file_keys: drafts.remove(&subject).and_then(|draft| draft.file_keys),
                ..Draft::new(subject, Origin::Restore.used_by(Actor::Server), keys)
            };
            drafts.insert(subject, edit);
        }
        drafts.into_values().collect()
    }
}
