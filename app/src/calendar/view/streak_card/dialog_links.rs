//! The ways to a repair, an undo and the user's preferences. The server renders each as a page, and
//! `public/dialogs.js` opens it in a dialog.

use daybit_shared::RulesEngine;
use leptos::prelude::*;

use crate::calendar::model::Model;
use crate::language::say;

fn link(model: &Model, path: &'static str, text: &'static str) -> impl IntoView + use<> {
    view! { <a href=model.dialog_link(path) data-dialog="">{text}</a> }
}

pub(super) fn repair_offer(model: &Model) -> Option<impl IntoView + use<>> {
    let language = model.setup.language;
    let offer = model.confirmed.repair_offer.as_ref()?;
    let streak = language.days(offer.streak);
    let price = language.points(offer.price);
    let until = language.short_date(offer.until);
    let text = say!(
        language,
        "Your streak broke. Bring it back to {streak} for {price}, by the end of {until}.",
        "连签已中断。{until}结束前，可用 {price}恢复为连续 {streak}。"
    );
    let link = link(
        model,
        "/repair",
        language.pick("Repair your streak", "修复连签"),
    );
    Some(view! { <p class="repair-offer"><span>{text}</span>{link}</p> })
}

/// Empty on a track that has neither an undo nor a preference.
pub(super) fn dialog_links(model: &Model, engine: &RulesEngine<'_>) -> impl IntoView + use<> {
    let language = model.setup.language;
    let rules = engine.rules();
    let today = engine.today();
    let mut links = Vec::new();
    let has_write = engine.status(today).is_checked() || model.amount_on(today) > 0;
    if rules.self_undo && has_write && !model.is_pending(today) {
        links.push(link(
            model,
            "/undo",
            language.pick("Undo today", "撤销今日记录"),
        ));
    }
    if rules.has_preferences() && !rules.has_ended_by(today) {
        links.push(link(
            model,
            "/preferences",
            language.preferences_title(rules),
        ));
    }
    view! { <p class="dialog-links">{links}</p> }
}
