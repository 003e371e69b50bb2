mod data;
mod fields;

use daybit_shared::Turn;
use daybit_shared::wire::Problem;
use leptos::prelude::*;

use super::parts::alert;
use super::{Frame, Place, Tab};
use crate::html::{Html, IntoHtml};
use crate::language::say;

pub struct SettingsPage<'a> {
    pub zones: Vec<&'static str>,
    pub browser_zone: Option<&'a str>,
    pub is_guest: bool,
    /// The private link that a guest has just asked for.
    pub link: Option<String>,
    pub problem: Option<Problem>,
    pub was_saved: bool,
}

pub fn settings(frame: Frame<'_>, turn: &Turn<'_>, page: SettingsPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Settings", "设置");
    let problem = page
        .problem
        .as_ref()
        .map(|problem| alert(language, problem));
    let saved = page.was_saved.then(|| {
        view! { <p class="mine" role="status">{language.pick("Saved.", "已保存。")}</p> }
    });
    let offer = page
        .browser_zone
        .and_then(|zone| zone_offer(frame, turn, zone));
    let guest_tools = page.is_guest.then(|| data::guest_tools(frame, page.link));
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {problem}
            {saved}
            {offer}
            {settings_form(frame, turn, &page.zones)}
        </section>
        <section class="card narrow">
            {data::export(frame)}
            {guest_tools}
        </section>
    };
    let place = Place::tab(Tab::Settings, turn.today());
    frame.render(title, place, content.into_html())
}

/// Offers the browser's zone, if the user has another and may change it.
fn zone_offer(frame: Frame<'_>, turn: &Turn<'_>, zone: &str) -> Option<Html> {
    let clock = turn.user().account.settings.clock(turn.rules());
    if !turn.rules().user_zones || zone == clock.zone {
        return None;
    }
    let language = frame.language();
    let text = say!(
        language,
        "This device is on {zone} time.",
        "此设备的时区是 {zone}。"
    );
    let form = view! {
        <form class="offer" method="post" action=frame.url("/settings")>
            <span>{text}</span>
            <button class="button quiet" name="zone" value=zone.to_string()>
                {language.pick("Switch to it", "切换")}
            </button>
        </form>
    };
    Some(form.into_html())
}

fn settings_form(frame: Frame<'_>, turn: &Turn<'_>, zones: &[&str]) -> Html {
    let language = frame.language();
    let name = turn.user().account.settings.name.clone();
    let clock = turn
        .rules()
        .user_zones
        .then(|| fields::clock(language, turn, zones));
    view! {
        <form class="fields" method="post" action=frame.url("/settings")>
            {fields::name(language, name)}
            {clock}
            {fields::week_start(frame.preferences)}
            {fields::language(frame.preferences)}
            {fields::theme(frame.preferences)}
            <button class="button wide">{language.pick("Save", "保存")}</button>
        </form>
    }
    .into_html()
}
