//! The part of the catalog's form that says when points expire.

use daybit_shared::{Catalog, Day, PointsExpire};
use leptos::prelude::*;

use super::page::section;
use crate::console::changes::Setting;
use crate::console::inputs::{Filled, Input, Kind};
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};

pub(super) fn inputs(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let number =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Number);
    let inputs = [
        number("after_months", "After this many months", "几个月后过期"),
        number("after_years", "Or this many years", "或几年后过期"),
    ];
    let hint = language.pick(
        "Points last to the end of a month or a year. With 1 month, March's points last to 30 April. \
         With 1 year, they last to 31 December of the next year. Leave both blank, and points never expire.",
        "积分在月末或年末过期。填 1 个月，3 月获得的积分可用到 4 月 30 日；填 1 年，可用到次年 12 月 31 日。\
         两项都留空则永不过期。",
    );
    let heading = language.pick("When points expire", "积分有效期");
    section(heading, hint, vec![filled.fields(&inputs)])
}

pub(super) fn describe(language: Language, catalog: &Catalog) -> Setting {
    let rule = rule_of(catalog);
    let value = match (rule.after_months, rule.after_years) {
        (Some(months), _) => {
            let months = language.count(months.get(), "month", "个月");
            say!(language, "after {months}", "{months}后")
        }
        (None, Some(years)) => {
            let years = language.count(years.get(), "year", "年");
            say!(language, "after {years}", "{years}后")
        }
        (None, None) => say!(language, "never", "永不过期"),
    };
    let label = say!(language, "Points expire", "积分过期时间");
    Setting { label, value }
}

/// Says what the edit does to the points that users hold. `None` if it does nothing to them.
pub(super) fn warning(
    language: Language,
    saved: &Catalog,
    edited: &Catalog,
    today: Day,
) -> Option<Html> {
    let (old, new) = (rule_of(saved), rule_of(edited));
    if old == new {
        return None;
    }
    let last_day = new.last_month(today.month()).last_day();
    let next_last_day = new.last_month(today.month().plus(1)).last_day();
    let text = if !old.is_on() {
        say!(
            language,
            "All the points that users hold now will count as earned this month, so their last day will be {last_day}.",
            "用户现有的全部积分将视为本月获得，有效期至 {last_day}。"
        )
    } else if new.is_on() {
        say!(
            language,
            "Points that users hold now, or earn this month, last as long as the old rule or the new one allows, whichever is longer. Next month's points will last to {next_last_day}.",
            "用户现有的积分和本月获得的积分，按新旧规则中较长的有效期计算，不会提前过期。下个月获得的积分有效期至 {next_last_day}。"
        )
    } else {
        say!(
            language,
            "The points that users hold now will no longer expire. Those that have expired do not come back. If you turn expiry on again, all points count as earned then.",
            "用户现有的积分将不再过期，已过期的积分不会恢复。若再次开启，全部积分将视为届时获得。"
        )
    };
    Some(view! { <p class="problem" data-warning="">{text}</p> }.into_html())
}

fn rule_of(catalog: &Catalog) -> PointsExpire {
    catalog.points_expire.unwrap_or_default()
}
