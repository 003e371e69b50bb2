//! What importing a file would do, and the button that does it.

use daybit_shared::wire::{Rejected, UserId};
use daybit_shared::{Day, History, Month, Streak};
use leptos::prelude::*;

use super::ImportFilePage;
use crate::console::figures::{Figure, figures};
use crate::console::months::{legend, three_months};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;

pub struct ImportPreview {
    /// How the file was read, in the page's language.
    pub summary: Vec<String>,
    pub added: u64,
    pub existing: u64,
    pub rejected: u64,
    pub first_rejected: Vec<Rejected>,
    /// The days whose amounts were too small.
    pub fell_short: u64,
    pub users_without_zone: u64,
    pub users: Vec<PreviewedUser>,
}

/// A user as they would be after the import.
pub struct PreviewedUser {
    pub user: UserId,
    pub history: History,
    pub streak: Streak,
    pub today: Day,
    /// The last month that the file has a day in.
    pub last_month: Month,
}

pub(super) fn form(frame: Frame<'_>, page: &ImportFilePage, preview: &ImportPreview) -> Html {
    let language = frame.language();
    let calendars = (!preview.users.is_empty()).then(|| {
        let users = preview.users.iter().map(|user| calendar(frame, user));
        view! {
            <h2>{language.pick("Some users, as they would be", "部分用户导入后的样子")}</h2>
            {users.collect_view()}
            {legend(language)}
        }
    });
    let confirm =
        view! { <button class="button">{language.pick("Import these days", "确认导入")}</button> };
    view! {
        <h2>{language.pick("How the file was read", "文件的读取方式")}</h2>
        <p class="hint verbatim">{preview.summary.join("\n")}</p>
        <h2>{language.pick("What would happen", "导入的结果")}</h2>
        {totals(language, preview)}
        {remarks(language, preview)}
        {calendars}
        {page.form(frame, "confirm", confirm)}
    }
    .into_html()
}

fn totals(language: Language, preview: &ImportPreview) -> Html {
    let figure = |name, label, count: u64| Figure {
        name,
        label,
        value: count.to_string(),
    };
    let mut counts = vec![
        figure(
            "added",
            language.pick("Days added", "新增天数"),
            preview.added,
        ),
        figure(
            "existing",
            language.pick("There already", "已存在"),
            preview.existing,
        ),
        figure(
            "rejected",
            language.pick("Rejected", "被拒绝"),
            preview.rejected,
        ),
    ];
    if preview.fell_short > 0 {
        let label = language.pick("Short of the amount", "未达到数量");
        counts.push(figure("fell-short", label, preview.fell_short));
    }
    figures(counts)
}

fn remarks(language: Language, preview: &ImportPreview) -> Html {
    let rejection = |Rejected { user, day, code }: &Rejected| {
        say!(
            language,
            "Rejected: {day} of {user} ({code})",
            "被拒绝：{user} 的 {day}（{code}）"
        )
    };
    let mut lines = Vec::from_iter(preview.first_rejected.iter().map(rejection));
    if let count @ 1.. = preview.users_without_zone {
        lines.push(say!(
            language,
            "Users without a time zone: {count}. They follow the default zone until they get one.",
            "没有时区的用户：{count}。在获得时区之前，他们按默认时区计算。"
        ));
    }
    let text = (!lines.is_empty()).then(|| lines.join("\n"));
    text.map(|text| view! { <p class="hint verbatim">{text}</p> })
        .into_html()
}

fn calendar(frame: Frame<'_>, user: &PreviewedUser) -> Html {
    let Streak {
        current,
        longest,
        total,
        ..
    } = user.streak;
    let counts = say!(
        frame.language(),
        "Streak {current} · longest {longest} · days in all {total}",
        "当前连签 {current} · 最长 {longest} · 累计 {total} 天"
    );
    view! {
        <div data-user=user.user.to_string()>
            <p><b><bdi>{user.user.to_string()}</bdi></b>" "<span class="hint">{counts}</span></p>
            {three_months(frame, user.last_month, &user.history, user.today)}
        </div>
    }
    .into_html()
}
