//! Days from elsewhere. An import pays nothing, and can be repeated.

use std::collections::BTreeMap;

use daybit_shared::wire::{Import, ImportReport, Rejected, UserId};
use daybit_shared::{Day, Imported, RejectedDay, Turn};

use super::{Result, Service, per_user, read::zone_hint, write::Write};

/// A user's hint, and all their days from one request.
#[derive(Default)]
struct Merged {
    zone: Option<&'static str>,
    days: Vec<Day>,
}

impl Service {
    pub(crate) async fn import(&self, import: &Import) -> Result<ImportReport> {
        // Merged, so that a dry run counts a day that is listed twice as the real run will.
        let mut users = BTreeMap::<_, Merged>::new();
        for item in &import.users {
            let merged = users.entry(&item.user).or_default();
            merged.zone = merged.zone.or(zone_hint(item.zone.as_deref())?);
            merged.days.extend(&item.days);
        }
        let (users, dry_run) = (Vec::from_iter(users), import.dry_run == Some(true));
        let mut report = ImportReport::default();
        // In stretches, so that a store that is down is met once and not by every user.
        for stretch in users.chunks(1000) {
            let results = per_user(
                stretch,
                |(user, _)| user,
                |(user, merged)| self.import_user(user, merged, dry_run),
            );
            for (&(user, _), result) in stretch.iter().zip(results.await) {
                let (
                    Imported {
                        added,
                        existing,
                        rejected,
                    },
                    lacks_zone,
                ) = result?;
                report.added += added;
                report.existing += existing;
                report.users_without_zone += u64::from(lacks_zone);
                let named = |RejectedDay { day, refusal }| Rejected {
                    user: user.clone(),
                    day,
                    code: refusal.code().into(),
                };
                report.rejected.extend(rejected.into_iter().map(named));
            }
        }
        Ok(report)
    }

    /// Also says whether the user is left without a zone.
    async fn import_user(
        &self,
        user: &UserId,
        Merged { zone, days }: &Merged,
        dry_run: bool,
    ) -> Result<(Imported, bool)> {
        let write = Write {
            reaches: days.iter().min().map(|day| day.month()),
            dry_run,
            ..Write::default()
        };
        let written = self.write(user, write, |user, moment| {
            let old_zone = user.account.settings.zone.clone();
            let mut turn = Turn::begin(user, &self.rules, moment, *zone);
            let imported = turn.import(days);
            if !turn.acted() && turn.user().account.settings.zone != old_zone {
                turn.note_settings();
            }
            Ok((turn, imported))
        });
        written
            .await
            .map(|(seen, imported)| (imported, seen.turn.takes_first_zone()))
    }
}
