use daybit_shared::{Items, Prize};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::prize_formatter::PrizeFormatter;

/// `None` if there are none.
pub(crate) fn held_items(formatter: PrizeFormatter<'_>, items: &Items) -> Option<Html> {
    let entries = items.iter().map(|(id, count)| {
        view! {
            <li data-item=id.to_string()>
                <i aria-hidden="true">{formatter.icon(id).to_string()}</i>
                <bdi>{formatter.item(id).to_string()}</bdi>
                <b>{format!("× {count}")}</b>
            </li>
        }
    });
    (!items.is_empty())
        .then(|| view! { <ul class="items">{entries.collect_view()}</ul> }.into_html())
}

pub(crate) fn prize_icon(formatter: PrizeFormatter<'_>, prize: &Prize) -> Html {
    let (good, icon) = if prize.is_nothing() {
        ("nothing", String::new())
    } else {
        formatter.icon_of(prize)
    };
    view! { <i data-good=good aria-hidden="true">{icon}</i> }.into_html()
}
