//! The first page's warnings about the stock.

use daybit_shared::Stock;
use leptos::prelude::*;

use super::level::Level;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;

const MOST_NAMED: usize = 5;

/// One alert for the items that have run out, and one for those that are low.
pub(in crate::console) fn stock_alerts(frame: Frame<'_>, stock: &Stock) -> Html {
    let alerts = [Level::RunOut, Level::Low].map(|level| alert(frame, stock, level));
    Vec::from(alerts).into_html()
}

fn alert(frame: Frame<'_>, stock: &Stock, level: Level) -> Option<Html> {
    let language = frame.language();
    let mut names = Vec::new();
    for (id, item) in frame.catalog.items.iter() {
        let counts = stock.counts(id);
        if Level::of(item, counts) == level {
            let name = frame.formatter().item(id);
            names.push(match item.left(counts) {
                Some(left @ 1..) => say!(language, "{name} ({left} left)", "{name}（剩 {left}）"),
                _ => name.into(),
            });
        }
    }
    if names.is_empty() {
        return None;
    }
    if names.len() > MOST_NAMED {
        let more = names.split_off(MOST_NAMED).len();
        names.push(say!(language, "and {more} more", "另有 {more} 种"));
    }
    let label = level.label(language);
    let names = names.join(language.pick(", ", "、"));
    let alert = view! {
        <p class="problem" role="alert" data-stock-alert=level.name()>
            <span>{say!(language, "{label}: {names}.", "{label}：{names}。")}</span>
            <a class="button quiet" href=frame.url("/admin/stock")>
                {language.pick("See the stock", "查看库存")}
            </a>
        </p>
    };
    Some(alert.into_html())
}
