//! What something random gives on average, as its limited items run out.

use daybit_shared::{Forecast, MeanAmounts, Stock, Supply};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;
use crate::pages::parts::decimal;

/// A line for each state of the stock that makes a difference.
pub(super) fn averages(
    frame: Frame<'_>,
    stock: &Stock,
    mean_by: &dyn Fn(Forecast<'_>) -> MeanAmounts,
) -> Html {
    let language = frame.language();
    let catalog = frame.catalog;
    let [full, now, exhausted] = [Supply::Full, Supply::Left(stock), Supply::Exhausted]
        .map(|supply| mean_by(Forecast { catalog, supply }));
    let line = |name: &'static str, label: &'static str, mean: &MeanAmounts| {
        view! { <li data-average=name>{label}<b><bdi>{mean_text(frame, mean)}</bdi></b></li> }
            .into_html()
    };
    let first_label = if full == exhausted {
        language.pick("On average: ", "平均：")
    } else {
        language.pick("On average, with everything in stock: ", "库存充足时平均：")
    };
    let mut lines = vec![line("full", first_label, &full)];
    if now != full {
        let label = language.pick("With the stock as it is now: ", "按当前库存：");
        lines.push(line("now", label, &now));
    }
    if exhausted != now {
        let label = language.pick("Once the limited items have run out: ", "限量物品发完后：");
        lines.push(line("exhausted", label, &exhausted));
    }
    view! { <ul class="averages">{lines}</ul> }.into_html()
}

/// Like `4.5 points, 0.09 × Voucher`.
fn mean_text(frame: Frame<'_>, mean: &MeanAmounts) -> String {
    let language = frame.language();
    let goods = [
        (mean.points, "point", "积分"),
        (mean.freezes, "freeze", "张保护卡"),
        (mean.cards, "make-up card", "张补签卡"),
    ];
    let mut texts = Vec::new();
    for (amount, noun, unit) in goods.into_iter().filter(|(amount, ..)| *amount > 0.0) {
        let amount = decimal(amount);
        let plural = if amount == "1" { "" } else { "s" };
        texts.push(say!(language, "{amount} {noun}{plural}", "{amount} {unit}"));
    }
    for (id, amount) in mean.items.iter() {
        texts.push(format!(
            "{} × {}",
            decimal(*amount),
            frame.formatter().item(id)
        ));
    }
    if texts.is_empty() {
        return say!(language, "nothing", "没有奖励");
    }
    texts.join(language.pick(", ", "，"))
}
