//! Reads what an export holds besides the users and the rules.

use daybit_shared::EventType;
use daybit_shared::wire::{
    CutOffExport, Event, InstallationPage, InstallationPart, InstallationRows,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Exporter;
use crate::db::Position;
use crate::groups::{GroupCursor, export_groups};
use crate::ledger::{FeedFilter, TotalsCursor, export_totals, read_feed};
use crate::records::load_cut_offs_after;
use crate::shop::export_codes;
use crate::support::error::{Error, Result};
use crate::webhooks::export_deliveries;

/// A restore stores a page in one transaction, which must not hold up check-ins for long.
const ROWS_PER_PAGE: u32 = 500;

impl Exporter {
    pub(crate) async fn installation_page(
        &self,
        part: InstallationPart,
        cursor: Option<&str>,
    ) -> Result<InstallationPage> {
        let mut rows = InstallationRows::default();
        let next = match part {
            InstallationPart::CutOffs => self.add_cut_offs(cursor, &mut rows).await?,
            InstallationPart::Erasures => {
                self.add_events(&[EventType::Erased], cursor, &mut rows.erasures)
                    .await?
            }
            InstallationPart::Notices => {
                self.add_events(&EventType::NOTICES, cursor, &mut rows.notices)
                    .await?
            }
            InstallationPart::Codes => self.add_codes(cursor, &mut rows).await?,
            InstallationPart::Groups => self.add_groups(cursor, &mut rows).await?,
            InstallationPart::Totals => self.add_totals(cursor, &mut rows).await?,
            InstallationPart::Deliveries => self.add_deliveries(cursor, &mut rows).await?,
        };
        Ok(InstallationPage {
            installation: rows,
            next,
        })
    }

    async fn add_cut_offs(
        &self,
        cursor: Option<&str>,
        rows: &mut InstallationRows,
    ) -> Result<Option<String>> {
        let after = cursor.unwrap_or_default();
        let found = self
            .sql
            .read(async |db| load_cut_offs_after(db, after, ROWS_PER_PAGE).await);
        for (digest, cut_off) in found.await? {
            rows.cut_offs.push(CutOffExport {
                digest: digest.0,
                tokens_ended: cut_off.tokens.into(),
                erased_at: cut_off.erased_at.map(|at| at.to_date_time()),
            });
        }
        Ok(rows.cut_offs.last().map(|last| last.digest.clone()))
    }

    async fn add_events(
        &self,
        kinds: &[EventType],
        cursor: Option<&str>,
        events: &mut Vec<Event>,
    ) -> Result<Option<String>> {
        let after = position_in(cursor)?;
        let filter = FeedFilter {
            kinds: Some(kinds.into()),
            from: None,
        };
        let found = read_feed(&self.sql, &filter, after, ROWS_PER_PAGE).await?;
        let next = found.events.last().map(|last| last.position.to_string());
        events.extend(found.events.into_iter().map(|event| event.item));
        Ok(next)
    }

    async fn add_codes(
        &self,
        cursor: Option<&str>,
        rows: &mut InstallationRows,
    ) -> Result<Option<String>> {
        let after = position_in(cursor)?;
        let found = self
            .sql
            .read(async |db| export_codes(db, after, ROWS_PER_PAGE).await);
        let found = found.await?;
        let next = found.last().map(|last| last.position.to_string());
        rows.codes.extend(found.into_iter().map(|code| code.item));
        Ok(next)
    }

    async fn add_groups(
        &self,
        cursor: Option<&str>,
        rows: &mut InstallationRows,
    ) -> Result<Option<String>> {
        let mut cursor: GroupCursor = read_cursor(cursor)?;
        let found = self
            .sql
            .read(async |db| export_groups(db, &mut cursor).await);
        rows.groups = found.await?;
        Ok((!rows.groups.is_empty()).then(|| write_cursor(cursor)))
    }

    async fn add_totals(
        &self,
        cursor: Option<&str>,
        rows: &mut InstallationRows,
    ) -> Result<Option<String>> {
        let after = read_cursor(cursor)?;
        let found = self
            .sql
            .read(async |db| export_totals(db, &after, ROWS_PER_PAGE).await);
        rows.totals = found.await?;
        Ok(rows
            .totals
            .last()
            .map(TotalsCursor::after)
            .map(write_cursor))
    }

    async fn add_deliveries(
        &self,
        cursor: Option<&str>,
        rows: &mut InstallationRows,
    ) -> Result<Option<String>> {
        let after = read_cursor(cursor)?;
        if cursor.is_none() {
            self.webhooks.queue_now().await?;
        }
        let found = self
            .sql
            .read(async |db| export_deliveries(db, &after, ROWS_PER_PAGE).await);
        let (deliveries, next) = found.await?;
        rows.deliveries = deliveries;
        Ok(next.map(write_cursor))
    }
}

fn read_cursor<T: DeserializeOwned + Default>(cursor: Option<&str>) -> Result<T> {
    match cursor {
        Some(text) => serde_json::from_str(text).map_err(|_| Error::bad_cursor()),
        None => Ok(T::default()),
    }
}

fn write_cursor(cursor: impl Serialize) -> String {
    serde_json::to_string(&cursor).expect("it is plain data")
}

fn position_in(cursor: Option<&str>) -> Result<Position> {
    let position = cursor.map_or(Some(Position::START), Position::parse);
    position.ok_or_else(Error::bad_cursor)
}
