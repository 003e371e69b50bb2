//! The chance of each of a draw's prizes.

use daybit_shared::{Draw, Forecast, Stock, Supply};
use leptos::prelude::*;

use super::names::prize_text;
use crate::html::{Html, IntoHtml};
use crate::pages::Frame;
use crate::pages::parts::percent;

/// It has a second column of chances once a prize has run out.
pub(super) fn odds(frame: Frame<'_>, draw: &Draw, stock: &Stock) -> Html {
    let language = frame.language();
    let catalog = frame.catalog;
    let [configured, now] = [Supply::Full, Supply::Left(stock)]
        .map(|supply| Forecast { catalog, supply }.chances(draw));
    let differs = now != configured;
    let row = |index: usize| {
        let chance_now = if now[index] == 0.0 {
            language.pick("Run out", "已发完").into()
        } else {
            percent(now[index])
        };
        view! {
            <tr>
                <td>{index + 1}</td>
                <th scope="row"><bdi>{prize_text(frame, &draw.prizes[index].gives)}</bdi></th>
                <td>{percent(configured[index])}</td>
                {differs.then(|| view! { <td>{chance_now}</td> })}
            </tr>
        }
    };
    let heading = |text: &'static str| view! { <th scope="col">{text}</th> }.into_html();
    let mut headings = vec![
        heading(language.pick("No.", "序号")),
        heading(language.pick("Prize", "奖项")),
        heading(language.pick("Chance", "概率")),
    ];
    headings.extend(differs.then(|| heading(language.pick("Now", "当前"))));
    let label = language.pick("Odds", "中奖概率");
    view! {
        <div class="odds-table" role="region" aria-label=label tabindex="0">
            <table class="numbers">
                <thead><tr>{headings}</tr></thead>
                <tbody>{(0..draw.prizes.len()).map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_html()
}
