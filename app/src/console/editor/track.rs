//! The editor of one track.

use daybit_shared::{Day, Rules, Weekday};
use leptos::prelude::*;

use super::names::with_distinct_titles;
use super::page::{Editor, EditorPage, Parts, Stage, section};
use super::{outcome, prizes, track_inputs};
use crate::console::changes::Setting;
use crate::console::inputs::Filled;
use crate::html::{Html, IntoHtml};
use crate::pages::{FormData, Frame};

pub fn track_editor(frame: Frame<'_>, page: &EditorPage<Rules>, today: Day) -> String {
    let catalog = &with_distinct_titles(frame.catalog);
    let frame = Frame { catalog, ..frame };
    let track = page.saved.track;
    let editor = Editor {
        frame,
        page,
        title: frame.track_title(track),
        path: "/admin/rules/track",
        query: format!("?id={track}"),
        is_new: frame.rules(track).is_none(),
    };
    let filled = editor.filled();
    let has_ended = |rules: &Rules| rules.phase(today).is_ended();
    let is_endable = !editor.is_new && !track.is_default() && !has_ended(&page.saved);
    let can_end = is_endable && !filled.is_read_only;
    let inputs = vec![
        title_and_dates(filled, &page.saved, can_end),
        prizes::daily_prizes(frame, filled),
        prizes::other_prizes(frame, filled),
        prizes::boosts(filled),
        make_ups_and_freezes(filled),
        repairs(filled),
        goals(filled),
        which_days(filled),
        notices(filled),
    ];

    let is_blank = editor.is_new && matches!(page.stage, Stage::Opened);
    let shown = page.shown().filter(|_| !is_blank);
    let parts = Parts {
        warnings: shown.map(|rules| outcome::warnings(filled.language, rules, today)),
        outcome: shown
            .filter(|rules| !has_ended(rules))
            .map(|rules| outcome::perfect_run(frame, rules, &page.stock, today)),
        inputs: inputs.into_html(),
    };
    editor.render(parts, &|rules, form| describe(frame, rules, form))
}

fn describe(frame: Frame<'_>, rules: &Rules, form: &FormData) -> Vec<Setting> {
    let language = frame.language();
    let groups = [
        track_inputs::title_and_dates(language, rules.track),
        track_inputs::ladder(language),
        track_inputs::make_ups_and_freezes(language),
        track_inputs::repairs(language),
        track_inputs::goals(language),
        track_inputs::which_days(language),
        track_inputs::notices(language),
    ];
    let inputs = groups.iter().flatten();
    let mut settings =
        Vec::from_iter(inputs.filter_map(|input| Setting::of_input(language, input, form)));
    let rest_days = Vec::from_iter(
        rules
            .rest_days
            .weekdays()
            .map(|weekday| language.weekday(weekday)),
    );
    if !rest_days.is_empty() {
        settings.push(Setting {
            label: language.pick("Rest days", "休息日").into(),
            value: rest_days.join(language.pick(", ", "、")),
        });
    }
    settings.extend(prizes::describe(frame, rules));
    settings
}

fn title_and_dates(filled: Filled<'_>, rules: &Rules, can_end: bool) -> Html {
    let language = filled.language;
    let mut content = vec![filled.fields(&track_inputs::title_and_dates(language, rules.track))];
    if can_end {
        let hint = language.pick(
            "This previews yesterday as the last day, or the day before the first if that is later. Users keep what they have earned, and anyone whose own date is still yesterday can finish it.",
            "点击后将预览“以昨天为结束日期”；尚未开始的活动则以开始日期的前一天为准。用户已获得的奖励不受影响；所在时区仍是昨天的用户可以完成当天签到。",
        );
        let end_now = view! {
            <p class="end-now">
                <button class="button danger" name="end_now" value="on">{language.pick("End now", "立即结束")}</button>
                <span class="hint">{hint}</span>
            </p>
        };
        content.push(end_now.into_html());
    }
    section(language.pick("Title and dates", "名称与日期"), "", content)
}

fn make_ups_and_freezes(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let hint = language.pick(
        "A make-up earns no daily prize if those go by the streak, and that day's prize is skipped for good. \
         It does earn one if they go by the days in the month or in all. \
         It counts towards all other prizes, so it can join two streaks and reach a milestone or a repeating prize. \
         A user who holds a make-up card can use it here, unless make-ups reach back 0 days.",
        "每日奖励依据连签天数时，补签不发每日奖励，那一天的奖励不会再补发；依据当月或累计签到天数时，补签也发。\
         补签计入所有其他奖励，因此可以连起两段连签，从而达成里程碑或周期奖励。\
         持有补签卡的用户可以在此使用，除非可补签的天数范围为 0。",
    );
    let fields = filled.fields(&track_inputs::make_ups_and_freezes(language));
    section(
        language.pick("Make-ups and freezes", "补签与保护卡"),
        hint,
        vec![fields],
    )
}

fn repairs(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let hint = language.pick(
        "A repair buys back a lost streak, by freezing the days that were missed. Leave all three blank for no repairs. \
         With only a price, a repair reaches back 2 days and has no monthly limit.",
        "修复会把漏签的日子设为已保护，从而恢复中断的连签。三项都留空则不提供修复。\
         只填积分时，可修复 2 天内的中断，且每月不限次数。",
    );
    section(
        language.pick("Streak repairs", "修复连签"),
        hint,
        vec![filled.fields(&track_inputs::repairs(language))],
    )
}

fn goals(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let hint = language.pick(
        "With a goal, a day is checked once its activities add up to it. Leave it blank for none. \
         To let users choose their own, list some, like 10, 20, 50. Every goal earns the same prizes.",
        "设置目标后，当天进度达到目标即算签到，留空则不设目标。\
         如需让用户自选，请列出可选的目标，例如 10, 20, 50。无论选哪个，奖励都相同。",
    );
    section(
        language.pick("Daily goal", "每日目标"),
        hint,
        vec![filled.fields(&track_inputs::goals(language))],
    )
}

fn which_days(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let checkbox = |weekday: Weekday| {
        let name = format!("rest_days.{weekday}");
        let is_checked = filled
            .form
            .named(&name)
            .is_some_and(|value| !value.is_empty());
        view! { <label><input type="checkbox" name=name checked=is_checked/>{language.weekday(weekday)}</label> }
    };
    let rest_days = view! {
        <fieldset class="ticks">
            <legend>{language.pick("Rest days", "休息日")}</legend>
            {Weekday::MONDAY.week().map(checkbox).collect_view()}
            {filled.fault("rest_days")}
        </fieldset>
    };
    let hint = language.pick(
        "Leave the days a week blank to count days. Weeks cannot change once the track has days, and go with no rest days.",
        "每周达标天数留空则按天计连签。活动已有签到后不能再改按周设置，按周计连签时不能设休息日。",
    );
    let content = vec![
        filled.fields(&track_inputs::which_days(language)),
        rest_days.into_html(),
    ];
    section(
        language.pick("Which days count", "哪些日子算数"),
        hint,
        content,
    )
}

fn notices(filled: Filled<'_>) -> Html {
    let language = filled.language;
    let hint = language.pick(
        "These go to the feed and to webhooks, for your app to pass on. Leave the time blank for no reminders. \
         Leave the minutes blank to wait as long as a check-in may be late.",
        "通知会写入事件流并发送到 Webhook，由你的应用转发给用户。时间留空则不提醒。\
         分钟数留空则与允许延迟上报的分钟数相同。",
    );
    section(
        language.pick("Notices", "通知"),
        hint,
        vec![filled.fields(&track_inputs::notices(language))],
    )
}
