//! Tells whether a form would still do what its page has previewed.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use daybit_app::pages::{Cause, FormData};
use daybit_shared::RepairOffer;
use ring::digest::{SHA256, digest};
use serde::Serialize;

use crate::http::{Problem, Result};
use crate::users::Undone;

/// It differs if other writes would be undone, or other amounts would move.
pub(super) fn of_undo(undone: &Undone) -> String {
    let amounts = Vec::from_iter(undone.changes.iter().map(|change| &change.amounts));
    hash(&(Vec::from_iter(undone.event_ids()), amounts))
}

/// The price is left out, because the rules refuse another price by themselves.
pub(super) fn of_repair(offer: &RepairOffer) -> String {
    hash(&(&offer.days, offer.streak))
}

fn hash(effect: &impl Serialize) -> String {
    let effect = serde_json::to_vec(effect).expect("an effect is plain data");
    URL_SAFE_NO_PAD.encode(digest(&SHA256, &effect))
}

pub(super) fn require(typed: &FormData, fingerprint: &str, otherwise: Cause) -> Result<()> {
    if typed.named("previewed") != Some(fingerprint) {
        return Err(Problem::invalid("the preview is out of date").because(otherwise));
    }
    Ok(())
}
