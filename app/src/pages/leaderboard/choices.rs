//! The links between boards: how long a period, what to rank by, and which period.

use daybit_shared::wire::{Board, Period};
use daybit_shared::{Day, GroupId, Rules, RulesEngine};
use leptos::prelude::*;

use super::{ShownBoard, ShownPeriod};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;

#[derive(Clone, Copy)]
pub(super) struct BoardLink<'a> {
    by: Board,
    period: Option<Period>,
    /// `None` for the latest period, so that a bookmark moves on with the days.
    date: Option<Day>,
    group: Option<&'a GroupId>,
}

impl<'a> BoardLink<'a> {
    pub(super) fn to(board: &'a ShownBoard) -> Self {
        let past = board.period.filter(|period| period.next.is_some());
        Self {
            by: board.by,
            period: board.period.map(|period| period.length),
            date: past.map(|period| period.days.from),
            group: board.group.as_ref().map(|group| &group.id),
        }
    }

    pub(super) fn href(self, frame: Frame<'_>) -> String {
        let mut fields = vec![format!("by={}", board_name(self.by))];
        fields.extend(
            self.period
                .map(|period| format!("period={}", period_name(period))),
        );
        fields.extend(self.date.map(|date| format!("date={date}")));
        fields.extend(self.group.map(|group| format!("group={group}")));
        frame.track_url(&format!("/leaderboard?{}", fields.join("&")))
    }

    fn view(self, frame: Frame<'_>, label: &'static str, is_shown: bool) -> Html {
        view! { <a href=self.href(frame) aria-current=is_shown.then_some("true")>{label}</a> }
            .into_html()
    }
}

pub(super) fn choices(frame: Frame<'_>, engine: &RulesEngine<'_>, board: &ShownBoard) -> Html {
    let language = frame.language();
    let shown = BoardLink::to(board);
    let rules = engine.rules();
    // An ended track has no current streaks, and soon no days in this month.
    let measures = if board.period.is_none() && rules.has_ended_by(engine.today()) {
        let text = language.pick("By the longest streak.", "按最长连签排名。");
        view! { <p class="hint">{text}</p> }.into_html()
    } else {
        measure_links(frame, rules, shown)
    };
    view! {
        {period_links(frame, rules, shown)}
        {measures}
        {board.period.map(|period| period_bar(frame, engine.today(), shown, period))}
    }
    .into_html()
}

/// The first is the usual one.
fn offered(period: Option<Period>, rules: &Rules) -> Vec<Board> {
    let mut boards = match period {
        None => return vec![Board::Current, Board::Longest, Board::Month, Board::Points],
        Some(Period::Day) => vec![Board::Order, Board::Earned],
        Some(Period::Week | Period::Month) => vec![Board::Days, Board::Earned],
    };
    boards.extend(rules.goal.map(|_| Board::Amount));
    boards
}

fn period_links(frame: Frame<'_>, rules: &Rules, shown: BoardLink<'_>) -> Html {
    let language = frame.language();
    let link = |period: Option<Period>, label: &'static str| {
        let boards = offered(period, rules);
        let by = if boards.contains(&shown.by) {
            shown.by
        } else {
            boards[0]
        };
        let latest = BoardLink {
            by,
            period,
            date: None,
            ..shown
        };
        latest.view(frame, label, period == shown.period)
    };
    view! {
        <nav class="segments" aria-label=language.pick("Period", "周期")>
            {link(None, language.pick("Overall", "总榜"))}
            {link(Some(Period::Day), language.pick("Daily", "日榜"))}
            {link(Some(Period::Week), language.pick("Weekly", "周榜"))}
            {link(Some(Period::Month), language.pick("Monthly", "月榜"))}
        </nav>
    }
    .into_html()
}

fn measure_links(frame: Frame<'_>, rules: &Rules, shown: BoardLink<'_>) -> Html {
    let language = frame.language();
    let link = |by| BoardLink { by, ..shown }.view(frame, label(language, by), by == shown.by);
    let links = offered(shown.period, rules).into_iter().map(link);
    view! {
        <nav class="pills" aria-label=language.pick("Ranked by", "排名依据")>{links.collect_view()}</nav>
    }
    .into_html()
}

fn period_bar(frame: Frame<'_>, today: Day, shown: BoardLink<'_>, period: ShownPeriod) -> Html {
    let language = frame.language();
    let step = |rel: &'static str, date: Option<Day>, label: &'static str| {
        // An arrow that leads nowhere keeps its place, so that the other does not move under a thumb.
        let href = date.map(|_| BoardLink { date, ..shown }.href(frame));
        view! { <a class=rel rel=rel href=href><span>{label}</span></a> }.into_html()
    };
    let (title, dates) = period_title(language, today, period);
    view! {
        <div class="month-bar period-bar">
            <h2>{title}{dates.map(|dates| view! { <small>{dates}</small> })}</h2>
            {step("prev", period.previous, language.pick("Earlier", "上一期"))}
            {step("next", period.next, language.pick("Later", "下一期"))}
        </div>
    }
    .into_html()
}

/// Also returns a line to go under the title, if that does not say all of the dates.
fn period_title(language: Language, today: Day, period: ShownPeriod) -> (String, Option<String>) {
    let ShownPeriod { length, days, .. } = period;
    let dates = match length {
        Period::Day | Period::Week => language.range(days),
        Period::Month => language.month(days.from.month()),
    };
    if !days.contains(today) {
        let year = days.to.month().year();
        let needs_year = length != Period::Month && year != today.month().year();
        return (dates, needs_year.then(|| year.to_string()));
    }
    let title = match length {
        Period::Day => language.pick("Today", "今天"),
        Period::Week => language.pick("This week", "本周"),
        Period::Month => language.pick("This month", "本月"),
    };
    (title.into(), Some(dates))
}

fn label(language: Language, board: Board) -> &'static str {
    match board {
        Board::Current => language.pick("Streak", "连签"),
        Board::Longest => language.pick("Longest", "最长"),
        Board::Month => language.pick("Month", "本月"),
        Board::Points => language.pick("Points", "积分"),
        Board::Days => language.pick("Days", "天数"),
        Board::Earned => language.pick("Points earned", "获得积分"),
        Board::Amount => language.pick("Amount", "完成量"),
        Board::Order => language.pick("Earliest", "最早签到"),
    }
}

fn board_name(board: Board) -> &'static str {
    match board {
        Board::Current => "current",
        Board::Longest => "longest",
        Board::Month => "month",
        Board::Points => "points",
        Board::Days => "days",
        Board::Earned => "earned",
        Board::Amount => "amount",
        Board::Order => "order",
    }
}

fn period_name(period: Period) -> &'static str {
    match period {
        Period::Day => "day",
        Period::Week => "week",
        Period::Month => "month",
    }
}
