//! The forms with which an operator corrects, adjusts, exports and erases a user.

use daybit_shared::{Day, Status};
use leptos::prelude::*;

use super::UserPage;
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::parts::{Choice, select};
use crate::pages::{Field, Filled, Frame};

pub(super) fn tools(frame: Frame<'_>, page: &UserPage) -> Html {
    view! {
        <section class="card">
            {correction(frame, page)}
            {adjustment(frame, page)}
            {export_and_erasure(frame, page)}
        </section>
    }
    .into_html()
}

fn tool_url(frame: Frame<'_>, page: &UserPage, tool: &str) -> String {
    frame.url(&format!("/admin/user/{tool}{}", page.query))
}

fn correction(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    let action = tool_url(frame, page, "correct");
    view! {
        <h2 id="correct">{language.pick("Correct a day", "更正某一天")}</h2>
        <form class="fields" method="post" action=action aria-labelledby="correct">
            {day_field(language, page.state.today)}
            {status_field(language)}
            {reason_field(language)}
            <button class="button">{language.pick("Correct", "更正")}</button>
        </form>
    }
    .into_html()
}

fn adjustment(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    let action = tool_url(frame, page, "adjust");
    view! {
        <h2 id="adjust">{language.pick("Adjust balances", "调整余额")}</h2>
        <form class="fields thirds" method="post" action=action aria-labelledby="adjust">
            <input type="hidden" name="key" value=page.idempotency_key.clone()/>
            {amount_field("points", language.pick("Points", "积分"))}
            {amount_field("freezes", language.pick("Freezes", "保护卡"))}
            {amount_field("cards", language.pick("Cards", "补签卡"))}
            {reason_field(language)}
            <button class="button wide">{language.pick("Adjust", "调整")}</button>
        </form>
    }
    .into_html()
}

fn export_and_erasure(frame: Frame<'_>, page: &UserPage) -> Html {
    let language = frame.language();
    view! {
        <h2>{language.pick("Their data", "用户数据")}</h2>
        <form class="fields" method="post" action=tool_url(frame, page, "erase")>
            <label class="wide">
                <input type="checkbox" name="sure" required/>
                {language.pick("Erasing cannot be undone", "删除后无法恢复")}
            </label>
            <a class="button quiet" href=tool_url(frame, page, "export") download="user.json">
                {language.pick("Export", "导出")}
            </a>
            <button class="button danger">{language.pick("Erase", "删除")}</button>
        </form>
    }
    .into_html()
}

fn day_field(language: Language, today: Day) -> Html {
    view! {
        <label class="field">
            {language.pick("Day", "日期")}
            <input type="date" name="day" required max=today.to_string()/>
        </label>
    }
    .into_html()
}

fn status_field(language: Language) -> Html {
    let choice = |status: Status| Choice {
        value: status.name().into(),
        text: language.status(status).into(),
    };
    let choices = [Status::Checked, Status::Frozen, Status::Missed].map(choice);
    let filled = Filled::new(Field::Status, Status::Checked.name(), None);
    select(language, &filled, choices.into())
}

fn amount_field(name: &'static str, label: &'static str) -> Html {
    view! {
        <label class="field">
            {label}
            <input type="number" name=name value="0" required/>
        </label>
    }
    .into_html()
}

fn reason_field(language: Language) -> Html {
    view! {
        <label class="field wide">
            {language.pick("Reason, which the user can see", "原因（用户可见）")}
            <input name="reason" required maxlength="500"/>
        </label>
    }
    .into_html()
}
