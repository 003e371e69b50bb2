use super::inputs::{Input, Kind, choice, goods_columns, table, title_inputs};
use super::{Editor, EditorPage, section};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::{FormData, Frame};

pub fn catalog_editor(frame: Frame<'_>, page: &EditorPage) -> String {
    let language = frame.language();
    let editor = Editor {
        frame,
        page,
        title: language.pick("Items and the shop", "物品与商城").into(),
        path: "/admin/rules/catalog".into(),
    };
    let inputs = vec![items(language, &page.form), offers(frame, &page.form)];
    editor.render(None, inputs.into_html())
}

fn items(language: Language, form: &FormData) -> Html {
    let mut columns = vec![Input::new("id", "ID", Kind::Text)];
    columns.extend(title_inputs(language));
    columns.push(Input::new(
        "icon",
        language.pick("Icon", "图标"),
        Kind::Text,
    ));
    let hint = language.pick(
        "An id is made of a-z, 0-9, - and _. An icon is an emoji. Users keep an item that is removed.",
        "ID 由 a-z、0-9、- 和 _ 组成，图标为一个表情符号。删除物品不影响用户已持有的数量。",
    );
    section(
        language.pick("Items", "物品"),
        hint,
        table(language, form, "item", columns),
    )
}

fn offers(frame: Frame<'_>, form: &FormData) -> Html {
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
    let hint = language.pick(
        "Give an item by its id. A further row with an offer's id adds to what it gives.",
        "物品请填写其 ID。再填一行相同的商品 ID，可为该商品增加内容。",
    );
    section(
        language.pick("Offers", "商品"),
        hint,
        table(language, form, "offer", columns),
    )
}
