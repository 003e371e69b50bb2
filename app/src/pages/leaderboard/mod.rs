//! The ranking page, and the short board on a group's page.

mod choices;
mod ranks;

use daybit_shared::wire::{Board, Period, UserBoard};
use daybit_shared::{Day, DayRange, GroupId, RulesEngine};
use leptos::prelude::*;

use self::choices::{BoardLink, choices};
use self::ranks::ranks;
use super::{Cause, Frame, Layout, Tab};
use crate::html::{Html, IntoHtml};

pub struct ShownBoard {
    pub by: Board,
    pub period: Option<ShownPeriod>,
    pub group: Option<RankedGroup>,
    /// An error says why this board cannot be shown, though others may be.
    pub ranks: Result<UserBoard, Cause>,
}

#[derive(Clone, Copy)]
pub struct ShownPeriod {
    pub length: Period,
    pub days: DayRange,
    /// A day of the period before, if that has a board.
    pub previous: Option<Day>,
    /// A day of the period after, unless this is the latest.
    pub next: Option<Day>,
}

pub struct RankedGroup {
    pub id: GroupId,
    pub name: Option<String>,
}

pub fn leaderboard(frame: Frame<'_>, engine: &RulesEngine<'_>, board: &ShownBoard) -> String {
    let language = frame.language();
    let has_ended = engine.rules().has_ended_by(engine.today());
    let title = if has_ended && board.period.is_none() {
        language.pick("Final ranking", "最终排行")
    } else {
        language.pick("Leaderboard", "排行榜")
    };
    let content = view! {
        <section class="card narrow">
            <h1>{title}{frame.subtitle().map(|track| view! { <small>{track}</small> })}</h1>
            {board.group.as_ref().map(|group| way_to_group(frame, group))}
            {choices(frame, engine, board)}
            {ranks(frame, engine, board)}
        </section>
    };
    let tab = match board.group {
        Some(_) => Tab::Groups,
        None => Tab::Leaderboard,
    };
    frame.render(title, Layout::tab(tab, engine.today()), content.into_html())
}

fn way_to_group(frame: Frame<'_>, group: &RankedGroup) -> Html {
    let language = frame.language();
    view! {
        <p data-group="">
            {language.pick("Among the members of ", "小组：")}
            <a href=frame.track_url(&format!("/groups/{}", group.id))>
                <bdi>{language.group(group.name.as_deref())}</bdi>
            </a>
        </p>
    }
    .into_html()
}

pub(super) fn weekly_card(frame: Frame<'_>, engine: &RulesEngine<'_>, board: &ShownBoard) -> Html {
    let language = frame.language();
    let today = engine.today();
    let days = board.period.map(|period| period.days);
    let title = match days.filter(|days| !days.contains(today)) {
        Some(days) => language.range(days),
        None => language.pick("This week", "本周排行").into(),
    };
    view! {
        <section class="card narrow">
            <h2>{title}</h2>
            {ranks(frame, engine, board)}
            <a class="button quiet" href=BoardLink::to(board).href(frame)>
                {language.pick("All rankings", "全部排行")}
            </a>
        </section>
    }
    .into_html()
}
