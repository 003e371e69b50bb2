//! The viewer's own place on a board, and its rows.

use daybit_shared::RulesEngine;
use daybit_shared::wire::{Board, NamedEntry, Ranking};
use leptos::prelude::*;

use super::ShownBoard;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::Frame;

pub(super) fn ranks(frame: Frame<'_>, engine: &RulesEngine<'_>, board: &ShownBoard) -> Html {
    let language = frame.language();
    let ranks = match &board.ranks {
        Ok(ranks) => ranks,
        Err(cause) => return view! { <p class="mine">{cause.text(language)}</p> }.into_html(),
    };
    let rows = ranks
        .entries
        .iter()
        .map(|entry| row(frame, engine, board, entry));
    let list = if ranks.entries.is_empty() {
        let text = if is_over(engine, board) {
            language.pick("Nobody is listed.", "没有人上榜。")
        } else {
            language.pick("Nobody is listed yet.", "还没有人上榜。")
        };
        view! { <p class="hint">{text}</p> }.into_html()
    } else {
        view! { <ol class="rows board">{rows.collect_view()}</ol> }.into_html()
    };
    view! { {own_place(frame, engine, board, ranks.place)} {list} }.into_html()
}

fn is_over(engine: &RulesEngine<'_>, board: &ShownBoard) -> bool {
    let today = engine.today();
    engine.rules().has_ended_by(today) || board.period.is_some_and(|period| period.days.to < today)
}

fn own_place(
    frame: Frame<'_>,
    engine: &RulesEngine<'_>,
    board: &ShownBoard,
    place: Option<Ranking>,
) -> Html {
    let language = frame.language();
    if engine.user().account.settings.hidden_from_boards {
        let text = language.pick(
            "You have been taken off the leaderboard.",
            "你已被移出排行榜。",
        );
        return view! { <p class="mine">{text}</p> }.into_html();
    }
    let is_nameless = frame.viewer.is_some_and(|viewer| viewer.name.is_none());
    let invitation = is_nameless.then(|| {
        let text = match board.group {
            Some(_) => language.pick("Choose a name.", "设置昵称。"),
            None => language.pick("Choose a name to be listed.", "设置昵称后即可上榜。"),
        };
        view! { <a href=frame.url("/settings")>{text}</a> }
    });
    view! {
        <p class="mine" data-place=place.map(|place| place.rank)>
            {place_text(frame, engine, board, place)}
            " "
            {invitation}
        </p>
    }
    .into_html()
}

fn place_text(
    frame: Frame<'_>,
    engine: &RulesEngine<'_>,
    board: &ShownBoard,
    place: Option<Ranking>,
) -> String {
    let language = frame.language();
    let Some(Ranking { rank, value }) = place else {
        let text = match (is_over(engine, board), board.period) {
            (false, _) => language.pick("Check in to take a place.", "签到即可参与排名。"),
            (true, None) => language.pick("You did not take part.", "你没有参加本次活动。"),
            (true, Some(_)) => {
                language.pick("You have no place on this board.", "你在本期没有名次。")
            }
        };
        return text.into();
    };
    let value = value_text(frame, engine, board.by, value);
    if board.by == Board::Order {
        return say!(
            language,
            "Your place: {rank}. Of everyone, you checked in {value}.",
            "你的名次：第 {rank} 名（全站{value}）。"
        );
    }
    say!(
        language,
        "Your place: {rank}, with {value}.",
        "你的名次：第 {rank} 名（{value}）。"
    )
}

fn row(frame: Frame<'_>, engine: &RulesEngine<'_>, board: &ShownBoard, entry: &NamedEntry) -> Html {
    let language = frame.language();
    let unnamed = match board.group {
        Some(_) => language.unnamed_member(),
        None => language.pick("A signed-in user", "已登录用户"),
    };
    view! {
        <li data-mine=entry.mine>
            <i data-rank=entry.rank>{entry.rank}</i>
            <bdi>{entry.name.clone().unwrap_or(unnamed.into())}</bdi>
            <b>{value_text(frame, engine, board.by, entry.value)}</b>
        </li>
    }
    .into_html()
}

fn value_text(frame: Frame<'_>, engine: &RulesEngine<'_>, by: Board, value: i64) -> String {
    let language = frame.language();
    match by {
        Board::Points | Board::Earned => language.points(value),
        Board::Current | Board::Longest => language.length(value, frame.streak_unit(frame.track)),
        Board::Month | Board::Days => language.days(value),
        Board::Amount => language.amount(value, engine.rules()),
        Board::Order => language.order(value.try_into().unwrap_or(u32::MAX)),
    }
}
