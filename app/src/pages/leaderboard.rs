use daybit_shared::Turn;
use daybit_shared::wire::{Board, Entry};
use leptos::prelude::*;

use super::frame::{Frame, Place};
use crate::language::say;

pub struct Standings<'a> {
    pub board: Board,
    /// Users with a name. Their ids are compared with the viewer's, and never shown.
    pub entries: Vec<Entry>,
    pub viewer: &'a str,
    /// The viewer's rank and value.
    pub place: Option<(u64, i64)>,
}

pub fn leaderboard(
    frame: Frame<'_>,
    turn: &Turn<'_>,
    Standings {
        board,
        entries,
        viewer,
        place,
    }: Standings<'_>,
) -> String {
    let language = frame.language();
    let title = language.pick("Leaderboard", "排行榜");
    let value = |value: i64| {
        if board == Board::Points {
            language.points(value)
        } else {
            language.days(value)
        }
    };
    let boards = [
        (Board::Current, "current", language.pick("Streak", "连签")),
        (Board::Longest, "longest", language.pick("Longest", "最长")),
        (Board::Month, "month", language.pick("Month", "本月")),
        (Board::Points, "points", language.pick("Points", "积分")),
    ];
    let choice = |(choice, name, label)| view! { <a href=format!("?by={name}") aria-current=(choice == board).then_some("true")>{label}</a> };
    let row = |entry: &Entry| {
        view! {
            <li data-mine={entry.user == viewer}>
                <i data-rank=entry.rank>{entry.rank}</i><bdi>{entry.name.clone()}</bdi><b>{value(entry.value)}</b>
            </li>
        }
    };
    let mine = match place.map(|(rank, mine)| (rank, value(mine))) {
        Some((rank, mine)) => say!(
            language,
            "Your place: {rank}, with {mine}.",
            "你的名次：第 {rank} 名（{mine}）。"
        ),
        None => language
            .pick("Check in to take a place.", "签到即可参与排名。")
            .into(),
    };
    let invitation = turn.user().account.settings.name.is_none().then(|| {
        view! { <a href=frame.url("/settings")>{language.pick("Choose a name to be listed.", "设置昵称后即可上榜。")}</a> }
    });
    let nobody = entries.is_empty().then(
        || view! { <p class="hint">{language.pick("Nobody is listed yet.", "还没有人上榜。")}</p> },
    );
    frame.render(title, Place::Tab("leaderboard", turn.today()), || {
        view! {
            <section class="card narrow">
                <h1>{title}</h1>
                <nav class="segments" aria-label=title>{boards.into_iter().map(choice).collect_view()}</nav>
                <p class="mine" data-place=place.map(|(rank, _)| rank)>{mine}" "{invitation}</p>
                <ol class="rows board">{entries.iter().map(row).collect_view()}</ol>
                {nobody}
            </section>
        }
        .into_any()
    })
}
