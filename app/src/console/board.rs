//! The board of one period, to be exported for a prize draw.

use daybit_shared::DayRange;
use daybit_shared::wire::{Entry, UserId};
use leptos::prelude::*;

use super::fault::FieldFault;
use super::inputs::{Filled, Input, Kind, choice};
use super::links::user_path;
use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Cause, FormData, Frame, Layout};

const ROWS_SHOWN: usize = 20;

pub struct BoardPage {
    pub form: FormData,
    /// The form as a query, with no `?`.
    pub csv_query: String,
    pub result: BoardResult,
}

pub enum BoardResult {
    AtFault(Vec<FieldFault>),
    /// The board lacks some writes so far.
    Behind,
    Ready(ExportedBoard),
}

pub struct ExportedBoard {
    pub days: DayRange,
    /// Whether the period is over in every user's zone.
    pub has_ended: bool,
    pub entries: Vec<Entry>,
    /// `None` if the entries are all that were asked for.
    pub cut: Option<BoardCut>,
}

/// Where the number of rows has cut the board off.
#[derive(Clone, Copy)]
pub enum BoardCut {
    BetweenRanks,
    WithinTie,
    /// No file has more rows, and it is not known whether the board does.
    AtLimit,
}

pub fn board(frame: Frame<'_>, page: &BoardPage) -> String {
    let language = frame.language();
    let title = language.pick("Export a board", "导出榜单");
    let (faults, result) = match &page.result {
        BoardResult::AtFault(faults) => (&faults[..], None),
        BoardResult::Behind => (&[][..], Some(behind(language))),
        BoardResult::Ready(board) => (&[][..], Some(ready(frame, board, &page.csv_query))),
    };
    let filled = Filled {
        language,
        form: &page.form,
        faults,
        is_read_only: false,
    };
    let content = view! {
        {toolbar(frame)}
        <form class="card editor" action=frame.url("/admin/board")>
            <h1>{title}</h1>
            {filled.fields(&inputs(frame))}
            <button class="button quiet">{language.pick("Show", "查看")}</button>
        </form>
        {result}
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn inputs(frame: Frame<'_>) -> Vec<Input> {
    let language = frame.language();
    let input =
        |name, english, chinese, kind| Input::new(name, language.pick(english, chinese), kind);
    let tracks = frame.tracks.iter();
    let tracks = tracks.map(|rules| choice(&rules.track, &language.track(rules)));
    let measures = vec![
        choice("days", language.pick("Checked days", "签到天数")),
        choice("earned", language.pick("Points earned", "获得积分")),
        choice("amount", language.pick("Sum of activities", "累计数量")),
        choice("order", language.pick("Order of check-ins", "签到顺序")),
    ];
    let periods = vec![
        choice("day", language.pick("Day", "日")),
        choice("week", language.pick("Week", "周")),
        choice("month", language.pick("Month", "月")),
    ];
    vec![
        input("track", "Track", "签到活动", Kind::Select(tracks.collect())),
        input("by", "Ranked by", "排名依据", Kind::Select(measures)),
        input("period", "Period", "周期", Kind::Select(periods)),
        input("date", "Any day of it", "其中任意一天", Kind::Date),
        input("group", "Group id, if any", "小组 ID（可留空）", Kind::Text),
        input(
            "least",
            "Lowest value, if any",
            "最低数值（可留空）",
            Kind::Number,
        ),
        input("rows", "Most rows", "最多行数", Kind::Number),
    ]
}

fn behind(language: Language) -> Html {
    view! { <p class="problem" role="alert">{Cause::BoardsBehind.text(language)}</p> }.into_html()
}

fn ready(frame: Frame<'_>, board: &ExportedBoard, csv_query: &str) -> Html {
    let language = frame.language();
    let unfinished = (!board.has_ended).then(|| {
        let text = language.pick(
            "This period has not ended for every user yet, so the board can still change.",
            "该时段尚未在所有时区结束，榜单仍可能变化。",
        );
        view! { <p class="problem" data-unfinished="">{text}</p> }
    });
    let cut = board
        .cut
        .map(|cut| view! { <p class="problem" data-cut="">{cut_text(language, cut)}</p> });
    let is_guest = |entry: &Entry| entry.user.starts_with(UserId::GUEST_PREFIX);
    let guests = board.entries.iter().any(is_guest).then(|| {
        let text = language.pick(
            "The file has guests, whose ids start with “guest-”. One person can be many guests.",
            "文件中包含访客（ID 以“guest-”开头）。一个人可以拥有多个访客身份。",
        );
        view! { <p class="problem" data-guests="">{text}</p> }
    });
    let href = frame.url(&format!("/admin/board.csv?{csv_query}"));
    let rows = board
        .entries
        .iter()
        .take(ROWS_SHOWN)
        .map(|entry| row(frame, entry));
    view! {
        <section class="card">
            <h2>{heading(language, board.days)}</h2>
            {unfinished}
            {cut}
            {guests}
            <p class="hint" data-rows=board.entries.len()>{summary(language, board.entries.len())}</p>
            <a class="button" href=href>{language.pick("Download CSV", "下载 CSV")}</a>
            <ol class="rows">{rows.collect_view()}</ol>
        </section>
    }
    .into_html()
}

/// With the year, since a draw's board may be long past.
fn heading(language: Language, DayRange { from, to }: DayRange) -> String {
    if from == to {
        return from.to_string();
    }
    say!(language, "{from} to {to}", "{from} 至 {to}")
}

fn summary(language: Language, count: usize) -> String {
    let users = language.count(count as i64, "user", "位用户");
    let mut text = say!(language, "The file has {users}.", "文件中共有 {users}。");
    if count > ROWS_SHOWN {
        text += &say!(
            language,
            " These are the first {ROWS_SHOWN}.",
            "以下为前 {ROWS_SHOWN} 位。"
        );
    }
    text + language.pick(
        " Users who are kept off the boards are left out. A later make-up, correction or undo also changes a past period.",
        "不含被禁止上榜的用户。之后的补签、更正或撤销也会改变已结束时段的榜单。",
    )
}

fn cut_text(language: Language, cut: BoardCut) -> &'static str {
    match cut {
        BoardCut::BetweenRanks => language.pick(
            "The board has more users than this. Allow more rows to include them.",
            "榜单上还有更多用户。如需包含，请增加行数。",
        ),
        BoardCut::WithinTie => language.pick(
            "Some users who are level with the last row are left out. Allow more rows to include them.",
            "与最后一行并列的部分用户未被包含。如需包含，请增加行数。",
        ),
        BoardCut::AtLimit => language.pick(
            "No file can have more rows, so some users may be left out.",
            "已达到文件的行数上限，可能有用户未被包含。",
        ),
    }
}

fn row(frame: Frame<'_>, entry: &Entry) -> Html {
    view! {
        <li data-entry="">
            <span>
                {format!("{}. ", entry.rank)}
                <a href=frame.track_url(&user_path(&entry.user))><bdi>{entry.user.clone()}</bdi></a>
                <small><bdi>{entry.name.clone()}</bdi></small>
            </span>
            <b>{entry.value}</b>
        </li>
    }
    .into_html()
}
