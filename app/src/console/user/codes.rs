//! The codes that a user has been given.

use daybit_shared::ItemCode;
use daybit_shared::wire::UserCodes;
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;

/// The list is folded, so that an onlooker does not see the codes. `None` if there are none.
pub(super) fn held_codes(frame: Frame<'_>, held: &UserCodes) -> Option<Html> {
    if held.codes.is_empty() {
        return None;
    }
    let language = frame.language();
    let count = held.codes.len();
    let summary = if held.next.is_some() {
        say!(
            language,
            "Their newest {count} codes. Their export has them all.",
            "最近的 {count} 个兑换码，完整列表请导出用户数据"
        )
    } else {
        say!(
            language,
            "Their codes, newest first: {count}",
            "兑换码 {count} 个（最新的在前）"
        )
    };
    let row = |ItemCode { item, code }: &ItemCode| {
        view! {
            <li>
                <bdi>{frame.formatter().item(item).to_string()}</bdi>
                <code>{code.expose().to_owned()}</code>
            </li>
        }
    };
    let list = view! {
        <details class="held-codes">
            <summary>{summary}</summary>
            <ul class="rows">{held.codes.iter().map(row).collect_view()}</ul>
        </details>
    };
    Some(list.into_html())
}
