//! Every track that the user may know of, with the way to an ended one and its final ranking.

use std::cmp::Reverse;

use daybit_shared::{Day, Rules};
use leptos::prelude::*;

use super::{Frame, Layout, Tab};
use crate::html::{Html, IntoHtml};

pub fn track_list(frame: Frame<'_>, today: Day) -> String {
    let title = frame.language().pick("All check-ins", "全部活动");
    let mut tracks = Vec::from_iter(frame.tracks);
    tracks.sort_by_key(|rules| Reverse(rules.dates().to));
    let rows = tracks.into_iter().map(|rules| row(frame, rules, today));
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            <ul class="rows">{rows.collect_view()}</ul>
        </section>
    };
    let layout = Layout::tab(Tab::Calendar, today);
    frame.render(title, layout, content.into_html())
}

fn row(frame: Frame<'_>, rules: &Rules, today: Day) -> Html {
    let language = frame.language();
    let dates = rules.campaign().map(|dates| {
        let year = dates.to.month().year();
        format!("{year} · {}", language.range(dates))
    });
    let ranking = (frame.site.has_leaderboard && rules.has_ended_by(today)).then(|| {
        let href = rules.track.added_to(&frame.url("/leaderboard"));
        view! { <a class="button quiet" href=href>{language.pick("Final ranking", "最终排行")}</a> }
    });
    view! {
        <li data-track=rules.track.to_string()>
            <span>
                <a href=frame.calendar_url(rules, today)><bdi>{language.track(rules)}</bdi></a>
                <small>{dates.or(language.phase(rules, today))}</small>
            </span>
            {ranking}
        </li>
    }
    .into_html()
}
