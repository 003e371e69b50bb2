//! The rules in an export.

use std::collections::BTreeMap;

use daybit_shared::TrackId;

use super::default_clock::ClockKeys;
use super::edit::invalid;
use super::keys::{self, Keys, in_track};
use super::rows::{add_rule_versions, load_rule_versions};
use super::version::{Origin, RuleVersion, RulesExport, Subject};
use super::{RuleStore, Rulebook, days_off};
use crate::support::error::{Result, require};

impl RuleStore {
    /// Leaves out the default track if only the file has ever defined it. A server that lacks that
    /// file can still reach all its days.
    pub(crate) async fn export(&self) -> Result<RulesExport> {
        let mut rules = load_rule_versions(&self.sql, None).await?;
        let is_default =
            |version: &RuleVersion| version.subject == Subject::Track(TrackId::DEFAULT);
        let is_files =
            |version: &RuleVersion| matches!(version.by, Origin::File | Origin::LeftFile);
        if rules
            .iter()
            .filter(|version| is_default(version))
            .all(is_files)
        {
            rules.retain(|version| !is_default(version));
        }
        Ok(RulesExport { rules })
    }

    /// Stores the exported versions of each subject that has none here. It overwrites nothing.
    pub(crate) async fn restore(&self, export: &RulesExport) -> Result<()> {
        let mut versions = export.rules.clone();
        for version in &mut versions {
            rename_points(&mut version.keys);
        }
        loop {
            let book = self.refresh().await?;
            let new = self.to_restore(&book, &versions)?;
            if new.is_empty() || add_rule_versions(&self.sql, book.stamp, &new).await? {
                self.refresh().await?;
                return Ok(());
            }
        }
    }

    fn to_restore(&self, book: &Rulebook, exported: &[RuleVersion]) -> Result<Vec<RuleVersion>> {
        let is_new = |subject| book.current(subject).is_none_or(|here| here.version == 0);
        let mut latest = BTreeMap::new();
        let mut versions = Vec::new();
        for version in exported.iter().filter(|version| is_new(version.subject)) {
            let subject = version.subject;
            let before = latest
                .insert(subject, version)
                .map_or(0, |before| before.version);
            require!(
                version.version == before + 1,
                "the versions of {subject} are not in order"
            );
            // A version that cannot be read would keep every server from starting.
            let readable = match subject {
                Subject::Track(track) => {
                    in_track(track, keys::read_track(track, &version.keys, &book.base)).map(drop)
                }
                Subject::Catalog => keys::read_catalog(&version.keys).map(drop),
                Subject::Clock => ClockKeys::read(version).map(drop),
                Subject::DaysOff(id) => days_off::read(id, version).map(drop),
            };
            readable.map_err(invalid)?;
            versions.push(RuleVersion {
                by: Origin::Restore,
                ..version.clone()
            });
        }
        // They are not checked against each other, because they were accepted as they are.
        for (subject, version) in latest {
            let checked = match subject {
                Subject::Track(track) => {
                    keys::checked_track(track, &version.keys, &book.base).map(drop)
                }
                Subject::Catalog => keys::checked_catalog(&version.keys).map(drop),
                Subject::Clock | Subject::DaysOff(_) => Ok(()),
            };
            checked.map_err(invalid)?;
        }
        Ok(versions)
    }
}

/// Earlier releases took `points` as a name for `rewards`, and stored and exported it as it was
/// given. They refused a track that had both. Returns whether it renamed anything.
pub(crate) fn rename_points(keys: &mut Keys) -> bool {
    let Some(rewards) = keys.remove("points") else {
        return false;
    };
    keys.insert("rewards".into(), rewards);
    true
}
