//! The state of the stores, the backups, the archive and the notices.

use daybit_shared::wire::{ClockLeap, Operations};
use leptos::prelude::*;

use super::figures::{Figure, figures};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

pub(super) fn background_work(language: Language, operations: &Operations) -> Html {
    let leap = operations.clock_leap.as_ref();
    view! {
        {leap.map(|leap| clock_warning(language, leap))}
        {going_back_warning(language, operations)}
        {backup_warning(language, operations)}
        {catch_up_progress(language, operations)}
        {counts(language, operations)}
        <p class="hint" data-backup="">{last_backup(language, operations)}</p>
        <p class="hint">{last_archive_pass(language, operations)}</p>
    }
    .into_html()
}

fn clock_warning(language: Language, leap: &ClockLeap) -> Html {
    let ClockLeap { expected, now, .. } = leap;
    let minutes = leap.believed_in_seconds.div_ceil(60);
    let text = say!(
        language,
        "This server's clock has leapt from {expected} to {now}. Nothing is archived or deleted \
         until it is put right, or has held for another {minutes} min.",
        "本服务器的时钟从 {expected} 跳到了 {now}。\
         在时钟得到校正或再保持 {minutes} 分钟之前，不会归档或删除任何数据。"
    );
    view! { <p class="problem" role="alert">{text}</p> }.into_html()
}

fn going_back_warning(language: Language, operations: &Operations) -> Option<Html> {
    let at = operations.database_went_back_at?;
    let text = say!(
        language,
        "At {at} the database turned out to be an earlier copy. Check-ins, balances and rules, \
         prices among them, are as that copy has them. What was written after it is gone.",
        "{at} 发现数据库回到了较早的副本。签到、余额和规则（包括价格）均以该副本为准，\
         此后写入的内容已不存在。"
    );
    Some(view! { <p class="problem" role="alert">{text}</p> }.into_html())
}

pub(super) fn catch_up_progress(language: Language, operations: &Operations) -> Option<Html> {
    let users = operations.users;
    let done = operations.catch_up.as_ref()?.users_done.min(users);
    let label = language.pick(
        "Leaderboards and the ledger are catching up. Users' own pages are right already.",
        "排行榜和流水正在更新。用户自己的页面已是最新。",
    );
    let progress = view! {
        <label class="meter" data-catch-up="">
            <span>{label}</span>
            <b>{say!(language, "{done} of {users} users", "{done} / {users} 位用户")}</b>
            <progress max=users.max(1) value=done></progress>
        </label>
    };
    Some(progress.into_html())
}

fn counts(language: Language, operations: &Operations) -> Html {
    let notices = operations.notices.as_ref();
    let lag = notices.map_or(0, |notices| notices.lag_seconds);
    figures(vec![
        Figure {
            name: "users",
            label: language.pick("Stored users", "用户总数"),
            value: operations.users.to_string(),
        },
        Figure {
            name: "redis",
            label: "Redis",
            value: match operations.redis_shards_behind {
                0 => say!(language, "In step", "已同步"),
                _ => say!(language, "Behind", "未同步"),
            },
        },
        Figure {
            name: "notices",
            label: language.pick("Notices due", "待发通知"),
            value: notices.map_or(0, |notices| notices.due).to_string(),
        },
        Figure {
            name: "notice-lag",
            label: language.pick("Notices' lag", "通知延迟"),
            value: say!(language, "{lag} s", "{lag} 秒"),
        },
    ])
}

fn last_archive_pass(language: Language, operations: &Operations) -> String {
    let when = match operations.last_archive {
        Some(at) => at.to_string(),
        None => say!(language, "none since it started", "启动后尚未运行"),
    };
    say!(
        language,
        "This server's last archive pass: {when}",
        "本服务器上次归档：{when}"
    )
}

fn backup_warning(language: Language, operations: &Operations) -> Option<Html> {
    let backups = operations.backups.as_ref()?;
    if !backups.is_old && backups.error.is_none() {
        return None;
    }
    let text = language.pick(
        "There is no backup from the last day.",
        "最近一天内没有备份。",
    );
    let warning = view! {
        <p class="problem" role="alert">
            <span>{text}<small lang="en">{backups.error.clone()}</small></span>
        </p>
    };
    Some(warning.into_html())
}

fn last_backup(language: Language, operations: &Operations) -> String {
    match operations.backups.as_ref().map(|backups| backups.last) {
        Some(Some(at)) => say!(language, "Last backup: {at}", "上次备份：{at}"),
        Some(None) => say!(language, "Last backup: none yet", "上次备份：尚无"),
        None => say!(
            language,
            "This server takes no backups, so back up its database yourself.",
            "本服务器不会自动备份，请自行备份数据库。"
        ),
    }
}
