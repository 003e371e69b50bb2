//! The offers, each with its form.

use daybit_shared::{Offer, OfferId, Prize, RulesEngine};
use leptos::prelude::*;

use super::Frame;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::prize_formatter::PrizeFormatter;

/// Cheapest first. `None` if nothing is on offer.
pub(super) fn shop(frame: Frame<'_>, buyers: &[&RulesEngine<'_>], key: &str) -> Option<Html> {
    let mut offers: Vec<_> = frame.catalog.shop.iter().collect();
    // The frame has only the tracks that are announced.
    offers.retain(|(_, offer)| frame.tracks.iter().any(|rules| rules.track == offer.track));
    if offers.is_empty() {
        return None;
    }
    offers.sort_by_key(|(_, offer)| offer.price);
    let rows = offers.into_iter().filter_map(|(id, offer)| {
        let engine = buyers
            .iter()
            .find(|engine| engine.rules().track == offer.track_to_write())?;
        let row = Row {
            frame,
            engine,
            id,
            offer,
        };
        Some(row.view(key))
    });
    let section = view! {
        <section class="card narrow">
            <h2>{frame.language().pick("Shop", "积分商城")}</h2>
            <ul class="rows shop">{rows.collect_view()}</ul>
        </section>
    };
    Some(section.into_html())
}

struct Row<'a> {
    frame: Frame<'a>,
    engine: &'a RulesEngine<'a>,
    id: &'a OfferId,
    offer: &'a Offer,
}

impl Row<'_> {
    fn view(&self, key: &str) -> Html {
        let language = self.frame.language();
        let formatter = self.frame.formatter();
        let price = language.points(self.offer.price);
        let use_for_cards = self
            .offer
            .require_use_for_cards(self.frame.tracks, self.engine.today());
        let action = match use_for_cards.and_then(|()| {
            self.engine
                .may_buy(self.id, self.offer, &daybit_shared::Extreme::Least)
        }) {
            Ok(()) => self.form(key),
            Err(refusal) => view! {
                <b data-spent="">{price}</b>
                <p class="hint">{language.refusal(refusal)}</p>
            }
            .into_html(),
        };
        view! {
            <li data-offer=self.id.to_string()>
                {icon(formatter, &self.offer.gives)}
                <span>
                    <bdi>{self.frame.formatter().offer(self.offer)}</bdi>
                    <small>{self.details()}</small>
                </span>
                {action}
            </li>
        }
        .into_html()
    }

    fn details(&self) -> String {
        let mut details = Vec::new();
        if self.offer.title.is_some() {
            details.push(self.frame.formatter().prize(&self.offer.gives));
        }
        let track = self.offer.track_to_write();
        if self.offer.gives.freezes > 0 && self.frame.tracks.len() > 1 {
            details.push(self.frame.track_title(track));
        }
        if let Some(left) = self.engine.purchases_left(self.id, self.offer) {
            details.push(say!(
                self.frame.language(),
                "{left} left this month",
                "本月还可兑换 {left} 次"
            ));
        }
        details.join(" · ")
    }

    /// The buy button is folded away at first, so that one stray tap spends nothing.
    fn form(&self, key: &str) -> Html {
        let language = self.frame.language();
        let title = self.frame.formatter().offer(self.offer);
        let price = language.points(self.offer.price);
        let label = say!(language, "Buy {title} for {price}", "用 {price}兑换{title}");
        view! {
            <details name="offer">
                <summary class="button quiet">{price}</summary>
                <form method="post" action=self.frame.action("/wallet")>
                    <input type="hidden" name="price" value=self.offer.price.to_string()/>
                    <input type="hidden" name="key" value=format!("{key}-{}", self.id)/>
                    <button class="button" name="offer" value=self.id.to_string() aria-label=label>
                        {language.pick("Buy", "兑换")}
                    </button>
                </form>
            </details>
        }
        .into_html()
    }
}

fn icon(formatter: PrizeFormatter<'_>, gives: &Prize) -> Html {
    let item_icon = gives
        .items
        .iter()
        .next()
        .map(|(id, _)| formatter.icon(id).to_string());
    match item_icon {
        Some(icon) => view! { <i data-good="item" aria-hidden="true">{icon}</i> }.into_html(),
        None if gives.freezes > 0 => view! { <i data-good="freezes"></i> }.into_html(),
        None => view! { <i data-good="cards"></i> }.into_html(),
    }
}
