//! The codes that a user has been given.

use daybit_shared::ItemCode;
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;

/// The rest are folded away, so that the shop stays in reach.
const SHOWN_AT_FIRST: usize = 3;

/// One page of a user's codes.
pub struct CodeList {
    /// Newest first.
    pub codes: Vec<ItemCode>,
    pub is_newest: bool,
    /// The cursor of the codes before these.
    pub older: Option<String>,
}

/// `None` if the user has none.
pub(super) fn codes(frame: Frame<'_>, list: &CodeList) -> Option<Html> {
    if list.codes.is_empty() {
        return None;
    }
    let language = frame.language();
    let (first, rest) = list.codes.split_at(list.codes.len().min(SHOWN_AT_FIRST));
    let older = list.older.as_ref().map(|before| {
        let url = frame.track_url(&format!("/wallet?before={before}"));
        view! { <a class="button quiet" href=format!("{url}#codes")>{language.pick("Older", "更早")}</a> }
    });
    let rest = (!rest.is_empty()).then(|| {
        view! {
            <details open=!list.is_newest>
                <summary>{language.pick("Earlier codes", "更早的兑换码")}</summary>
                {rows(frame, rest)}
                {older}
            </details>
        }
    });
    let section = view! {
        <section class="card narrow codes" id="codes">
            <h2>{language.pick("Your codes", "我的兑换码")}</h2>
            {rows(frame, first)}
            {rest}
            <p class="spoken" aria-live="polite"></p>
            <script type="module" src=frame.site.assets.codes.clone()></script>
        </section>
    };
    Some(section.into_html())
}

fn rows(frame: Frame<'_>, codes: &[ItemCode]) -> Html {
    let rows = codes.iter().map(|given| row(frame, given));
    view! { <ul class="rows">{rows.collect_view()}</ul> }.into_html()
}

/// `public/codes.js` shows the button.
fn row(frame: Frame<'_>, given: &ItemCode) -> Html {
    let language = frame.language();
    let formatter = frame.formatter();
    let item = formatter.item(&given.item);
    view! {
        <li data-code=given.item.to_string()>
            <i data-good="item" aria-hidden="true">{formatter.icon(&given.item).to_string()}</i>
            <span>
                <small><bdi>{item.to_string()}</bdi></small>
                <code translate="no">{given.code.expose().to_string()}</code>
            </span>
            <button
                class="button quiet"
                type="button"
                hidden
                aria-label=say!(language, "Copy the code for {item}", "复制{item}的兑换码")
                data-copied=language.pick("Copied", "已复制")
            >
                {language.pick("Copy", "复制")}
            </button>
        </li>
    }
    .into_html()
}
