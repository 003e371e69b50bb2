use daybit_shared::{Day, Rules, RulesEngine, TrackId, User};
use leptos::prelude::*;

use super::inputs::{Input, Kind, choice, fields, goods_columns, table, title_inputs};
use super::notices::notices;
use super::which_days::which_days;
use super::{Editor, EditorPage, section};
use crate::calendar::reward_strip;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{FormData, Frame};

/// `rules` are what the form's fields mean, if they can be used.
pub fn track_editor(
    frame: Frame<'_>,
    page: &EditorPage,
    track: TrackId,
    rules: Option<&Rules>,
    today: Day,
) -> String {
    let language = frame.language();
    let editor = Editor {
        frame,
        page,
        title: frame.track_title(track),
        path: format!("/admin/rules/track?id={track}"),
    };
    let form = &page.form;
    let inputs = vec![
        basics(language, track, form),
        which_days(language, form),
        prizes(frame, form),
        boosts(language, form),
        make_ups_and_freezes(language, form),
        notices(language, form),
    ];
    editor.render(
        rules.map(|rules| outcome(frame, rules, today)),
        inputs.into_html(),
    )
}

/// As a new user would meet the rules.
fn outcome(frame: Frame<'_>, rules: &Rules, today: Day) -> Html {
    let language = frame.language();
    let formatter = frame.formatter();
    let first_day = rules.starts.unwrap_or(today);
    let newcomer = RulesEngine::begin(User::default(), rules, &first_day, None);
    let run = rules.perfect_run(today);
    let days = language.days(run.days.len() as u32);
    let mut paid = formatter.up_to(&run.least, run.most_points);
    if paid.is_empty() {
        paid = say!(language, "nothing", "没有奖励");
    }
    // Each week of a weekly track climbs the ladder afresh, so a break gains nothing there.
    let worth_breaking = rules.rewards.streak_worth_breaking();
    let warning = worth_breaking.filter(|_| rules.days_per_week.is_none()).map(|streak| {
        let streak = language.days(streak);
        let text = say!(
            language,
            "Breaking a streak pays better than keeping it: a user gains by skipping a day after every {streak}.",
            "断签比连签更划算：每连签 {streak}就故意漏签一天，所得反而更多。"
        );
        view! { <p class="problem" data-warning="">{text}</p> }
    });
    view! {
        {reward_strip(formatter, &newcomer, &newcomer.upcoming())}
        <p class="mine" data-perfect="">
            {say!(language, "A new user who checks in for {days} on end earns: {paid}.", "新用户连续签到 {days}可得：{paid}。")}
        </p>
        {warning}
    }
    .into_html()
}

fn basics(language: Language, track: TrackId, form: &FormData) -> Html {
    let mut inputs = Vec::from(title_inputs(language));
    inputs.extend([
        Input::new("starts", language.pick("First day", "开始日期"), Kind::Date),
        Input::new("ends", language.pick("Last day", "结束日期"), Kind::Date),
    ]);
    if !track.is_default() {
        let label = language.pick("Shown to users from", "对用户公开的日期");
        inputs.push(Input::new("announce_from", label, Kind::Date));
    }
    let label = language.pick("Users check in for themselves", "用户可以自行签到");
    inputs.push(Input::new("self_check_in", label, Kind::Checkbox));
    section(
        language.pick("Title and dates", "名称与日期"),
        "",
        fields(form, &inputs),
    )
}

fn prizes(frame: Frame<'_>, form: &FormData) -> Html {
    let language = frame.language();
    let counts = vec![
        choice("streak", language.pick("The streak", "连签天数")),
        choice("month", language.pick("Days in the month", "当月签到天数")),
        choice("total", language.pick("Days in all", "累计签到天数")),
    ];
    let ladder = [
        Input::new(
            "daily_by",
            language.pick("Daily prizes go by", "每日奖励依据"),
            Kind::Select(counts),
        ),
        Input::new(
            "cycle",
            language.pick(
                "They start over after the last one",
                "每日奖励领完一轮后重新开始",
            ),
            Kind::Checkbox,
        ),
    ];
    let rules = vec![
        choice("daily", language.pick("Daily prize", "每日奖励")),
        choice(
            "milestones",
            language.pick("Streak, once", "连签（仅一次）"),
        ),
        choice("every", language.pick("Streak, repeating", "连签（每满）")),
        choice("monthly", language.pick("Days in a month", "当月累签")),
        choice("full", language.pick("A whole month", "当月全勤")),
        choice("totals", language.pick("Days in all", "累计签到")),
    ];
    let formatter = frame.formatter();
    let mut items = vec![choice("", "")];
    items.extend(
        formatter
            .items
            .iter()
            .map(|(id, _)| choice(id, formatter.item(id))),
    );
    let mut columns = vec![
        Input::new("rule", language.pick("For", "类型"), Kind::Select(rules)),
        Input::new("days", language.pick("Day", "天数"), Kind::Number),
        Input::new("points", language.pick("Points", "积分"), Kind::Number),
        Input::new(
            "max_points",
            language.pick("Or up to", "随机至多"),
            Kind::Number,
        ),
    ];
    columns.extend(goods_columns(language, Kind::Select(items)));
    let hint = language.pick(
        "Rows for the same day add up, so one prize can hold several items. Each preview adds blank rows.",
        "同一天的多行会合并，因此一份奖励可含多种物品。每次预览都会增加空行。",
    );
    let content = vec![
        fields(form, &ladder),
        table(language, form, "prize", columns),
    ];
    section(language.pick("Prizes", "奖励"), hint, content.into_html())
}

fn boosts(language: Language, form: &FormData) -> Html {
    let columns = vec![
        Input::new("from", language.pick("From", "开始日期"), Kind::Date),
        Input::new("to", language.pick("To", "结束日期"), Kind::Date),
        Input::new("percent", language.pick("Percent", "百分比"), Kind::Number),
    ];
    let hint = language.pick("200 percent doubles the points.", "200 表示积分翻倍。");
    section(
        language.pick("Boosts", "积分加成"),
        hint,
        table(language, form, "boost", columns),
    )
}

fn make_ups_and_freezes(language: Language, form: &FormData) -> Html {
    let number =
        |name, english, chinese| Input::new(name, language.pick(english, chinese), Kind::Number);
    let inputs = [
        number(
            "window_days",
            "Days that a make-up reaches back",
            "可补签的天数范围",
        ),
        number("per_month", "Make-ups a month", "每月补签次数"),
        number("cost", "Points for a make-up", "补签所需积分"),
        number(
            "earn_every",
            "Days of a streak for a freeze",
            "每连签几天得一张保护卡",
        ),
        number("max_held", "Most freezes held", "保护卡持有上限"),
        Input::new(
            "before_first",
            language.pick(
                "Days before a user's first can be made up",
                "可以补签首次签到之前的日期",
            ),
            Kind::Checkbox,
        ),
    ];
    section(
        language.pick("Make-ups and freezes", "补签与保护卡"),
        "",
        fields(form, &inputs),
    )
}
