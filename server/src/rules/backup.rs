//! The rules in an export.
//!
//! A user's streak depends on the rules that each of their days had. So a database with no users
//! takes over the export's whole history, and one with users must already agree with it.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use daybit_shared::Rules;

use super::default_clock::ClockKeys;
use super::edit::invalid;
use super::keys::in_track;
use super::rows::{add_rule_versions, has_users, load_rule_versions, replace_rule_versions};
use super::{Keys, RuleStore, RuleVersion, Rulebook, RulesExport, Subject, days_off, keys};
use crate::support::error::{Error, Result, require};

/// What a restore has to store.
enum Restoration {
    /// These versions take the place of all that are stored.
    Replace(Vec<RuleVersion>),
    Add(Vec<RuleVersion>),
}

impl RuleStore {
    pub(crate) async fn export(&self) -> Result<RulesExport> {
        Ok(RulesExport {
            rules: load_rule_versions(&self.sql, None).await?,
            dice_key: Some(BASE64_STANDARD.encode(self.sql.dice_key().await?)),
        })
    }

    pub(crate) async fn restore(&self, export: RulesExport) -> Result<()> {
        let export = with_todays_names(export);
        let dice_key = dice_key_of(&export)?;
        loop {
            let book = self.refresh().await?;
            let is_stored = match self.restoration(&book, &export).await? {
                Restoration::Add(new) if new.is_empty() => true,
                Restoration::Add(new) => add_rule_versions(&self.sql, book.stamp, &new).await?,
                Restoration::Replace(all) => {
                    replace_rule_versions(&self.sql, book.stamp, &all, dice_key.as_deref()).await?
                }
            };
            if is_stored {
                self.refresh().await?;
                return Ok(());
            }
        }
    }

    /// Whether [`RuleStore::restore`] would take it.
    pub(crate) async fn check_restore(&self, export: RulesExport) -> Result<()> {
        let export = with_todays_names(export);
        dice_key_of(&export)?;
        let book = self.refresh().await?;
        self.restoration(&book, &export).await.map(drop)
    }

    async fn restoration(&self, book: &Rulebook, export: &RulesExport) -> Result<Restoration> {
        let exported = checked_book(book, &export.rules)?;
        let own = self.export().await?;
        let is_other_installations = match &export.dice_key {
            Some(_) => export.dice_key != own.dice_key,
            None => !export
                .rules
                .iter()
                .all(|version| has_version(&own.rules, version)),
        };
        let is_empty = !self.sql.read(async |db| has_users(db).await).await?;
        if is_empty && is_other_installations {
            let all = self.history_after_takeover(exported, export, &own.rules)?;
            return Ok(Restoration::Replace(all));
        }

        let is_new = |subject| match subject {
            Subject::Catalog => book.current(subject).is_none_or(|here| here.version == 0),
            // The default track exists even if it has no version, and users here have days in it.
            _ => book.current(subject).is_none(),
        };
        let (new, known): (Vec<_>, Vec<_>) = export
            .rules
            .iter()
            .partition(|version| is_new(version.subject));
        for version in known {
            if let Subject::Track(track) = version.subject
                && !has_version(&own.rules, version)
            {
                check_same_calendar(
                    &exported.rules_or_defaults(track),
                    &book.rules_or_defaults(track),
                )?;
            }
        }
        Ok(Restoration::Add(new.into_iter().cloned().collect()))
    }
}

fn with_todays_names(mut export: RulesExport) -> RulesExport {
    for version in &mut export.rules {
        rename_points(&mut version.keys);
    }
    export
}

fn dice_key_of(export: &RulesExport) -> Result<Option<Vec<u8>>> {
    let decode = |text| {
        let key = BASE64_STANDARD
            .decode(text)
            .ok()
            .filter(|key| key.len() == 32);
        key.ok_or_else(|| Error::Invalid("dice_key: it must be 32 bytes in base64".into()))
    };
    export.dice_key.as_ref().map(decode).transpose()
}

/// The rules that the versions make. They are not checked against each other, because they were
/// accepted as they are.
fn checked_book(book: &Rulebook, versions: &[RuleVersion]) -> Result<Rulebook> {
    let mut latest = BTreeMap::new();
    for version in versions {
        let subject = version.subject;
        let before = latest.insert(subject, version);
        require!(
            version.version == before.map_or(0, |before| before.version) + 1,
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
    }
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
    book.next(None, versions).map_err(invalid)
}

pub(super) fn has_version(history: &[RuleVersion], wanted: &RuleVersion) -> bool {
    history.iter().any(|version| {
        version.subject == wanted.subject
            && version.version == wanted.version
            && version.keys == wanted.keys
    })
}

fn check_same_calendar(exported: &Rules, here: &Rules) -> Result<()> {
    let rest_days = |rules: &Rules| {
        let past = rules.past_calendars.iter().map(|past| past.rest_days);
        let mut all = Vec::from_iter(past.chain([rules.rest_days]));
        all.dedup();
        all
    };
    require!(
        rest_days(exported) == rest_days(here) && exported.week_rule() == here.week_rule(),
        "the track `{}` has other rest days or weeks here, so restored streaks would change: \
         restore into a database that has no users",
        here.track
    );
    Ok(())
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
