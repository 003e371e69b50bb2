//! What the user holds, and the shop.

use daybit_shared::{Amounts, RulesEngine};
use leptos::prelude::*;

use super::parts::{alert, held_items};
use super::shop::shop;
use super::{Frame, Layout, PageError, Tab};
use crate::html::{Html, IntoHtml};
use crate::language::say;

pub struct WalletPage<'a> {
    /// The user in each track that an offer gives freezes of, and in the default one.
    pub buyers: Vec<&'a RulesEngine<'a>>,
    /// A fresh prefix for each form's idempotency key, so that a form that is sent twice buys only
    /// once.
    pub key: String,
    /// Why the last purchase was not made.
    pub page_error: Option<PageError>,
}

pub fn wallet(frame: Frame<'_>, engine: &RulesEngine<'_>, page: WalletPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Wallet", "钱包");
    let held = &engine.user().account.balances;
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {page.page_error.as_ref().map(|page_error| alert(language, page_error))}
            {balances(frame, held)}
            {held_items(frame.formatter(), &held.items)}
        </section>
        {shop(frame, &page.buyers, &page.key)}
    };
    frame.render(
        title,
        Layout::tab(Tab::Wallet, engine.today()),
        content.into_html(),
    )
}

fn balances(frame: Frame<'_>, held: &Amounts) -> Html {
    let language = frame.language();
    let figure = |name: &'static str, label: &'static str, amount: i64| {
        view! {
            <div data-figure=name>
                <dt>{label}</dt>
                <dd>{amount.to_string()}</dd>
            </div>
        }
    };
    let figures = vec![
        figure("points", language.pick("Points", "积分"), held.points),
        figure("freezes", language.pick("Freezes", "保护卡"), held.freezes),
        figure(
            "cards",
            language.pick("Make-up cards", "补签卡"),
            held.cards,
        ),
    ];
    let whose_freezes = frame.subtitle().map(|track| {
        let text = say!(
            language,
            "Each check-in has its own freezes. These are for: {track}",
            "保护卡按活动分开计算。这里显示的是：{track}"
        );
        view! { <p class="hint">{text}</p> }
    });
    view! {
        <dl class="balances wallet">{figures}</dl>
        {whose_freezes}
    }
    .into_html()
}
