//! The form that adjusts balances, which applies the same entry twice only on purpose.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_app::pages::{Cause, Field, News, Typed};
use daybit_shared::Amounts;
use daybit_shared::wire::{Adjustment, IdempotencyKey, UserId};
use ring::digest::{SHA256, digest};

use super::tools::reason;
use crate::error::Error;
use crate::http::pages::form;
use crate::http::{Problem, Result};
use crate::users::Users;

pub(super) async fn adjust(users: &Users, user: &UserId, typed: &Typed) -> Result<News> {
    let amounts = Amounts {
        points: amount(typed, Field::Points)?,
        freezes: amount(typed, Field::Freezes)?,
        cards: amount(typed, Field::Cards)?,
    };
    if amounts == Amounts::default() {
        return Err(Problem::invalid("every amount is 0").because(Cause::NothingToAdjust));
    }
    let adjustment = Adjustment {
        points: Some(amounts.points),
        freezes: Some(amounts.freezes),
        cards: Some(amounts.cards),
        reason: reason(typed)?,
    };
    // Only the button that applies an adjustment again has a key of its own.
    let own_key = typed.named("key");
    let key = own_key.map_or_else(|| key_from_content(&adjustment), String::from);
    let key = IdempotencyKey::try_from(key).map_err(Problem::invalid)?;
    let adjusted = users.adjust(user, &adjustment, &key).await?;
    if adjusted.is_repeat && own_key.is_none() {
        return Err(Problem::from(Error::IdempotencyConflict).because(Cause::AlreadyAdjusted));
    }
    Ok(News::Adjusted(amounts))
}

/// A key in the page would be a new one after Back, a reload or a second look-up. This one is the
/// same however the operator comes to enter the adjustment again.
fn key_from_content(adjustment: &Adjustment) -> String {
    let content = serde_json::to_vec(adjustment).expect("an adjustment is plain data");
    let digest = digest(&SHA256, &content);
    format!("console-{}", URL_SAFE_NO_PAD.encode(&digest.as_ref()[..16]))
}

fn amount(typed: &Typed, field: Field) -> Result<i64> {
    match typed.get(field) {
        Some(value) => form::parse(field, value, Cause::NotAWholeNumber),
        None => Ok(0),
    }
}
