//! A draw's prizes, with the chance that the user has of each now.

use daybit_shared::{Day, Draw, DrawId, Prize, StockDispenser};
use leptos::prelude::*;

use super::parts::{percent, prize_icon};
use super::{Frame, Layout, Tab};
use crate::html::{Html, IntoHtml};

/// The page that the calendar links to. `public/dialogs.js` shows its `.draw` in an embedded one.
pub fn odds(
    frame: Frame<'_>,
    dispenser: StockDispenser<'_>,
    id: &DrawId,
    draw: &Draw,
    today: Day,
) -> String {
    let title = frame.formatter().draw(id);
    let hint = frame.language().pick(
        "The draw gives one of these. The odds are yours as of now, and change when a prize runs out.",
        "每次抽奖获得其中一项。以下是你当前的中奖概率，奖品发完后概率会随之变化。",
    );
    let content = view! {
        <section class="card narrow draw">
            <h1><i data-good="draw"></i><bdi>{title.to_string()}</bdi></h1>
            <p class="hint">{hint}</p>
            {odds_table(frame, dispenser, draw)}
        </section>
        <a class="button quiet back" href=frame.track_url("/")>
            {frame.language().pick("Back to the calendar", "返回日历")}
        </a>
    };
    frame.render(title, Layout::tab(Tab::Wallet, today), content.into_html())
}

pub(super) fn odds_table(frame: Frame<'_>, dispenser: StockDispenser<'_>, draw: &Draw) -> Html {
    let language = frame.language();
    let rows = draw.prizes.iter().zip(dispenser.chances(draw));
    let rows = rows.map(|(row, chance)| odds_row(frame, &row.gives, chance, dispenser.is_guest));
    view! {
        <table class="odds">
            <thead>
                <tr>
                    <th scope="col">{language.pick("Prize", "奖品")}</th>
                    <th scope="col">{language.pick("Chance", "概率")}</th>
                </tr>
            </thead>
            <tbody>{rows.collect_view()}</tbody>
        </table>
    }
    .into_html()
}

fn odds_row(frame: Frame<'_>, prize: &Prize, chance: f64, is_guest: bool) -> Html {
    let language = frame.language();
    let name = if prize.is_nothing() {
        language.pick("No prize", "谢谢参与").into()
    } else {
        frame.formatter().unsigned_prize(prize)
    };
    let is_closed = chance == 0.0;
    let chance = match (is_closed, is_guest) {
        (false, _) => percent(chance),
        (true, true) => language.pick("Needs an account", "需要登录").into(),
        (true, false) => language.pick("None left", "已发完").into(),
    };
    view! {
        <tr data-closed=is_closed>
            <th scope="row"><span>{prize_icon(frame.formatter(), prize)}<bdi>{name}</bdi></span></th>
            <td>{chance}</td>
        </tr>
    }
    .into_html()
}
