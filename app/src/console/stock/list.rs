//! Each limited item, with what has been given and what is left.

use daybit_shared::{Item, ItemCounts, ItemId, Stock};
use leptos::prelude::*;

use super::level::Level;
use crate::console::editor::catalog_link;
use crate::console::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Frame, Layout};

pub fn stock(frame: Frame<'_>, stock: &Stock) -> String {
    let language = frame.language();
    let title = language.pick("Stock", "库存");
    let mut items = Vec::from_iter(frame.catalog.items.iter());
    // An item that no longer takes codes may still have a pool to empty.
    items.retain(|(id, item)| item.is_limited() || stock.counts(id).unused_codes > 0);
    items.sort_by_key(|(id, item)| Level::of(item, stock.counts(id)));
    let hint = if items.is_empty() {
        language.pick(
            "No item has a stock or codes.",
            "没有限量或带兑换码的物品。",
        )
    } else {
        language.pick(
            "To have more of an item, raise its stock or add codes. What you give by an adjustment counts too.",
            "如需补货，请提高总库存或添加兑换码。通过余额调整发放的数量也计算在内。",
        )
    };
    let rows = items
        .iter()
        .map(|(id, item)| row(frame, id, item, stock.counts(id)));
    let content = view! {
        {toolbar(frame)}
        <section class="card">
            <h1>{title}</h1>
            <p class="hint">{hint}</p>
            <ul class="rows stock">{rows.collect_view()}</ul>
            {catalog_link(frame)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn row(frame: Frame<'_>, id: &ItemId, item: &Item, counts: ItemCounts) -> Html {
    let language = frame.language();
    let name = frame.formatter().item(id);
    let level = Level::of(item, counts);
    let left = item
        .left(counts)
        .map(|left| say!(language, "{left} left", "剩 {left}"));
    let codes_link = (item.codes || counts.unused_codes > 0).then(|| {
        let label = say!(language, "Codes of {name}", "{name}的兑换码");
        view! {
            <a class="button quiet" href=frame.url(&format!("/admin/codes?id={id}")) aria-label=label>
                {language.pick("Codes", "兑换码")}
            </a>
        }
        .into_html()
    });
    view! {
        <li data-item=id.to_string() data-stock=level.name()>
            <span>
                <bdi>{format!("{} {name}", frame.formatter().icon(id))}</bdi>
                <small>{notes(language, id, item, counts)}</small>
                {codes_link}
            </span>
            <b>{level.label(language)}<small>{left}</small></b>
        </li>
    }
    .into_html()
}

fn notes(language: Language, id: &ItemId, item: &Item, counts: ItemCounts) -> String {
    let ItemCounts {
        given,
        unused_codes,
        ..
    } = counts;
    let mut notes = vec![
        id.to_string(),
        say!(language, "given: {given}", "已发放 {given}"),
    ];
    notes.extend(
        item.stock
            .map(|stock| say!(language, "stock: {stock}", "总库存 {stock}")),
    );
    if item.codes || unused_codes > 0 {
        notes.push(say!(
            language,
            "unused codes: {unused_codes}",
            "未发放的兑换码 {unused_codes}"
        ));
    }
    notes.join(" · ")
}
