//! What users can do with their own data: export it, carry it over and delete it.

use leptos::prelude::*;

use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

pub(super) fn export(frame: Frame<'_>) -> Html {
    let language = frame.language();
    view! {
        <h2>{language.pick("Your data", "你的数据")}</h2>
        <a class="button quiet" href=frame.action("/settings/export")>
            {language.pick("Export my data", "导出数据")}
        </a>
    }
    .into_html()
}

pub(super) fn guest_tools(frame: Frame<'_>, link: Option<String>) -> Html {
    view! {
        {another_device(frame, link)}
        {erasure(frame)}
    }
    .into_html()
}

fn another_device(frame: Frame<'_>, link: Option<String>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "Your streak is tied to this browser. A private link carries it over.",
        "你的记录与此浏览器绑定，可用私密链接带到其他设备。",
    );
    view! {
        <h2>{language.pick("Another device", "换一台设备")}</h2>
        <form class="fields" method="post" action=frame.action("/settings/link")>
            <p class="hint wide">{hint}</p>
            {link.map(|link| private_link(language, link))}
            <button class="button quiet">
                {language.pick("Make a private link", "生成私密链接")}
            </button>
        </form>
    }
    .into_html()
}

fn private_link(language: Language, link: String) -> Html {
    let warning = language.pick(
        "Open this on your other device within a day. \
         Whoever has it becomes you.",
        "请在一天内用另一台设备打开。\
         持有此链接即可使用你的身份。",
    );
    view! {
        <label class="field wide">
            {warning}
            <input readonly autofocus data-private-link="" value=link/>
        </label>
    }
    .into_html()
}

fn erasure(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let groups = frame.has_groups.then(|| {
        let text = language.pick(
            "This also takes you out of your groups. One that you own passes to another member.",
            "你也会退出所有小组。你担任组长的小组将转交给其他成员。",
        );
        view! { <p class="hint wide">{text}</p> }
    });
    view! {
        <h2>{language.pick("Leaving", "删除数据")}</h2>
        <form class="fields" method="post" action=frame.action("/settings/erase")>
            {groups}
            <label class="wide">
                <input type="checkbox" name="sure" required/>
                {language.pick("I understand that this cannot be undone", "我知道此操作无法撤销")}
            </label>
            <button class="button danger">{language.pick("Delete my data", "删除我的数据")}</button>
        </form>
    }
    .into_html()
}
