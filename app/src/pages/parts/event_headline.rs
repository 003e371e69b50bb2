//! The first line of an event, which says what happened.

use daybit_shared::wire::UserId;
use daybit_shared::{Event, EventDetails, OfferId, Status, StreakUnit, UndoneWrite};

use crate::language::say;
use crate::pages::Frame;
use crate::prize_formatter::boost_factor;

pub(super) fn headline(frame: Frame<'_>, event: &Event, unit: StreakUnit) -> String {
    let language = frame.language();
    let details = &event.details;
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
        EventDetails::StreakRepaired { days, .. } => {
            let days = language.list_of_days(days);
            say!(language, "Streak repaired: {days}", "修复连签：{days}")
        }
        EventDetails::Excused { status, .. } if milestone.is_some() => with_milestone(*status),
        EventDetails::Excused { .. } => language.pick("Day off", "全员免签").into(),
        EventDetails::Corrected { status, .. } => {
            let status = language.status(*status);
            say!(language, "Corrected to: {status}", "更正为：{status}")
        }
        EventDetails::Imported { days, status } => {
            let days = language.days(days.len() as i64);
            if *status == Status::Checked && event.metadata.source.as_deref() == Some("guest") {
                return say!(
                    language,
                    "Brought {days} from your time as a guest",
                    "从访客身份带入 {days}"
                );
            }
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
        EventDetails::Undone { write, .. } => undone(frame, event, write),
        EventDetails::ReminderDue { .. } => language.pick("Reminded", "签到提醒").into(),
        EventDetails::StreakLost { .. } => language.pick("Streak lost", "连签中断").into(),
        EventDetails::ItemLow { .. } => language.pick("Stock ran low", "库存不足").into(),
        EventDetails::Opened { .. } => language.pick("Opening balance", "期初余额").into(),
        EventDetails::PointsExpired => language.pick("Points expired", "积分过期").into(),
        EventDetails::Adjusted | EventDetails::CorrectionPaid { .. } => {
            language.pick("Balance adjusted", "余额调整").into()
        }
        EventDetails::Bought { offer: id, .. } => {
            let title = offer_title(frame, id);
            say!(language, "Bought: {title}", "兑换：{title}")
        }
        EventDetails::ActivityAdded { amount, .. } => {
            let amount = amount_text(frame, event, *amount);
            say!(
                language,
                "{amount} towards the day's goal",
                "当日进度 +{amount}"
            )
        }
        EventDetails::PauseSet { .. } => language.pick("Pause set", "设置暂停").into(),
        EventDetails::PauseEnded { .. } => {
            language.pick("Pause ended early", "提前结束暂停").into()
        }
        EventDetails::SettingsChanged => language.pick("Settings changed", "修改设置").into(),
        EventDetails::PreferencesSet { .. } => language
            .pick("Goal or reminder changed", "修改目标或提醒")
            .into(),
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
        EventDetails::Merged { from } if from.starts_with(UserId::GUEST_PREFIX) => {
            say!(
                language,
                "Guest merged into this account",
                "访客记录已并入此账号"
            )
        }
        EventDetails::Merged { .. } => {
            say!(
                language,
                "Another account merged into this one",
                "另一账号已并入此账号"
            )
        }
        EventDetails::Nudged { .. } => language.pick("Nudged", "收到提醒").into(),
        EventDetails::Erased => language.pick("Data erased", "数据已删除").into(),
        EventDetails::Incomplete(event_type) => event_type.name().into(),
    }
}

fn undone(frame: Frame<'_>, event: &Event, write: &UndoneWrite) -> String {
    let language = frame.language();
    match write {
        UndoneWrite::CheckIn { .. } => say!(language, "Check-in undone", "已撤销签到"),
        UndoneWrite::MakeUp { .. } => say!(language, "Make-up undone", "已撤销补签"),
        UndoneWrite::Activity { amount, .. } => {
            let amount = amount_text(frame, event, *amount);
            say!(
                language,
                "{amount} taken off the day's amount",
                "已撤销当日进度 {amount}"
            )
        }
        UndoneWrite::Purchase { offer } => {
            let title = offer_title(frame, offer);
            say!(language, "Purchase undone: {title}", "已撤销兑换：{title}")
        }
        UndoneWrite::Adjustment => say!(language, "Adjustment undone", "已撤销余额调整"),
        UndoneWrite::StreakRepair { .. } => {
            say!(language, "Streak repair undone", "已撤销连签修复")
        }
    }
}

/// With the unit of the event's track.
pub(super) fn amount_text(frame: Frame<'_>, event: &Event, amount: u32) -> String {
    let rules = frame.rules(event.track.unwrap_or_default());
    rules.map_or(amount.to_string(), |rules| {
        frame.language().amount(amount, rules)
    })
}

/// Falls back to the id of an offer that has left the shop.
fn offer_title(frame: Frame<'_>, id: &OfferId) -> String {
    let offer = frame.catalog.shop.get(id);
    offer.map_or(id.to_string(), |offer| frame.formatter().offer(offer))
}
