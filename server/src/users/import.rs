//! Imports days from another system. An import pays no rewards, and is safe to repeat.

use std::collections::BTreeMap;
use std::slice;

use daybit_shared::wire::{Import, ImportId, ImportReport, ImportUser, Rejected, UserId};
use daybit_shared::{DaysToImport, ImportToUndo, Imported, Rules, TrackId};

use super::bulk::{USERS_PER_CHUNK, per_user, rejection_code};
use super::opening::{checked_openings, import_openings};
use super::write::{Action, ActionReport, ActionRequest, ActionResult, Mode, Priority};
use super::{UserView, Users, known_zone};
use crate::ledger::RequestMetadata;
use crate::support::actor::Actor;
use crate::support::error::Result;

/// All the days that one request lists for one user.
struct UserDays<'a> {
    user: &'a UserId,
    zone_hint: Option<&'static str>,
    days: DaysToImport,
}

struct UserReport {
    imported: Imported,
    lacks_zone: bool,
}

pub(crate) fn new_import_id() -> ImportId {
    let id = format!("imp_{:016x}", rand::random::<u64>());
    id.try_into().expect("it is short and plain")
}

pub(crate) async fn import_days(
    users: &Users,
    import: &Import,
    actor: Actor,
) -> Result<ImportReport> {
    let mode = Mode::of_request(import.dry_run);
    let rules = users.context.book().named(import.track.as_deref())?;
    let id = import.id.clone().unwrap_or_else(new_import_id);
    let metadata = RequestMetadata {
        import: Some(id.clone()),
        ..RequestMetadata::by(actor)
    };
    let mut report = ImportReport {
        id,
        added: 0,
        existing: 0,
        rejected: Vec::new(),
        users_without_zone: 0,
        openings: None,
    };
    let openings = checked_openings(&import.users, &users.context)?;
    let mut with_days = merged(&import.users)?;
    if openings.is_some() {
        with_days.retain(UserDays::has_anything);
    }
    for chunk in with_days.chunks(USERS_PER_CHUNK) {
        let results = per_user(
            chunk,
            |days| days.user,
            async |days| {
                Ok(UserReport::of(
                    *users.import(days, &rules, &metadata, mode).await?,
                ))
            },
        );
        for (days, result) in chunk.iter().zip(results.await) {
            match result {
                Ok(of_user) => of_user.add_to(&mut report, days.user),
                Err(error) => days.reject(&mut report, rejection_code(days.user, error)?),
            }
        }
    }
    if let Some(openings) = openings {
        report.openings = Some(import_openings(users, &openings, actor, mode).await?);
    }
    Ok(report)
}

impl Users {
    async fn import(
        &self,
        days: &UserDays<'_>,
        rules: &Rules,
        metadata: &RequestMetadata,
        mode: Mode,
    ) -> Result<Box<ActionResult>> {
        let action = Action::Import(days.days.clone());
        let request = ActionRequest {
            zone_hint: days.zone_hint,
            mode,
            ..ActionRequest::new(rules.track, action, metadata.clone())
        };
        self.act_with(Priority::Background, days.user, request)
            .await
    }

    /// The user as they would be after the import, which is not stored. `None` if it would reject
    /// the user.
    pub(crate) async fn as_if_imported(
        &self,
        user: &ImportUser,
        rules: &Rules,
    ) -> Result<Option<UserView>> {
        let days = merged(slice::from_ref(user))?.remove(0);
        match self
            .import(&days, rules, &RequestMetadata::default(), Mode::DryRun)
            .await
        {
            Ok(result) => Ok(Some(result.view)),
            Err(error) if error.is_unreadable_data() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Returns how many days it removed.
    pub(crate) async fn undo_import(
        &self,
        user: &UserId,
        track: TrackId,
        import: &ImportToUndo,
        metadata: &RequestMetadata,
        mode: Mode,
    ) -> Result<u64> {
        let action = Action::UndoImport(import.clone().into());
        let request = ActionRequest {
            mode,
            ..ActionRequest::new(track, action, metadata.clone())
        };
        let result = self.act_with(Priority::Background, user, request).await?;
        let ActionReport::ImportUndone { days_removed } = result.report else {
            unreachable!("an undo reports its days");
        };
        Ok(days_removed)
    }
}

/// Merges each user's entries into one. A dry run then counts a day that is listed twice in the
/// same way as the real run.
fn merged(listed: &[ImportUser]) -> Result<Vec<UserDays<'_>>> {
    let mut users = BTreeMap::new();
    for item in listed {
        let zone_hint = known_zone(item.zone.as_deref())?;
        let user = &item.user;
        let merged = users.entry(user).or_insert(UserDays {
            user,
            zone_hint,
            days: DaysToImport::default(),
        });
        merged.zone_hint = merged.zone_hint.or(zone_hint);
        merged.days.checked.extend(&item.days);
        merged.days.frozen.extend(&item.frozen);
        merged.days.excused.extend(&item.excused);
    }
    Ok(users.into_values().collect())
}

impl UserDays<'_> {
    /// It is false for a user who is listed only for their opening balances.
    fn has_anything(&self) -> bool {
        self.zone_hint.is_some() || self.days.all().next().is_some()
    }

    /// Reports all of these days as rejected.
    fn reject(&self, report: &mut ImportReport, code: &str) {
        for day in self.days.all() {
            report.rejected.push(Rejected {
                user: self.user.clone(),
                day,
                code: code.into(),
            });
        }
    }
}

impl UserReport {
    fn of(result: ActionResult) -> Self {
        let ActionReport::Imported(imported) = result.report else {
            unreachable!("an import reports its days");
        };
        Self {
            imported,
            lacks_zone: result.view.engine().takes_first_zone(),
        }
    }

    fn add_to(self, report: &mut ImportReport, user: &UserId) {
        report.added += self.imported.added;
        report.existing += self.imported.existing;
        report.users_without_zone += u64::from(self.lacks_zone);
        for rejected in self.imported.rejected {
            report.rejected.push(Rejected {
                user: user.clone(),
                day: rejected.day,
                code: rejected.refusal.code().into(),
            });
        }
    }
}
