//! Imports days from another system. An import pays no rewards, and is safe to repeat.

use std::collections::BTreeMap;

use daybit_shared::wire::{Import, ImportReport, Rejected, UserId};
use daybit_shared::{DaysToImport, Imported, Rules};

use super::bulk::per_user;
use super::write::{Action, ActionReport, ActionRequest, Mode, Priority};
use super::{Users, known_zone};
use crate::ledger::RequestMetadata;
use crate::support::actor::Actor;
use crate::support::error::{Error, Result};

/// Users are imported in chunks, so that an unavailable store stops the import after one chunk.
const USERS_PER_CHUNK: usize = 2000;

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

pub(crate) async fn import_days(
    users: &Users,
    import: &Import,
    actor: Actor,
) -> Result<ImportReport> {
    let mode = Mode::of_request(import.dry_run);
    let rules = users.context.book().named(import.track.as_deref())?;
    let mut report = ImportReport::default();
    for chunk in merged(import)?.chunks(USERS_PER_CHUNK) {
        let results = per_user(
            chunk,
            |days| days.user,
            |days| import_user(users, days, &rules, mode, actor),
        );
        for (days, result) in chunk.iter().zip(results.await) {
            match result {
                Ok(of_user) => of_user.add_to(&mut report, days.user),
                Err(Error::RetiredId) => days.reject(&mut report, "unauthorized"),
                Err(error) if error.is_unreadable_data() => {
                    tracing::warn!(user = %days.user, %error, "not imported");
                    days.reject(&mut report, "store_unavailable");
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(report)
}

async fn import_user(
    users: &Users,
    days: &UserDays<'_>,
    rules: &Rules,
    mode: Mode,
    actor: Actor,
) -> Result<UserReport> {
    let action_request = ActionRequest {
        zone_hint: days.zone_hint,
        mode,
        ..ActionRequest::new(
            rules.track,
            Action::Import(days.days.clone()),
            RequestMetadata::by(actor),
        )
    };
    let result = users
        .act_with(Priority::Background, days.user, action_request)
        .await?;
    let ActionReport::Imported(imported) = result.report else {
        unreachable!("an import reports its days");
    };
    Ok(UserReport {
        imported,
        lacks_zone: result.view.engine().takes_first_zone(),
    })
}

/// Merges each user's entries into one. A dry run then counts a day that is listed twice in the
/// same way as the real run.
fn merged(import: &Import) -> Result<Vec<UserDays<'_>>> {
    let mut users = BTreeMap::new();
    for item in &import.users {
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
    /// Reports all of these days as rejected. `code` is the error code that a request for this user
    /// alone would get.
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
