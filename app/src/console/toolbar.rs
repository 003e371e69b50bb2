//! The toolbar above every page of the console, once the operator has signed in.

use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

pub(super) fn toolbar(frame: Frame<'_>) -> Html {
    toolbar_after_search(frame, "")
}

/// `typed` is what the search field holds at first.
pub(super) fn toolbar_after_search(frame: Frame<'_>, typed: &str) -> Html {
    let language = frame.language();
    let pages = [
        ("/admin/invite", language.pick("Invite", "邀请")),
        ("/admin/groups", language.pick("Groups", "小组")),
        ("/admin/rules", language.pick("Rules", "规则")),
        ("/admin/stock", language.pick("Stock", "库存")),
        ("/admin/days-off", language.pick("Days off", "免签")),
        ("/admin/points", language.pick("Points", "积分统计")),
        ("/admin/board", language.pick("Boards", "榜单")),
        ("/admin/import", language.pick("Import", "导入")),
        ("/admin/webhooks", "Webhooks"),
    ];
    let allowed = pages.into_iter().filter(|(path, _)| frame.may_open(path));
    let link = |(path, label)| view! { <a class="button quiet" href=frame.url(path)>{label}</a> };
    view! {
        <div class="toolbar">
            {frame.may_open("/admin/user").then(|| search_form(frame, typed))}
            <div class="paging">
                {allowed.map(link).collect_view()}
                {sign_out_form(frame)}
            </div>
        </div>
    }
    .into_html()
}

fn search_form(frame: Frame<'_>, typed: &str) -> Html {
    let language = frame.language();
    let label = language.pick("User id or name", "用户 ID 或昵称");
    let search = frame.may_open("/admin/search").then(|| {
        let text = language.pick("Search", "搜索");
        view! { <button class="button quiet" formaction=frame.url("/admin/search")>{text}</button> }
    });
    view! {
        <form role="search" action=frame.url("/admin/user")>
            <input name="id" required aria-label=label placeholder=label value=typed.to_string()/>
            <button class="button">{language.pick("Look up", "查询")}</button>
            {search}
        </form>
    }
    .into_html()
}

fn sign_out_form(frame: Frame<'_>) -> Html {
    view! {
        <form method="post" action=frame.url("/admin/sign-out")>
            <button class="button quiet">{frame.language().pick("Sign out", "退出")}</button>
        </form>
    }
    .into_html()
}
