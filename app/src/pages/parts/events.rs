//! A user's events, as a list.

use daybit_shared::wire::Event;
use daybit_shared::{Day, EventType, RewardPart, RewardRule, StreakUnit};
use leptos::prelude::*;

use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;
use crate::prize_formatter::PrizeFormatter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    User,
    /// Also sees the exact time, the source and the key that acted.
    Operator,
}

/// One page of a user's events.
pub struct EventList {
    /// Newest first.
    pub events: Vec<DatedEvent>,
    /// The cursor of the events after these.
    pub newer: Option<i64>,
    /// The cursor of the events before these.
    pub older: Option<i64>,
}

pub struct DatedEvent {
    pub event: Event,
    /// By the user's clock.
    pub written_on: Day,
}

/// `link` leads to this page, and ends in `?` or `&`.
pub(crate) fn event_list(
    frame: Frame<'_>,
    list: &EventList,
    audience: Audience,
    link: &str,
) -> Html {
    let language = frame.language();
    let rows = list.events.iter().map(|dated| row(frame, dated, audience));
    let rows = if list.events.is_empty() {
        let text = language.pick("Nothing here yet.", "暂无记录。");
        view! { <p class="hint">{text}</p> }.into_html()
    } else {
        view! { <ol class="rows">{rows.collect_view()}</ol> }.into_html()
    };
    view! {
        {rows}
        {paging(language, list, link)}
    }
    .into_html()
}

fn paging(language: Language, list: &EventList, link: &str) -> Option<Html> {
    let button = |href: String, text: &'static str| {
        view! { <a class="button quiet" href=href>{text}</a> }
    };
    let mut buttons = Vec::new();
    if let Some(after) = list.newer {
        buttons.push(button(
            format!("{link}after={after}"),
            language.pick("Newer", "较新"),
        ));
    }
    if let Some(before) = list.older {
        buttons.push(button(
            format!("{link}before={before}"),
            language.pick("Older", "更早"),
        ));
    }
    (!buttons.is_empty()).then(|| view! { <p class="paging">{buttons}</p> }.into_html())
}

fn row(frame: Frame<'_>, dated: &DatedEvent, audience: Audience) -> Html {
    let formatter = frame.formatter();
    let language = formatter.language;
    let event = &dated.event;
    let unit = frame.streak_unit(event.track.unwrap_or_default());
    let parts = parts(formatter, event, unit);
    let mut net = formatter.change(&event.amounts());
    if net.is_empty() && !parts.is_empty() {
        net = language.points(0);
    }
    let part = |text: String| view! { <small data-part="">{text}</small> };
    view! {
        <li data-event=event.kind.name()>
            <span>
                {headline(language, event, unit)}
                <small>{notes(frame, dated, audience)}</small>
                {parts.into_iter().map(part).collect_view()}
            </span>
            <b data-spent={event.points < 0}>{net}</b>
        </li>
    }
    .into_html()
}

fn headline(language: Language, event: &Event, unit: StreakUnit) -> String {
    let status = event.status.map_or("", |status| language.status(status));
    if let Some(length) = event.milestones.last() {
        let milestone = language.milestone(*length, unit);
        return say!(
            language,
            "{status}: {milestone}",
            "{status}：达成{milestone}"
        );
    }
    match event.kind {
        EventType::Checked | EventType::MadeUp | EventType::Frozen => status.into(),
        EventType::Excused => language.pick("Day off", "全员免签").into(),
        EventType::Corrected => say!(language, "Corrected to: {status}", "更正为：{status}"),
        EventType::Imported => {
            let days = language.days(event.days.len() as i64);
            match event.status {
                Some(_) => say!(
                    language,
                    "Imported {days}: {status}",
                    "导入 {days}：{status}"
                ),
                None => say!(language, "Imported {days}", "导入 {days}"),
            }
        }
        EventType::ReminderDue => language.pick("Reminded", "签到提醒").into(),
        EventType::StreakLost => language.pick("Streak lost", "连签中断").into(),
        EventType::Adjusted => language.pick("Balance adjusted", "余额调整").into(),
        EventType::Bought => language.pick("Bought in the shop", "积分兑换").into(),
        EventType::ActivityAdded => {
            let amount = event.amount.unwrap_or_default();
            say!(
                language,
                "{amount} towards the day's goal",
                "当日进度 +{amount}"
            )
        }
        EventType::PauseSet => language.pick("Pause set", "设置暂停").into(),
        EventType::PauseEnded => language.pick("Pause ended early", "提前结束暂停").into(),
        EventType::SettingsChanged => language.pick("Settings changed", "修改设置").into(),
        EventType::Erased => language.pick("Data erased", "数据已删除").into(),
    }
}

fn notes(frame: Frame<'_>, dated: &DatedEvent, audience: Audience) -> String {
    let language = frame.language();
    let DatedEvent { event, written_on } = dated;
    let mut notes = vec![event.day.unwrap_or(*written_on).to_string()];
    let track = event.track.filter(|track| !track.is_default());
    notes.extend(track.map(|track| frame.track_title(track)));
    match event.kind {
        EventType::MadeUp => {
            notes.push(say!(
                language,
                "bought on {written_on}",
                "补签于 {written_on}"
            ));
        }
        EventType::Corrected => {
            notes.push(say!(
                language,
                "corrected on {written_on}",
                "更正于 {written_on}"
            ));
        }
        _ => {}
    }
    notes.extend(event.pause.map(|days| language.range(days)));
    if audience == Audience::Operator {
        let at = event.at;
        notes.push(say!(language, "written {at}", "写入于 {at}"));
        notes.extend(event.source.clone());
        let key = event.api_key.as_deref();
        notes.extend(key.map(|key| say!(language, "by the key {key}", "操作密钥：{key}")));
    }
    notes.extend(event.reason.clone());
    notes.join(" · ")
}

/// What the net amount is made of. A day's points by themselves need no explaining.
fn parts(formatter: PrizeFormatter<'_>, event: &Event, unit: StreakUnit) -> Vec<String> {
    let language = formatter.language;
    let rewards = event.parts.as_deref().unwrap_or_default();
    if let [only] = rewards
        && only.rule == RewardRule::Daily
        && event.thawed.is_empty()
    {
        return Vec::new();
    }
    let mut parts = Vec::new();
    let has_price = |cost: &u32| *cost > 0 && event.kind == EventType::MadeUp;
    if let Some(cost) = event.cost.filter(has_price) {
        let price = language.points(-i64::from(cost));
        parts.push(say!(language, "Price: {price}", "补签费用：{price}"));
    }
    if !event.thawed.is_empty() {
        parts.push(say!(language, "The freeze was returned", "已退还保护卡"));
    }
    parts.extend(
        rewards
            .iter()
            .map(|part| reward_part(formatter, part, unit)),
    );
    parts
}

fn reward_part(formatter: PrizeFormatter<'_>, part: &RewardPart, unit: StreakUnit) -> String {
    let language = formatter.language;
    let days = part.days.unwrap_or_default();
    let rule = match part.rule {
        RewardRule::Daily => say!(language, "For the day", "每日签到"),
        RewardRule::Milestones => {
            let milestone = language.milestone(days, unit);
            say!(language, "{milestone}", "{milestone}里程碑")
        }
        RewardRule::Every | RewardRule::EarnEvery => {
            let days = language.length(days, unit);
            say!(language, "Every {days} of a streak", "每连签 {days}")
        }
        RewardRule::Monthly => {
            let days = language.days(days);
            say!(language, "{days} in the month", "当月签到 {days}")
        }
        RewardRule::Boosts => say!(language, "Boost", "积分加成"),
        RewardRule::Totals => {
            let days = language.days(days);
            say!(language, "{days} in all", "累计签到 {days}")
        }
    };
    let paid = formatter.change(&part.amounts());
    say!(language, "{rule}: {paid}", "{rule}：{paid}")
}
