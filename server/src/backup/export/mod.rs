//! Reads everything that is stored about a user, in the form that a restore takes.
//!
//! A user is read before the first byte is sent, so that a problem with them can still be reported.
//! Only the rest of a long ledger is read while it is being sent.

mod installation;
mod stream;

use std::sync::Arc;

use daybit_shared::wire::{LeftOut, TrackExport, UserExport, UserId};
use daybit_shared::{Amounts, Table, TrackId};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::bitmaps::PassCursor;
use crate::db::{Db, Sql, UserNumber};
use crate::groups::{SeenBy, memberships_of};
use crate::ledger::{CarriedForward, LedgerReader, load_carried};
use crate::records::{Record, UserRow, load_user, load_users_after};
use crate::rules::Context;
use crate::shop::all_codes_of;
use crate::support::error::{Error, Result};
use crate::support::store_error::{StoreError, StoreResult};
use crate::webhooks::Webhooks;

const USERS_PER_PAGE: u32 = 200;

/// This counts only the events that are loaded before sending starts.
const EVENTS_PER_PAGE: usize = 20_000;

pub(crate) struct Exporter {
    pub(crate) sql: Arc<Sql>,
    pub(crate) context: Arc<Context>,
    pub(crate) webhooks: Arc<Webhooks>,
}

/// The instant as of which a user's days are given.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AsOf {
    /// What is stored. Only this can be restored.
    #[default]
    LastWrite,
    /// With the days that have been frozen or excused since.
    Now,
}

/// One user, ready to be sent.
pub(crate) struct Export {
    /// The user, with the first part of their ledger.
    start: UserExport,
    /// `None` if `start` holds the whole ledger.
    rest: Option<RemainingLedger>,
}

/// The unread rest of a long ledger.
///
/// Ordinary writes only add to a ledger. If the user's number or carried sum changes, an erasure or
/// the retention limit has removed events, and what was read no longer adds up.
struct RemainingLedger {
    ledger: LedgerReader,
    number: UserNumber,
    carried: CarriedForward,
}

/// A page of users. Each user is a consistent snapshot, but writes may happen between pages.
#[derive(Default)]
pub(crate) struct ExportPage {
    users: Vec<Export>,
    left_out: Vec<LeftOut>,
    pub(crate) next: Option<String>,
}

impl Exporter {
    pub(crate) async fn user(&self, user: &UserId, seen_by: SeenBy) -> StoreResult<Export> {
        let reading = self.sql.read(async |db| {
            let mut export = match load_user(db, user).await? {
                Some(row) => self.export_of(db, &row, AsOf::LastWrite).await?,
                None => Export {
                    start: without_events(user, &Record::default(), Amounts::default()),
                    rest: None,
                },
            };
            export.start.groups = memberships_of(db, user, seen_by).await?;
            Ok(export)
        });
        reading.await
    }

    pub(crate) async fn page(&self, cursor: Option<&str>, as_of: AsOf) -> Result<ExportPage> {
        let PassCursor::Users { after } = PassCursor::parse(cursor)? else {
            return Err(Error::bad_cursor());
        };
        let reading = self.sql.read(async |db| {
            let mut page = ExportPage::default();
            let mut events = 0;
            for row in load_users_after(db, after.as_deref(), USERS_PER_PAGE).await? {
                match self.export_of(db, &row, as_of).await {
                    Ok(export) => {
                        events += export.start.events.len();
                        page.users.push(export);
                    }
                    Err(error) if error.is_unreadable_data() => page.left_out.push(LeftOut {
                        user: row.user.clone(),
                        detail: error.to_string(),
                    }),
                    Err(error) => return Err(error),
                }
                page.next = Some(PassCursor::after_user(Some(&row.user)).to_string());
                if events > EVENTS_PER_PAGE {
                    break;
                }
            }
            Ok(page)
        });
        Ok(reading.await?)
    }

    async fn export_of(&self, db: &mut Db<'_>, row: &UserRow, as_of: AsOf) -> StoreResult<Export> {
        if row.is_restoring {
            return Err(StoreError::Restoring);
        }
        let mut record = row.record()?;
        let mut points_by_month = Table::default();
        if let AsOf::Now = as_of {
            self.settle(&row.user, &mut record);
        } else if let Some(expiry) = self.context.snapshot().expiry() {
            points_by_month = expiry.exported_lots(&record.wallet);
        }
        let carried = load_carried(db, &row.user).await?;
        let mut ledger = LedgerReader::new(row.number, record.revision);
        let mut start = without_events(&row.user, &record, carried.amounts.clone());
        start.points_by_month = points_by_month;
        start.codes = all_codes_of(db, row.number).await?;
        start.events = ledger.next_part(db).await?;
        let rest = (!ledger.is_finished()).then_some(RemainingLedger {
            ledger,
            number: row.number,
            carried,
        });
        Ok(Export { start, rest })
    }

    fn settle(&self, user: &UserId, record: &mut Record) {
        let snapshot = self.context.snapshot();
        for track in record.track_ids() {
            let rules = snapshot.book.rules_or_defaults(track);
            let engine = snapshot
                .engine_input(user, record, track)
                .begin(&rules, None);
            let mut user = engine.into_user();
            // The expired points have no event yet, and must not be taken off once for each track.
            user.account.balances.points += snapshot.expired_points(record);
            record.set_user_in(track, user);
        }
    }
}

impl RemainingLedger {
    async fn is_unchanged(&self, db: &mut Db<'_>, user: &UserId) -> StoreResult<bool> {
        let number = load_user(db, user).await?.map(|row| row.number);
        Ok(number == Some(self.number) && load_carried(db, user).await? == self.carried)
    }
}

fn without_events(user: &UserId, record: &Record, carried: Amounts) -> UserExport {
    let in_default = record.user_in(TrackId::DEFAULT);
    let mut export = UserExport::new(user.clone(), in_default, Vec::new(), carried);
    export.tokens_ended = record.tokens_ended.map(Into::into);
    for track in record
        .track_ids()
        .into_iter()
        .filter(|track| !track.is_default())
    {
        export
            .tracks
            .set(track, TrackExport::new(&record.user_in(track)));
    }
    export
}
