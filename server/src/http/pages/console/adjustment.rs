//! The form that adjusts balances. It applies the same adjustment twice only if the operator
//! confirms that.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_app::pages::{Cause, Field, Flash, FormData};
use daybit_shared::wire::{Adjustment, IdempotencyKey, Reason, UserId};
use daybit_shared::{Amounts, Catalog, Items, TrackId};
use ring::digest::{SHA256, digest};

use super::tools::reason;
use crate::http::pages::{browser::Browser, form};
use crate::http::{Problem, Result};
use crate::rules::limits::MOST_CODES_AT_ONCE;
use crate::support::actor::Actor;
use crate::support::error::Error;

pub(super) async fn adjust(
    browser: &Browser,
    user: &UserId,
    typed: &FormData,
    actor: Actor,
) -> Result<Flash> {
    let (users, rules) = (&browser.web.app.users, &browser.rules);
    let amounts = amounts(typed)?;
    require_few_codes(&amounts.items, &browser.book.catalog)?;
    let adjustment = adjustment(&amounts, reason(typed)?);
    let content_key = key_from_content(&adjustment, rules.track);
    // The repeat button's key is valid only for the adjustment that was refused. One that has been
    // edited since is a new adjustment.
    let repeat_key = typed
        .named("key")
        .filter(|key| key.starts_with(&content_key));
    let key = repeat_key.map_or(content_key, String::from);
    let key = IdempotencyKey::try_from(key).map_err(Problem::invalid)?;
    let adjusted = users.adjust(user, rules, &adjustment, &key, actor).await?;
    if adjusted.report.is_repeat() && repeat_key.is_none() {
        return Err(Problem::from(Error::IdempotencyConflict).because(Cause::AlreadyAdjusted));
    }
    Ok(Flash::Adjusted(amounts))
}

/// Returns an unused key with which to apply this adjustment again, or `None` if the form holds no
/// adjustment.
pub(super) fn repeat_key(typed: &FormData, track: TrackId) -> Option<String> {
    let adjustment = adjustment(&amounts(typed).ok()?, reason(typed).ok()?);
    Some(format!(
        "{}-{:032x}",
        key_from_content(&adjustment, track),
        rand::random::<u128>()
    ))
}

fn amounts(typed: &FormData) -> Result<Amounts> {
    let amounts = Amounts {
        points: amount(typed, Field::Points)?,
        freezes: amount(typed, Field::Freezes)?,
        cards: amount(typed, Field::Cards)?,
        items: items(typed)?,
    };
    if amounts.is_zero() {
        return Err(Problem::invalid("every amount is 0").because(Cause::NothingToAdjust));
    }
    Ok(amounts)
}

fn items(typed: &FormData) -> Result<Items> {
    let Some(item) = typed.get(Field::Item) else {
        return Ok(Items::default());
    };
    let item = form::parse(Field::Item, item, Cause::NotAChoice)?;
    Ok(Items::from_iter([(item, amount(typed, Field::ItemCount)?)]))
}

/// The writer refuses this too, but only in English.
fn require_few_codes(items: &Items, catalog: &Catalog) -> Result<()> {
    let most = MOST_CODES_AT_ONCE;
    if items
        .iter()
        .any(|(item, count)| catalog.has_codes(item) && count > most)
    {
        return Err(form::bad_field(
            Field::ItemCount,
            Cause::TooManyCodes { most },
        ));
    }
    Ok(())
}

fn adjustment(amounts: &Amounts, reason: Reason) -> Adjustment {
    Adjustment {
        points: Some(amounts.points),
        freezes: Some(amounts.freezes),
        cards: Some(amounts.cards),
        items: (!amounts.items.is_empty()).then(|| amounts.items.clone()),
        reason,
        source: None,
    }
}

/// Derives the idempotency key from the adjustment itself, so it is the same however the operator
/// enters that again. A key embedded in the page would be new after Back, a reload or a second
/// look-up.
fn key_from_content(adjustment: &Adjustment, track: TrackId) -> String {
    // Only freezes belong to a track. The rest is the same adjustment from any track's page.
    let track = if adjustment.freezes == Some(0) {
        TrackId::DEFAULT
    } else {
        track
    };
    let content = serde_json::to_vec(&(adjustment, track)).expect("an adjustment is plain data");
    let digest = digest(&SHA256, &content);
    format!("console-{}", URL_SAFE_NO_PAD.encode(&digest.as_ref()[..16]))
}

fn amount(typed: &FormData, field: Field) -> Result<i64> {
    match typed.get(field) {
        Some(value) => form::parse(field, value, Cause::NotAWholeNumber),
        None => Ok(0),
    }
}
