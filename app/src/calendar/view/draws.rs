//! The links to the odds of the track's draws and to the user's codes, and the card that reveals
//! what a click drew. In an embedded calendar, `public/dialogs.js` opens these links in a dialog.

use daybit_shared::DrawId;
use leptos::prelude::*;

use crate::calendar::model::Model;
use crate::language::say;
use crate::reveal::Reader;

pub(super) fn odds_links(model: &Model) -> Vec<impl IntoView + use<>> {
    let draws = model.confirmed.draws.iter();
    draws.map(|(id, _)| odds_link(model, id)).collect()
}

fn odds_link(model: &Model, id: &DrawId) -> impl IntoView + use<> {
    let setup = &model.setup;
    let title = model.formatter().draw(id);
    let text = say!(
        setup.language,
        "{title}: prizes and odds",
        "{title}：奖品与概率"
    );
    let url = setup.track.added_to(&format!("{}/draws/{id}", setup.base));
    view! { <a class="odds-link" href=url>{text}</a> }
}

/// An embedded calendar has no tabs, so this is its only way back to a code.
pub(super) fn codes_link(model: &Model) -> Option<impl IntoView + use<>> {
    let held = &model.confirmed.user.account.balances.items;
    let mut items = model.confirmed.items.iter();
    let has_codes = items.any(|(id, item)| item.codes && held.count(id) > 0);
    let text = model.setup.language.pick("Your codes", "我的兑换码");
    (model.setup.embedded && has_codes)
        .then(|| view! { <a class="odds-link" href=codes_url(model)>{text}</a> })
}

fn codes_url(model: &Model) -> String {
    let setup = &model.setup;
    setup.track.added_to(&format!("{}/wallet", setup.base)) + "#codes"
}

/// Its region is always there, because a screen reader announces only changes to one.
pub(super) fn reveal(model: &Model) -> impl IntoView + use<> {
    let card = (!model.reveal.is_empty()).then(|| reveal_card(model));
    view! { <div class="reveal-region" aria-live="polite" inner_html=card.unwrap_or_default()></div> }
}

fn reveal_card(model: &Model) -> String {
    let setup = &model.setup;
    let reader = Reader {
        is_guest: model.confirmed.is_guest,
        codes_url: codes_url(model),
    };
    view! {
        <div class="reveal">
            {model.reveal.view(model.formatter(), reader)}
            <button
                class="close"
                type="button"
                data-do="close-reveal"
                aria-label=setup.language.pick("Close", "关闭")
            ></button>
        </div>
    }
    .to_html()
}
