//! What the user holds, their codes, and the shop.

mod codes;
mod shop;

use daybit_shared::{Amounts, ExpiringPoints, RulesEngine, StockDispenser, TrackId};
use leptos::prelude::*;

pub use self::codes::CodeList;
use self::codes::codes;
use self::shop::shop;
use super::parts::held_items;
use super::{Frame, Layout, Tab};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

pub struct WalletPage<'a> {
    /// The user in each track that an offer gives freezes of, and in the default one.
    pub buyers: Vec<&'a RulesEngine<'a>>,
    /// A fresh prefix for each form's idempotency key, so that a form that is sent twice buys only
    /// once.
    pub key: String,
    /// The user in each track that they have written to.
    pub joined: Vec<&'a RulesEngine<'a>>,
    /// Knows what is left for this user.
    pub dispenser: StockDispenser<'a>,
    pub codes: CodeList,
    pub expiring: Option<ExpiringPoints>,
}

pub fn wallet(frame: Frame<'_>, engine: &RulesEngine<'_>, page: WalletPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Wallet", "钱包");
    let held = &engine.user().account.balances;
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {balances(frame, held, &page)}
            {held_items(frame.formatter(), &held.items)}
        </section>
        {codes(frame, &page.codes)}
        {shop(frame, &page.buyers, page.dispenser, &page.key)}
    };
    frame.render(
        title,
        Layout::tab(Tab::Wallet, engine.today()),
        content.into_html(),
    )
}

fn balances(frame: Frame<'_>, held: &Amounts, page: &WalletPage<'_>) -> Html {
    let language = frame.language();
    let freezes = usable_freezes(frame, &page.joined);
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
        figure(
            "freezes",
            language.pick("Freezes", "保护卡"),
            freezes.iter().map(|(_, count)| count).sum(),
        ),
        figure(
            "cards",
            language.pick("Make-up cards", "补签卡"),
            held.cards,
        ),
    ];
    let whose_freezes = (frame.tracks.len() > 1).then(|| freezes_by_track(frame, &freezes));
    view! {
        <dl class="balances wallet">{figures}</dl>
        {page.expiring.map(|expiring| expiry_note(language, expiring))}
        {whose_freezes}
    }
    .into_html()
}

fn expiry_note(language: Language, expiring: ExpiringPoints) -> Html {
    let points = language.points(expiring.points);
    let date = language.date(expiring.on);
    let text = say!(
        language,
        "{points} will expire unless spent by {date}.",
        "{points}有效期至{date}，逾期失效。"
    );
    view! { <p class="banner" data-expiring=expiring.on.to_string()>{text}</p> }.into_html()
}

/// The user's freezes in each track that they know of, and that has not ended.
fn usable_freezes(frame: Frame<'_>, joined: &[&RulesEngine<'_>]) -> Vec<(TrackId, i64)> {
    let mut freezes = Vec::new();
    for engine in joined {
        let rules = engine.rules();
        let count = engine.user().account.balances.freezes;
        if count > 0 && frame.rules(rules.track).is_some() && !rules.has_ended_by(engine.today()) {
            freezes.push((rules.track, count));
        }
    }
    freezes
}

fn freezes_by_track(frame: Frame<'_>, freezes: &[(TrackId, i64)]) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "A freeze protects only the check-in that it belongs to.",
        "保护卡只保护它所属的活动。",
    );
    let row = |&(track, count): &(TrackId, i64)| {
        view! {
            <li data-freezes=track.to_string()>
                <bdi>{frame.track_title(track)}</bdi>
                <b>{language.freezes(count)}</b>
            </li>
        }
    };
    view! {
        <p class="hint">{hint}</p>
        {(!freezes.is_empty()).then(|| view! { <ul class="rows">{freezes.iter().map(row).collect_view()}</ul> })}
    }
    .into_html()
}
