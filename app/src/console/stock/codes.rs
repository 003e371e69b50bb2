//! One item's pool of codes. The page counts the codes in it, and never shows one.

use daybit_shared::{Item, ItemCounts, ItemId};
use leptos::prelude::*;

use super::codes_fault::{CodesInput, RefusedCodes};
use crate::console::figures::{Figure, figures};
use crate::console::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Frame, KEPT_FORM, Layout};

const FAULT_ID: &str = "codes-fault";

pub struct CodesPage<'a> {
    pub id: ItemId,
    pub counts: ItemCounts,
    /// What the box holds at first.
    pub pasted: &'a str,
    pub refused: Option<RefusedCodes>,
}

impl CodesPage<'_> {
    fn is_at_fault(&self, input: CodesInput) -> bool {
        self.refused
            .as_ref()
            .is_some_and(|refused| refused.input == Some(input))
    }
}

pub fn codes(frame: Frame<'_>, page: &CodesPage<'_>) -> String {
    let language = frame.language();
    let item = frame
        .catalog
        .items
        .get(&page.id)
        .cloned()
        .unwrap_or_default();
    let name = frame.formatter().item(&page.id);
    let title = say!(language, "Codes of {name}", "{name}的兑换码");
    let may_change = frame.may_post_to("/admin/codes/add");
    let has_form = may_change && (item.codes || !page.pasted.is_empty());
    let has_pool = page.counts.unused_codes > 0;
    let content = view! {
        {toolbar(frame)}
        <section class="card">
            <h1><bdi>{title.clone()}</bdi><small>{page.id.to_string()}</small></h1>
            {counts(language, &item, page.counts)}
            {note(language, &item, page.counts).map(|text| view! { <p class="mine">{text}</p> })}
        </section>
        {has_form.then(|| add_form(frame, page))}
        {(may_change && has_pool).then(|| remove_form(frame, page))}
    };
    let layout = if has_form {
        Layout::ConsoleForm
    } else {
        Layout::Console
    };
    frame.render(&title, layout, content.into_html())
}

fn counts(language: Language, item: &Item, counts: ItemCounts) -> Html {
    let figure = |name, label, count: i64| Figure {
        name,
        label,
        value: count.to_string(),
    };
    let mut shown = vec![
        figure("given", language.pick("Given", "已发放"), counts.given),
        figure(
            "unused",
            language.pick("Unused codes", "未发放的兑换码"),
            counts.unused_codes,
        ),
    ];
    shown.extend(
        item.left(counts)
            .map(|left| figure("left", language.pick("Left", "剩余"), left)),
    );
    figures(shown)
}

/// Says why not every unused code can be given.
fn note(language: Language, item: &Item, counts: ItemCounts) -> Option<&'static str> {
    if !item.codes {
        return Some(language.pick(
            "This item is given without a code. To change that, tick “Has codes” in the form for items and offers.",
            "此物品发放时不带兑换码。如需更改，请在物品与商城的表单中勾选“带兑换码”。",
        ));
    }
    (item.left(counts)? < counts.unused_codes).then(|| {
        language.pick(
            "The item's stock will run out before its codes do. Raise the stock to give them all.",
            "总库存会先于兑换码用完。如需全部发放，请提高总库存。",
        )
    })
}

fn add_form(frame: Frame<'_>, page: &CodesPage<'_>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Give one code a line, up to 100,000 at a time. They are given out in this order. A code that has been added before is left out.",
        "每行一个兑换码，每次最多 10 万个，按添加顺序发放。添加过的兑换码会被跳过。",
    );
    let refusal = page.refused.as_ref().map(|refused| {
        view! { <p class="problem refusal" id=FAULT_ID role="alert" tabindex="-1" autofocus>{refused.text(language)}</p> }.into_html()
    });
    let action = frame.url(&format!("/admin/codes/add?id={}", page.id));
    view! {
        <form id=KEPT_FORM class="card editor" method="post" enctype="multipart/form-data" action=action>
            <h2>{language.pick("Add codes", "添加兑换码")}</h2>
            <p class="hint">{hint}</p>
            {refusal}
            {paste_box(language, page)}
            {file_box(language, page)}
            <button class="button">{language.pick("Add these codes", "添加")}</button>
        </form>
    }
    .into_html()
}

fn paste_box(language: Language, page: &CodesPage<'_>) -> Html {
    let is_at_fault = page.is_at_fault(CodesInput::Pasted);
    // Leptos does not escape the children of a `textarea`, and a browser drops its first line break.
    let escaped = format!("\n{}", page.pasted).into_html();
    view! {
        <label class="field">
            {language.pick("Paste codes", "粘贴兑换码")}
            <textarea
                name="codes"
                rows="8"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-invalid=is_at_fault.then_some("true")
                aria-describedby=is_at_fault.then_some(FAULT_ID)
            >{escaped}</textarea>
        </label>
    }
    .into_html()
}

fn file_box(language: Language, page: &CodesPage<'_>) -> Html {
    let is_at_fault = page.is_at_fault(CodesInput::File);
    view! {
        <label class="field">
            {language.pick("Or choose a text or CSV file", "或选择文本或 CSV 文件")}
            <input
                type="file"
                name="file"
                aria-invalid=is_at_fault.then_some("true")
                aria-describedby=is_at_fault.then_some(FAULT_ID)
            />
        </label>
    }
    .into_html()
}

fn remove_form(frame: Frame<'_>, page: &CodesPage<'_>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Do this if the wrong codes were added, or if they are past their date. Users keep the codes that they have been given.",
        "适用于添加有误或已过期的兑换码。用户已获得的兑换码不受影响。",
    );
    let action = frame.url(&format!("/admin/codes/remove?id={}", page.id));
    view! {
        <form class="card editor" method="post" action=action>
            <h2>{language.pick("Empty the pool", "清空兑换码")}</h2>
            <p class="hint">{hint}</p>
            <label>
                <input type="checkbox" name="sure" required/>
                {language.pick("Remove every unused code, for good", "确认永久移除全部未发放的兑换码")}
            </label>
            <button class="button danger">{language.pick("Empty the pool", "清空")}</button>
        </form>
    }
    .into_html()
}
