//! Imports the balances that users had in another system. Each user gets theirs once for ever.

use std::collections::BTreeMap;

use daybit_shared::wire::{ImportUser, OpeningsReport, RejectedOpening, UserId};
use daybit_shared::{Amounts, Catalog, Day, TrackId};

use super::Users;
use super::bulk::{USERS_PER_CHUNK, per_user, rejection_code};
use super::write::{Action, ActionRequest, Mode, Priority};
use crate::ledger::RequestMetadata;
use crate::rules::{Context, RulesSnapshot};
use crate::support::actor::Actor;
use crate::support::error::{Error, Result, require};

/// One user's opening balances, which have been checked.
#[derive(PartialEq)]
pub(super) struct CheckedOpening<'a> {
    user: &'a UserId,
    amounts: Amounts,
    earned_on: Day,
}

/// Returns `None` if no user has opening balances.
pub(super) fn checked_openings<'a>(
    listed: &'a [ImportUser],
    context: &Context,
) -> Result<Option<Vec<CheckedOpening<'a>>>> {
    let book = context.book();
    let today = context.default_today();
    let mut by_user = BTreeMap::new();
    for ImportUser { user, opening, .. } in listed {
        let Some(opening) = opening else {
            continue;
        };
        let opening = CheckedOpening {
            user,
            amounts: opening.amounts(),
            earned_on: opening.earned_on.unwrap_or(today),
        };
        let checked = opening.check(&book.catalog, today);
        checked.map_err(|error| Error::Invalid(format!("user `{user}`: opening: {error}")))?;
        require!(
            by_user.get(user).is_none_or(|earlier| *earlier == opening),
            "user `{user}` has two different opening balances"
        );
        by_user.insert(user, opening);
    }
    if by_user.is_empty() {
        return Ok(None);
    }
    by_user.retain(|_, opening| !opening.amounts.is_zero());
    Ok(Some(by_user.into_values().collect()))
}

impl CheckedOpening<'_> {
    fn check(&self, catalog: &Catalog, today: Day) -> Result<()> {
        require!(
            self.amounts.is_plausible() && !self.amounts.has_negative(),
            "a balance is below 0 or too large"
        );
        require!(
            self.earned_on <= today.latest_elsewhere(),
            "`earned_on` is in the future"
        );
        for (item, _) in self.amounts.items.iter() {
            require!(
                catalog.items.get(item).is_some(),
                "the catalog has no `{item}`"
            );
            require!(
                !catalog.has_codes(item),
                "`{item}` needs a code, so give it by an adjustment"
            );
        }
        Ok(())
    }

    fn expired_points(&self, rules: &RulesSnapshot) -> i64 {
        match rules.expiry() {
            Some(expiry) if expiry.has_expired(self.earned_on.month()) => self.amounts.points,
            _ => 0,
        }
    }

    /// Returns whether the user was given the balances now.
    async fn submit(&self, users: &Users, actor: Actor, mode: Mode) -> Result<bool> {
        let action = Action::OpenBalances {
            amounts: self.amounts.clone(),
            earned_on: self.earned_on,
        };
        let request = ActionRequest {
            mode,
            ..ActionRequest::new(TrackId::DEFAULT, action, RequestMetadata::by(actor))
        };
        let result = users.act_with(Priority::Background, self.user, request);
        Ok(result.await?.view.engine().acted())
    }
}

pub(super) async fn import_openings(
    users: &Users,
    openings: &[CheckedOpening<'_>],
    actor: Actor,
    mode: Mode,
) -> Result<OpeningsReport> {
    let rules = users.context.snapshot();
    let mut report = OpeningsReport::default();
    for chunk in openings.chunks(USERS_PER_CHUNK) {
        let results = per_user(
            chunk,
            |opening| opening.user,
            |opening| opening.submit(users, actor, mode),
        );
        for (opening, result) in chunk.iter().zip(results.await) {
            let code = match result {
                Ok(true) => {
                    report.added += 1;
                    let expired = opening.expired_points(&rules);
                    report.expired_points = report.expired_points.saturating_add(expired);
                    continue;
                }
                Ok(false) => {
                    report.existing += 1;
                    continue;
                }
                Err(Error::Refused(refusal)) => refusal.code(),
                Err(error) => rejection_code(opening.user, error)?,
            };
            report.rejected.push(RejectedOpening {
                user: opening.user.clone(),
                code: code.into(),
            });
        }
    }
    Ok(report)
}
