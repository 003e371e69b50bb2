//! The card that tells a user what only the server could decide about their prize: what its draw
//! gave, which codes came with it, and what had run out.

use daybit_shared::{Amounts, DrawId, ItemCode, ItemId};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::prize_formatter::PrizeFormatter;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    pub(crate) drawn: Vec<Drawn>,
    pub(crate) sold_out: Vec<ItemId>,
    pub(crate) has_codes: bool,
    /// A flash message is a cookie, so it never carries these. The card then links to them.
    #[serde(skip)]
    pub(crate) codes: Vec<ItemCode>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Drawn {
    pub(crate) draw: DrawId,
    pub(crate) won: Amounts,
}

pub(crate) struct Reader {
    pub(crate) is_guest: bool,
    pub(crate) codes_url: String,
}

impl Reveal {
    #[cfg(feature = "ssr")]
    pub fn of(reward: &daybit_shared::Reward) -> Self {
        Self::of_earnings(&reward.into(), !reward.codes.is_empty())
    }

    #[cfg(feature = "ssr")]
    pub fn of_earnings(earnings: &daybit_shared::Earnings, has_codes: bool) -> Self {
        let drawn = earnings.parts.iter().filter_map(|part| {
            Some(Drawn {
                draw: part.draw.clone()?,
                won: part.amounts(),
            })
        });
        Self {
            drawn: drawn.collect(),
            sold_out: earnings.sold_out.clone(),
            has_codes,
            codes: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.drawn.is_empty() && self.sold_out.is_empty() && !self.has_codes
    }

    #[cfg(feature = "hydrate")]
    pub(crate) fn add(&mut self, later: Self) {
        self.drawn.extend(later.drawn);
        self.sold_out.extend(later.sold_out);
        self.has_codes |= later.has_codes;
        self.codes.extend(later.codes);
    }

    pub(crate) fn view(
        &self,
        formatter: PrizeFormatter<'_>,
        reader: Reader,
    ) -> impl IntoView + use<> {
        let drawn = Vec::from_iter(self.drawn.iter().map(|drawn| drawn.view(formatter)));
        let codes = Vec::from_iter(self.codes.iter().map(|given| {
            view! {
                <p class="won-code">
                    <bdi>{formatter.item(&given.item).to_string()}</bdi>
                    <code translate="no">{given.code.expose().to_string()}</code>
                </p>
            }
        }));
        let sold_out = Vec::from_iter(self.sold_out.iter().map(|item| {
            view! { <p data-sold-out=item.to_string()>{formatter.not_given(item, reader.is_guest)}</p> }
        }));
        let link = self.has_codes.then(|| {
            let text = formatter.language.pick("See your codes", "查看我的兑换码");
            view! { <a href=reader.codes_url>{text}</a> }
        });
        view! { <div class="results">{drawn}{codes}{sold_out}{link}</div> }
    }
}

impl Drawn {
    fn view(&self, formatter: PrizeFormatter<'_>) -> impl IntoView + use<> {
        let item = self.won.items.iter().next();
        let icon = item.map(|(id, _)| formatter.icon(id).to_string());
        let good = if icon.is_some() { "item" } else { "draw" };
        view! {
            <p data-drawn=self.draw.to_string()>
                <i data-good=good aria-hidden="true">{icon}</i>
                <small>{formatter.draw(&self.draw).to_string()}</small>
                <b>{formatter.won(&self.won)}</b>
            </p>
        }
    }
}
