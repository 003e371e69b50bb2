//! Reads the API's outcome of a click, which the browser has parsed from JSON.

use daybit_shared::{Amounts, ItemCode, Table};
use js_sys::{Array, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use super::js::property;
use crate::calendar::model::ClickResult;
use crate::reveal::{Drawn, Reveal};

pub(super) fn click_result_in(outcome: &JsValue) -> Option<ClickResult> {
    let reward = property(outcome, "reward");
    let milestone = list(&reward, "milestones").last();
    Some(ClickResult {
        new: property(outcome, "new").as_bool()?,
        day: text(outcome, "day")?.parse().ok()?,
        earned: amounts_in(&reward)?,
        milestone: milestone
            .and_then(|days| days.as_f64())
            .map(|days| days as u32),
        price: None,
        added: None,
    })
}

pub(super) fn reveal_in(outcome: &JsValue) -> Option<Reveal> {
    let reward = property(outcome, "reward");
    let mut reveal = Reveal::default();
    for part in list(&reward, "parts") {
        if let Some(draw) = text(&part, "draw") {
            reveal.drawn.push(Drawn {
                draw: draw.try_into().ok()?,
                won: amounts_in(&part)?,
            });
        }
    }
    for item in list(&reward, "sold_out") {
        reveal.sold_out.push(item.as_string()?.try_into().ok()?);
    }
    for given in list(&reward, "codes") {
        reveal.codes.push(ItemCode {
            item: text(&given, "item")?.try_into().ok()?,
            code: text(&given, "code")?.try_into().ok()?,
        });
    }
    reveal.has_codes = !reveal.codes.is_empty();
    Some(reveal)
}

/// Of a reward, or of one of its parts, which leaves out cards and items if it has none.
fn amounts_in(reward: &JsValue) -> Option<Amounts> {
    let counts = property(reward, "items");
    let mut items = Table::default();
    for id in Reflect::own_keys(&counts).unwrap_or_default() {
        let id = id.as_string()?;
        items.set(id.parse().ok()?, number(&counts, &id)?);
    }
    Some(Amounts {
        points: number(reward, "points")?,
        freezes: number(reward, "freezes")?,
        cards: number(reward, "cards").unwrap_or(0),
        items: items.into(),
    })
}

fn text(object: &JsValue, name: &str) -> Option<String> {
    property(object, name).as_string()
}

fn number(object: &JsValue, name: &str) -> Option<i64> {
    Some(property(object, name).as_f64()? as i64)
}

/// Empty if the object has no such list.
fn list(object: &JsValue, name: &str) -> impl Iterator<Item = JsValue> + use<> {
    let list = property(object, name).dyn_into::<Array>();
    list.unwrap_or_default().into_iter()
}
