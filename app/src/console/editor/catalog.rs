//! The editor of the items and the shop's offers.

use daybit_shared::{Catalog, Title};

use super::changes::Setting;
use super::page::{Editor, EditorPage, Parts, goods_columns, section, title_inputs};
use crate::console::inputs::{Filled, Input, Kind, Table, choice};
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;

pub fn catalog_editor(frame: Frame<'_>, page: &EditorPage<Catalog>) -> String {
    let editor = Editor {
        frame,
        page,
        title: frame
            .language()
            .pick("Items and the shop", "物品与商城")
            .into(),
        path: "/admin/rules/catalog",
        query: String::new(),
        is_new: false,
    };
    let parts = Parts {
        warnings: None,
        outcome: None,
        inputs: vec![items(editor.filled()), offers(frame, editor.filled())].into_html(),
    };
    editor.render(parts, &|catalog, _| describe(frame, catalog))
}

fn items(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let mut columns = vec![Input::new("id", "ID", Kind::Text)];
    columns.extend(title_inputs(language));
    columns.push(Input::new(
        "icon",
        language.pick("Icon", "图标"),
        Kind::Text,
    ));
    let table = Table {
        name: "item",
        row_label: Some(language.pick("Item", "物品")),
        add_label: language.pick("Add an item", "添加物品"),
        columns,
        footer: None,
    };
    let hint = language.pick(
        "An id is made of a-z, 0-9, - and _. An icon is an emoji. Users keep an item that is removed.",
        "ID 由 a-z、0-9、- 和 _ 组成，图标为一个表情符号。删除物品不影响用户已持有的数量。",
    );
    section(
        language.pick("Items", "物品"),
        hint,
        vec![filled.table(table)],
    )
}

fn offers(frame: Frame<'_>, filled: Filled<'_>) -> Html {
    let language = frame.language();
    let tracks = frame.tracks.iter();
    let tracks = tracks.map(|rules| choice(&rules.track, &language.track(rules)));
    let mut columns = vec![Input::new("id", "ID", Kind::Text)];
    columns.extend(title_inputs(language));
    columns.push(Input::new(
        "price",
        language.pick("Price", "价格"),
        Kind::Number,
    ));
    // An item may be new in this same form, so it goes by its id.
    columns.extend(goods_columns(language, Kind::Text));
    columns.extend([
        Input::new(
            "per_month",
            language.pick("A month", "每月限购"),
            Kind::Number,
        ),
        Input::new(
            "track",
            language.pick("Freezes for", "保护卡用于"),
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
        "Give an item by its id. A further row with an offer's id adds to what it gives.",
        "物品请填写其 ID。再填一行相同的商品 ID，可为该商品增加内容。",
    );
    section(
        language.pick("Offers", "商品"),
        hint,
        vec![filled.table(table)],
    )
}

/// One setting for each item and each offer.
fn describe(frame: Frame<'_>, catalog: &Catalog) -> Vec<Setting> {
    let language = frame.language();
    // An offer names its items by their titles as they are saved, so that only real changes show.
    let formatter = frame.formatter();
    let mut settings = Vec::new();
    for (id, item) in catalog.items.iter() {
        let mut parts = Vec::from_iter(item.icon.clone());
        parts.push(item.title.as_ref().map_or(id.to_string(), both_titles));
        settings.push(Setting {
            label: say!(language, "The item “{id}”", "物品“{id}”"),
            value: parts.join(" "),
        });
    }
    for (id, offer) in catalog.shop.iter() {
        let goods = formatter.unsigned(&offer.gives.least(), 0);
        let price = language.points(offer.price);
        let mut parts = Vec::from_iter(offer.title.as_ref().map(both_titles));
        parts.push(say!(language, "{goods} for {price}", "{price}兑换 {goods}"));
        parts.extend(
            offer
                .per_month
                .map(|times| say!(language, "{times} a month", "每月限购 {times} 次")),
        );
        if !offer.track.is_default() {
            parts.push(frame.track_title(offer.track));
        }
        settings.push(Setting {
            label: say!(language, "The offer “{id}”", "商品“{id}”"),
            value: parts.join(" · "),
        });
    }
    settings
}

fn both_titles(Title { en, zh }: &Title) -> String {
    if en == zh {
        en.clone()
    } else {
        format!("{en} / {zh}")
    }
}
