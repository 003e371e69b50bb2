//! The editor of the items, the shop's offers and the expiry of points.

use daybit_shared::{Catalog, Day, Item, ItemId, Offer, OfferId, Stock};
use leptos::prelude::*;

use super::averages::averages;
use super::expiry;
use super::names::{both_titles, draws_text, with_distinct_titles};
use super::page::{Editor, EditorPage, Parts, draw_column, goods_columns, section, title_inputs};
use crate::console::changes::Setting;
use crate::console::inputs::{Filled, Input, Kind, Table, choice};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

pub fn catalog_editor(frame: Frame<'_>, page: &EditorPage<Catalog>, today: Day) -> String {
    let catalog = &with_distinct_titles(frame.catalog);
    let frame = Frame { catalog, ..frame };
    let language = frame.language();
    let editor = Editor {
        frame,
        page,
        title: language.pick("Items and the shop", "物品与商城").into(),
        path: "/admin/rules/catalog",
        query: String::new(),
        is_new: false,
    };
    let filled = editor.filled();
    let shown = page.shown();
    let parts = Parts {
        warnings: shown.and_then(|shown| expiry::warning(language, &page.saved, shown, today)),
        outcome: shown.and_then(|shown| paybacks(frame, shown, &page.stock)),
        inputs: vec![items(filled), offers(frame, filled), expiry::inputs(filled)].into_html(),
    };
    editor.render(parts, &|catalog, _| describe(frame, catalog))
}

fn items(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let input =
        |name, english, chinese, kind| Input::new(name, language.pick(english, chinese), kind);
    let mut columns = vec![Input::new("id", "ID", Kind::Text)];
    columns.extend(title_inputs(language));
    columns.extend([
        input("icon", "Icon", "图标", Kind::Text),
        input("stock", "Stock", "总库存", Kind::Number),
        input("codes", "Has codes", "带兑换码", Kind::Checkbox),
        input("warn_at", "Warn at", "预警数量", Kind::Number),
    ]);
    let table = Table {
        name: "item",
        row_label: Some(language.pick("Item", "物品")),
        add_label: language.pick("Add an item", "添加物品"),
        columns,
        footer: None,
    };
    let hint = language.pick(
        "An id is made of a-z, 0-9, - and _. An icon is an emoji. Users keep an item that is removed. \
         The stock is the most that is ever given, including what has been given so far, and blank is no limit. \
         You are warned when a tenth is left, unless you give a number to warn at.",
        "ID 由 a-z、0-9、- 和 _ 组成，图标为一个表情符号。删除物品不影响用户已持有的数量。\
         总库存是累计发放的上限，包含已发放的数量，留空则不限量。未填预警数量时，剩余十分之一即预警。",
    );
    section(
        language.pick("Items", "物品"),
        hint,
        vec![filled.table(table)],
    )
}

fn offers(frame: Frame<'_>, filled: Filled<'_>) -> Html {
    let language = frame.language();
    let input =
        |name, english, chinese, kind| Input::new(name, language.pick(english, chinese), kind);
    let tracks = frame.tracks.iter();
    let tracks = tracks.map(|rules| choice(&rules.track, &language.track(rules)));
    let mut columns = vec![Input::new("id", "ID", Kind::Text)];
    columns.extend(title_inputs(language));
    columns.extend([
        input("price", "Price", "价格", Kind::Number),
        input("per_month", "Limit a month", "每月限购", Kind::Number),
        input("per_user", "Limit in all", "累计限购", Kind::Number),
        input("starts", "First day", "开始日期", Kind::Date),
        input("ends", "Last day", "结束日期", Kind::Date),
    ]);
    // An item may be new in this same form, so it goes by its id.
    columns.extend(goods_columns(language, Kind::Text));
    columns.extend([
        draw_column(frame),
        input(
            "track",
            "Freezes for",
            "保护卡用于",
            Kind::Select(tracks.collect()),
        ),
    ]);
    let table = Table {
        name: "offer",
        row_label: Some(language.pick("Offer", "商品")),
        add_label: language.pick("Add an offer", "添加商品"),
        columns,
        footer: None,
    };
    let hint = language.pick(
        "Give an item by its id. A further row with an offer's id adds to what it gives. The limits are for each user.",
        "物品请填写其 ID。再填一行相同的商品 ID，可为该商品增加内容。限购次数按每位用户计算。",
    );
    section(
        language.pick("Offers", "商品"),
        hint,
        vec![filled.table(table)],
    )
}

/// What a purchase gives back, for each offer that has a draw.
fn paybacks(frame: Frame<'_>, shown: &Catalog, stock: &Stock) -> Option<Html> {
    let catalog = &with_distinct_titles(shown);
    let frame = Frame { catalog, ..frame };
    let language = frame.language();
    let payback = |(id, offer): (&OfferId, &Offer)| {
        let price = language.points(offer.price);
        let heading = say!(
            language,
            "The offer “{id}”, for {price}",
            "商品“{id}”，售价 {price}"
        );
        view! {
            <div class="mine" data-payback=id.to_string()>
                <h3>{heading}</h3>
                {averages(frame, stock, &|forecast| forecast.of_prize(&offer.gives))}
            </div>
        }
        .into_html()
    };
    let offers = catalog
        .shop
        .iter()
        .filter(|(_, offer)| offer.gives.draw.is_some());
    let paybacks = Vec::from_iter(offers.map(payback));
    let heading = language.pick("What a purchase of a draw gives back", "每次兑换抽奖的所得");
    (!paybacks.is_empty()).then(|| view! { <h2>{heading}</h2>{paybacks} }.into_html())
}

/// One setting for each item and each offer, and one for expiry.
fn describe(frame: Frame<'_>, catalog: &Catalog) -> Vec<Setting> {
    let language = frame.language();
    let items = catalog
        .items
        .iter()
        .map(|(id, item)| describe_item(language, id, item));
    let offers = catalog
        .shop
        .iter()
        .map(|(id, offer)| describe_offer(frame, id, offer));
    items
        .chain(offers)
        .chain([expiry::describe(language, catalog)])
        .collect()
}

fn describe_item(language: Language, id: &ItemId, item: &Item) -> Setting {
    let mut name = Vec::from_iter(item.icon.clone());
    name.push(item.title.as_ref().map_or(id.to_string(), both_titles));
    let parts = [
        Some(name.join(" ")),
        item.stock
            .map(|stock| say!(language, "stock {stock}", "总库存 {stock}")),
        item.codes.then(|| say!(language, "has codes", "带兑换码")),
        item.warn_at
            .map(|left| say!(language, "warns at {left}", "剩 {left} 个时预警")),
    ];
    Setting {
        label: say!(language, "The item “{id}”", "物品“{id}”"),
        value: joined(parts),
    }
}

/// It names its items by their titles as they are saved, so that only real changes show.
fn describe_offer(frame: Frame<'_>, id: &OfferId, offer: &Offer) -> Setting {
    let language = frame.language();
    let mut goods = vec![frame.formatter().unsigned(&offer.gives.least(), 0)];
    goods.extend(
        offer
            .gives
            .draw
            .as_ref()
            .map(|draw| draws_text(frame, draw, 1)),
    );
    goods.retain(|text| !text.is_empty());
    let goods = goods.join(language.pick(", ", "，"));
    let price = language.points(offer.price);
    let parts = [
        offer.title.as_ref().map(both_titles),
        Some(say!(language, "{goods} for {price}", "{price}兑换 {goods}")),
        offer
            .per_month
            .map(|times| say!(language, "{times} a month", "每月限购 {times} 次")),
        offer
            .per_user
            .map(|times| say!(language, "{times} in all", "累计限购 {times} 次")),
        offer
            .starts
            .map(|day| say!(language, "from {day}", "自 {day}")),
        offer.ends.map(|day| say!(language, "to {day}", "至 {day}")),
        (!offer.track.is_default()).then(|| frame.track_title(offer.track)),
    ];
    Setting {
        label: say!(language, "The offer “{id}”", "商品“{id}”"),
        value: joined(parts),
    }
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
