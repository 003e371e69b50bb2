//! The offers, each with its form.

use daybit_shared::{Offer, OfferId, Refusal, RulesEngine, StockDispenser};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;
use crate::pages::odds::odds_table;
use crate::pages::parts::prize_icon;

/// The odds of a draw with more rows are folded away at first.
const MOST_ROWS_UNFOLDED: usize = 8;

/// Cheapest first. `None` if nothing is on offer.
pub(super) fn shop(
    frame: Frame<'_>,
    buyers: &[&RulesEngine<'_>],
    dispenser: StockDispenser<'_>,
    key: &str,
) -> Option<Html> {
    let mut offers: Vec<_> = frame.catalog.shop.iter().collect();
    // The frame has only the tracks that the user may know of.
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
            dispenser,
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
    dispenser: StockDispenser<'a>,
    id: &'a OfferId,
    offer: &'a Offer,
}

impl Row<'_> {
    fn view(&self, key: &str) -> Html {
        let language = self.frame.language();
        let formatter = self.frame.formatter();
        let price = language.points(self.offer.price);
        let action = match self.may_buy() {
            Ok(()) => self.form(key),
            Err(refusal) => view! {
                <b data-spent="">{price}</b>
                <p class="hint">{language.refusal(refusal)}</p>
            }
            .into_html(),
        };
        view! {
            <li data-offer=self.id.to_string()>
                {prize_icon(formatter, &self.offer.gives)}
                <span>
                    <bdi>{formatter.offer(self.offer)}</bdi>
                    <small>{self.details()}</small>
                </span>
                {action}
                {self.odds()}
            </li>
        }
        .into_html()
    }

    fn may_buy(&self) -> Result<(), Refusal> {
        let offer = self.offer;
        self.dispenser.require_open_to_user(offer)?;
        offer.require_use_for_cards(self.frame.tracks, self.engine.today())?;
        self.engine.may_buy(self.id, offer, &self.dispenser)
    }

    fn details(&self) -> String {
        let language = self.frame.language();
        let mut details = Vec::new();
        if self.offer.title.is_some() {
            details.push(self.frame.formatter().prize(&self.offer.gives));
        }
        let track = self.offer.track_to_write();
        if self.offer.gives.freezes > 0 && self.frame.tracks.len() > 1 {
            details.push(self.frame.track_title(track));
        }
        if let Some(left) = self.in_stock().filter(|left| *left > 0) {
            details.push(say!(language, "{left} in stock", "库存 {left} 份"));
        }
        details.extend(self.limit_for_ever());
        if let Some(left) = self.engine.purchases_left(self.id, self.offer) {
            details.push(say!(
                language,
                "{left} left this month",
                "本月还可兑换 {left} 次"
            ));
        }
        details.extend(self.dates());
        details.join(" · ")
    }

    /// How often the stock lets anyone buy it. `None` if it gives nothing that is limited.
    fn in_stock(&self) -> Option<i64> {
        let StockDispenser { catalog, stock, .. } = self.dispenser;
        let times = self.offer.gives.items.iter().filter_map(|(id, count)| {
            let left = catalog.items.get(id)?.left(stock.counts(id))?;
            left.checked_div(count)
        });
        times.min()
    }

    fn limit_for_ever(&self) -> Option<String> {
        let language = self.frame.language();
        let most = self.offer.per_user?;
        let left = self.engine.purchases_left_ever(self.id, self.offer)?;
        Some(if left == most || left == 0 {
            say!(language, "{most} per person", "每人限兑 {most} 次")
        } else {
            say!(
                language,
                "{most} per person, {left} left for you",
                "每人限兑 {most} 次，还可兑换 {left} 次"
            )
        })
    }

    fn dates(&self) -> Option<String> {
        let language = self.frame.language();
        let starts = self
            .offer
            .starts
            .filter(|starts| *starts > self.engine.today());
        let starts = starts.map(|day| language.date(day));
        let ends = self.offer.ends.map(|day| language.date(day));
        Some(match (starts, ends) {
            (None, None) => return None,
            (Some(starts), None) => say!(language, "From {starts}", "{starts}开始"),
            (None, Some(ends)) => say!(language, "Until {ends}", "{ends}截止"),
            (Some(starts), Some(ends)) => {
                say!(language, "From {starts} to {ends}", "{starts}至{ends}")
            }
        })
    }

    fn odds(&self) -> Option<Html> {
        let draw = self
            .frame
            .catalog
            .draws
            .get(self.offer.gives.draw.as_ref()?)?;
        let odds = view! {
            <details class="offer-odds" open={draw.prizes.len() <= MOST_ROWS_UNFOLDED}>
                <summary>{self.frame.language().pick("Prizes and odds", "奖品与概率")}</summary>
                {odds_table(self.frame, self.dispenser, draw)}
            </details>
        };
        Some(odds.into_html())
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
