//! Every track and draw, and the way to a new one and to the catalog.

use std::sync::Arc;

use daybit_shared::{Day, Draw, DrawId, Phase, Rules};
use leptos::prelude::*;

use super::names::draw_name;
use crate::console::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Frame, Layout};

/// `older` names the parts of the server's file that were skipped, because they are out of date.
pub fn rules_list(frame: Frame<'_>, tracks: &[Arc<Rules>], older: &[String], today: Day) -> String {
    let language = frame.language();
    let title = language.pick("Tracks", "签到活动");
    let rows = tracks.iter().map(|track| row(frame, track, today));
    let content = view! {
        {toolbar(frame)}
        <section class="card">
            <h1>{title}</h1>
            {older_file_warning(frame, older)}
            <ul class="rows">{rows.collect_view()}</ul>
            {frame.may_post_to("/admin/rules/track").then(|| new_track_form(frame))}
        </section>
        <section class="card">
            <h2>{language.pick("Items and the shop", "物品与商城")}</h2>
            <p class="hint">{language.pick("This form also says when points expire.", "积分有效期也在此设置。")}</p>
            {catalog_link(frame)}
        </section>
        {draws(frame)}
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn older_file_warning(frame: Frame<'_>, older: &[String]) -> Option<Html> {
    if older.is_empty() {
        return None;
    }
    let parts = older.join(", ");
    let text = say!(
        frame.language(),
        "This server's configuration file is out of date for {parts}, so that text is not applied. \
         Update the file, or send the server SIGHUP to go back to it.",
        "本服务器的配置文件中，{parts} 的内容已过时，因此未生效。\
         请更新文件；如需恢复为该内容，请向服务器发送 SIGHUP。"
    );
    Some(view! { <p class="problem" role="alert">{text}</p> }.into_html())
}

fn row(frame: Frame<'_>, rules: &Rules, today: Day) -> Html {
    let language = frame.language();
    let mut notes = vec![rules.track.to_string()];
    notes.extend(
        rules
            .starts
            .map(|day| say!(language, "from {day}", "自 {day}")),
    );
    notes.extend(rules.ends.map(|day| say!(language, "to {day}", "至 {day}")));
    let audience = rules.audience.as_ref();
    notes.extend(audience.map(|id| say!(language, "only for the group {id}", "仅限小组 {id}")));
    let state = match rules.phase(today) {
        Phase::ToCome { .. } => language.pick("To come", "未开始"),
        Phase::Running => language.pick("Running", "进行中"),
        Phase::Ended { .. } => language.pick("Ended", "已结束"),
    };
    view! {
        <li>
            <span>
                <a href=frame.url(&format!("/admin/rules/track?id={}", rules.track))>
                    <bdi>{language.track(rules)}</bdi>
                </a>
                <small>{notes.join(" · ")}</small>
            </span>
            <b data-spent=!rules.runs_on(today)>{state}</b>
        </li>
    }
    .into_html()
}

fn new_track_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    view! {
        <form class="fields range" action=frame.url("/admin/rules/track")>
            <label class="field">
                {language.pick("New track's id: a-z, 0-9 and -", "新活动的 ID：a-z、0-9 和 -")}
                <input name="id" required pattern="[a-z0-9\\-]{1,32}"/>
            </label>
            <button class="button">{language.pick("Begin a track", "新建活动")}</button>
        </form>
    }
    .into_html()
}

pub(in crate::console) fn catalog_link(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let path = "/admin/rules/catalog";
    let label = if frame.may_post_to(path) {
        language.pick("Edit items and offers", "编辑物品与商品")
    } else {
        language.pick("See items and offers", "查看物品与商品")
    };
    view! { <a class="button quiet" href=frame.url(path)>{label}</a> }.into_html()
}

fn draws(frame: Frame<'_>) -> Html {
    let language = frame.language();
    let hint = language.pick(
        "A draw gives one of its prizes at random. Choose it in a track's prize, or sell it as an offer.",
        "抽奖会随机发放其中一个奖项。可以把它设为活动奖励，也可以作为商品出售。",
    );
    let row = |(id, draw): (&DrawId, &Draw)| {
        let prizes = language.count(draw.prizes.len() as u32, "prize", "个奖项");
        view! {
            <li>
                <span>
                    <a href=frame.url(&format!("/admin/rules/draw?id={id}"))>
                        <bdi>{draw_name(frame, id).to_string()}</bdi>
                    </a>
                    <small>{format!("{id} · {prizes}")}</small>
                </span>
            </li>
        }
    };
    let draws = &frame.catalog.draws;
    let list = (!draws.is_empty())
        .then(|| view! { <ul class="rows">{draws.iter().map(row).collect_view()}</ul> });
    view! {
        <section class="card">
            <h2>{language.pick("Lucky draws", "抽奖")}</h2>
            <p class="hint">{hint}</p>
            {list}
            {frame.may_post_to("/admin/rules/draw").then(|| new_draw_form(frame))}
        </section>
    }
    .into_html()
}

fn new_draw_form(frame: Frame<'_>) -> Html {
    let language = frame.language();
    view! {
        <form class="fields range" action=frame.url("/admin/rules/draw")>
            <label class="field">
                {language.pick("New draw's id: a-z, 0-9, - and _", "新抽奖的 ID：a-z、0-9、- 和 _")}
                <input name="id" required pattern="[a-z0-9_\\-]{1,32}"/>
            </label>
            <button class="button">{language.pick("Begin a draw", "新建抽奖")}</button>
        </form>
    }
    .into_html()
}
