//! A user's events, as a list.

use daybit_shared::{Day, Event, EventDetails, Status, StreakUnit, UserBoost};
use leptos::prelude::*;

use super::event_parts::event_parts;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::Frame;
use crate::prize_formatter::boost_factor;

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

/// Gives what ends an event's row, such as a link.
type RowEnd<'a> = &'a dyn Fn(&Event) -> Option<Html>;

/// `link` leads to this page, and ends in `?` or `&`.
pub(crate) fn event_list(
    frame: Frame<'_>,
    list: &EventList,
    audience: Audience,
    link: &str,
    row_end: RowEnd<'_>,
) -> Html {
    let language = frame.language();
    let rows = list
        .events
        .iter()
        .map(|dated| row(frame, dated, audience, row_end));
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

fn row(frame: Frame<'_>, dated: &DatedEvent, audience: Audience, row_end: RowEnd<'_>) -> Html {
    let formatter = frame.formatter();
    let language = formatter.language;
    let event = &dated.event;
    let unit = frame.streak_unit(event.track.unwrap_or_default());
    let parts = event_parts(formatter, event, unit);
    let mut net = formatter.change(&event.amounts);
    if net.is_empty() && !parts.is_empty() {
        net = language.points(0);
    }
    let part = |text: String| view! { <small data-part="">{text}</small> };
    view! {
        <li data-event=event.details.event_type().name()>
            <span>
                {headline(frame, &event.details, unit)}
                <small>{notes(frame, dated, audience)}</small>
                {parts.into_iter().map(part).collect_view()}
            </span>
            <b data-spent={event.amounts.points < 0}>{net}</b>
            {row_end(event)}
        </li>
    }
    .into_html()
}

fn headline(frame: Frame<'_>, details: &EventDetails, unit: StreakUnit) -> String {
    let language = frame.language();
    let milestone = details
        .earnings()
        .and_then(|earnings| earnings.milestones.last());
    let with_milestone = |status: Status| {
        let status = language.status(status);
        let Some(length) = milestone else {
            return status.into();
        };
        let milestone = language.milestone(*length, unit);
        say!(
            language,
            "{status}: {milestone}",
            "{status}：达成{milestone}"
        )
    };
    match details {
        EventDetails::Checked { .. } => with_milestone(Status::Checked),
        EventDetails::MadeUp { .. } => with_milestone(Status::MadeUp),
        EventDetails::Frozen { .. } => language.status(Status::Frozen).into(),
        EventDetails::StreakRepaired { .. } => {
            language.pick("Streak repaired", "连签已修复").into()
        }
        EventDetails::Excused { status, .. } if milestone.is_some() => with_milestone(*status),
        EventDetails::Excused { .. } => language.pick("Day off", "全员免签").into(),
        EventDetails::Corrected { status, .. } => {
            let status = language.status(*status);
            say!(language, "Corrected to: {status}", "更正为：{status}")
        }
        EventDetails::Imported { days, status } => {
            let days = language.days(days.len() as i64);
            if *status == Status::Checked {
                return say!(language, "Imported {days}", "导入 {days}");
            }
            let status = language.status(*status);
            say!(
                language,
                "Imported {days}: {status}",
                "导入 {days}：{status}"
            )
        }
        EventDetails::ImportUndone { days, .. } => {
            let days = language.days(days.len() as i64);
            say!(
                language,
                "Import of {days} taken back",
                "已撤销导入的 {days}"
            )
        }
        EventDetails::Undone { .. } => language.pick("Undone", "已撤销").into(),
        EventDetails::ReminderDue { .. } => language.pick("Reminded", "签到提醒").into(),
        EventDetails::StreakLost { .. } => language.pick("Streak lost", "连签中断").into(),
        EventDetails::ItemLow { .. } => language.pick("Stock ran low", "库存不足").into(),
        EventDetails::Opened { .. } => language.pick("Opening balance", "期初余额").into(),
        EventDetails::PointsExpired => language.pick("Points expired", "积分过期").into(),
        EventDetails::Adjusted | EventDetails::CorrectionPaid { .. } => {
            language.pick("Balance adjusted", "余额调整").into()
        }
        EventDetails::Bought { offer: id, .. } => {
            let offer = frame.catalog.shop.get(id);
            let title = offer.map_or(id.to_string(), |offer| frame.formatter().offer(offer));
            say!(language, "Bought: {title}", "兑换：{title}")
        }
        EventDetails::ActivityAdded { amount, .. } => say!(
            language,
            "{amount} towards the day's goal",
            "当日进度 +{amount}"
        ),
        EventDetails::PauseSet { .. } => language.pick("Pause set", "设置暂停").into(),
        EventDetails::PauseEnded { .. } => {
            language.pick("Pause ended early", "提前结束暂停").into()
        }
        EventDetails::SettingsChanged | EventDetails::PreferencesSet { .. } => {
            language.pick("Settings changed", "修改设置").into()
        }
        EventDetails::BoostSet { boost } => match boost.percent.get() {
            100 => language.pick("Boost removed", "积分加成已取消").into(),
            percent => {
                let factor = boost_factor(percent);
                say!(
                    language,
                    "Boost given: points ×{factor}",
                    "获得积分加成 ×{factor}"
                )
            }
        },
        EventDetails::Merged { .. } => language.pick("Accounts merged", "账号已合并").into(),
        EventDetails::Erased => language.pick("Data erased", "数据已删除").into(),
        EventDetails::Incomplete(event_type) => event_type.name().into(),
    }
}

fn notes(frame: Frame<'_>, dated: &DatedEvent, audience: Audience) -> String {
    let language = frame.language();
    let DatedEvent { event, written_on } = dated;
    let mut notes = vec![event.details.day().unwrap_or(*written_on).to_string()];
    let track = event
        .track
        .filter(|track| !track.is_default() || frame.tracks.len() > 1);
    notes.extend(track.map(|track| frame.track_title(track)));
    match event.details {
        EventDetails::Checked {
            order: Some(order), ..
        } => {
            let order = language.order(order);
            notes.push(say!(language, "{order} that day", "当天{order}"));
        }
        EventDetails::Opened { earned_on } => {
            notes.push(say!(
                language,
                "earned on {earned_on}",
                "获得于 {earned_on}"
            ));
        }
        EventDetails::MadeUp { .. } => {
            notes.push(say!(
                language,
                "bought on {written_on}",
                "补签于 {written_on}"
            ));
        }
        EventDetails::Corrected { .. } => {
            notes.push(say!(
                language,
                "corrected on {written_on}",
                "更正于 {written_on}"
            ));
        }
        EventDetails::PauseSet { days } | EventDetails::PauseEnded { days } => {
            notes.push(language.range(days));
        }
        EventDetails::BoostSet {
            boost: UserBoost {
                until: Some(until), ..
            },
        } => {
            let until = until.to_date_time();
            notes.push(say!(language, "until {until}", "有效期至 {until}"));
        }
        _ => {}
    }
    if audience == Audience::Operator {
        let at = event.at;
        notes.push(say!(language, "written {at}", "写入于 {at}"));
        notes.extend(event.metadata.source.clone());
        notes.extend(event.metadata.import.as_deref().map(String::from));
        let key = event.metadata.api_key.as_deref();
        notes.extend(key.map(|key| say!(language, "by the key {key}", "操作密钥：{key}")));
    }
    notes.extend(event.reason().map(String::from));
    notes.join(" · ")
}
