use daybit_shared::RulesEngine;
use daybit_shared::wire::{Board, NamedEntry, Ranking, UserBoard};
use leptos::prelude::*;

use super::{Frame, Layout, Tab};
use crate::html::{Html, IntoHtml};
use crate::language::say;

pub fn leaderboard(
    frame: Frame<'_>,
    engine: &RulesEngine<'_>,
    board: Board,
    ranks: &UserBoard,
) -> String {
    let language = frame.language();
    let has_ended = engine.rules().has_ended_by(engine.today());
    let title = if has_ended {
        language.pick("Final ranking", "最终排行")
    } else {
        language.pick("Leaderboard", "排行榜")
    };
    // An ended track has no current streaks, and soon no days in this month.
    let choice = if has_ended {
        view! { <p class="hint">{language.pick("By the longest streak.", "按最长连签排名。")}</p> }
            .into_html()
    } else {
        view! { <nav class="segments" aria-label=title>{board_links(frame, board)}</nav> }
            .into_html()
    };
    let rows = ranks.entries.iter().map(|entry| row(frame, board, entry));
    let nobody = ranks.entries.is_empty().then(|| {
        let text = language.pick("Nobody is listed yet.", "还没有人上榜。");
        view! { <p class="hint">{text}</p> }
    });
    let content = view! {
        <section class="card narrow">
            <h1>{title}{frame.subtitle().map(|track| view! { <small>{track}</small> })}</h1>
            {choice}
            {own_place(frame, engine, board, ranks.place)}
            <ol class="rows board">{rows.collect_view()}</ol>
            {nobody}
        </section>
    };
    let layout = Layout::tab(Tab::Leaderboard, engine.today());
    frame.render(title, layout, content.into_html())
}

fn board_links(frame: Frame<'_>, shown: Board) -> Html {
    let language = frame.language();
    let link = |board: Board, name: &str, label: &'static str| {
        let current = (board == shown).then_some("true");
        let href = frame.track.added_to(&format!("?by={name}"));
        view! { <a href=href aria-current=current>{label}</a> }
    };
    vec![
        link(Board::Current, "current", language.pick("Streak", "连签")),
        link(Board::Longest, "longest", language.pick("Longest", "最长")),
        link(Board::Month, "month", language.pick("Month", "本月")),
        link(Board::Points, "points", language.pick("Points", "积分")),
    ]
    .into_html()
}

fn own_place(
    frame: Frame<'_>,
    engine: &RulesEngine<'_>,
    board: Board,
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
    let text = match place {
        Some(Ranking { rank, value }) => {
            let value = value_text(frame, board, value);
            say!(
                language,
                "Your place: {rank}, with {value}.",
                "你的名次：第 {rank} 名（{value}）。"
            )
        }
        None if engine.rules().has_ended_by(engine.today()) => {
            say!(language, "You did not take part.", "你没有参加本次活动。")
        }
        None => say!(language, "Check in to take a place.", "签到即可参与排名。"),
    };
    let is_nameless = frame.viewer.is_some_and(|viewer| viewer.name.is_none());
    let invitation = is_nameless.then(|| {
        let text = language.pick("Choose a name to be listed.", "设置昵称后即可上榜。");
        view! { <a href=frame.url("/settings")>{text}</a> }
    });
    view! {
        <p class="mine" data-place=place.map(|place| place.rank)>
            {text}
            " "
            {invitation}
        </p>
    }
    .into_html()
}

fn row(frame: Frame<'_>, board: Board, entry: &NamedEntry) -> Html {
    let unnamed = frame.language().pick("A signed-in user", "已登录用户");
    view! {
        <li data-mine=entry.mine>
            <i data-rank=entry.rank>{entry.rank}</i>
            <bdi>{entry.name.clone().unwrap_or(unnamed.into())}</bdi>
            <b>{value_text(frame, board, entry.value)}</b>
        </li>
    }
    .into_html()
}

fn value_text(frame: Frame<'_>, board: Board, value: i64) -> String {
    let language = frame.language();
    match board {
        Board::Points | Board::Earned => language.points(value),
        Board::Current | Board::Longest => language.length(value, frame.streak_unit(frame.track)),
        Board::Month | Board::Days => language.days(value),
        Board::Amount | Board::Order => value.to_string(),
    }
}
