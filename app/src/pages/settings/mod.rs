mod account;
mod data;
mod fields;
mod tracks;

use daybit_shared::RulesEngine;
use leptos::prelude::*;

use self::account::account;
use self::fields::Fields;
use super::FormName;
use super::parts::alert;
use super::{Frame, Layout, RefusedForm, Tab, ZoneChoice};
use crate::html::{Html, IntoHtml};
use crate::language::say;

pub struct SettingsPage<'a> {
    pub zones: Vec<ZoneChoice>,
    /// If false, the zone that is shown is the browser's or the default one.
    pub has_own_zone: bool,
    pub browser_zone: Option<&'a str>,
    pub is_guest: bool,
    /// False if a proxy signed the user in, since only the proxy can sign them out.
    pub can_sign_out: bool,
    /// The private link that a guest has just asked for.
    pub link: Option<String>,
    pub was_saved: bool,
    /// The user in each running track that has a goal or a reminder to choose.
    pub tracks: Vec<&'a RulesEngine<'a>>,
}

pub fn settings(frame: Frame<'_>, engine: &RulesEngine<'_>, page: SettingsPage<'_>) -> String {
    let language = frame.language();
    let title = language.pick("Settings", "设置");
    let problem = frame
        .refused(FormName::Settings)
        .map(|refused| refusal(frame, refused));
    let saved = page.was_saved.then(|| {
        view! { <p class="mine" role="status">{language.pick("Saved.", "已保存。")}</p> }
    });
    let offer = page
        .browser_zone
        .and_then(|zone| zone_offer(frame, engine, zone));
    let form = settings_form(frame, engine, &page);
    let account = frame.viewer.map(|viewer| account(frame, viewer, &page));
    let guest_tools = page.is_guest.then(|| data::guest_tools(frame, page.link));
    let content = view! {
        <section class="card narrow">
            <h1>{title}</h1>
            {problem}
            {saved}
            {offer}
            {form}
        </section>
        {tracks::track_preferences(frame, &page.tracks)}
        {account}
        <section class="card narrow">
            {data::export(frame)}
            {guest_tools}
        </section>
    };
    let layout = Layout::tab(Tab::Settings, engine.today());
    frame.render(title, layout, content.into_html())
}

fn refusal(frame: Frame<'_>, refused: &RefusedForm) -> Html {
    let language = frame.language();
    // A store that stopped answering may have taken the write first.
    let outcome = if refused.page_error.code == "store_unavailable" {
        language.pick("Your changes may not be saved.", "修改可能未保存。")
    } else {
        language.pick("None of your changes was saved.", "所有修改均未保存。")
    };
    view! {
        {alert(language, &refused.page_error)}
        <p class="hint">{outcome}</p>
    }
    .into_html()
}

/// Offers the browser's zone, if the user has another and may change it.
fn zone_offer(frame: Frame<'_>, engine: &RulesEngine<'_>, zone: &str) -> Option<Html> {
    let clock = engine.user().account.settings.clock(engine.rules());
    if !engine.rules().user_zones || zone == clock.zone {
        return None;
    }
    let language = frame.language();
    let name = language.zone(zone);
    let text = say!(
        language,
        "This device is on {name} time.",
        "此设备的时区是{name}。"
    );
    let form = view! {
        <form class="offer" method="post" action=frame.action("/settings")>
            <span>{text}</span>
            <button class="button quiet" name="zone" value=zone.to_string()>
                {language.pick("Switch to it", "切换")}
            </button>
        </form>
    };
    Some(form.into_html())
}

fn settings_form(frame: Frame<'_>, engine: &RulesEngine<'_>, page: &SettingsPage<'_>) -> Html {
    let fields = Fields {
        preferences: frame.preferences,
        engine,
        page,
        tracks: frame.tracks,
        has_groups: frame.has_groups,
        refused: frame.refused(FormName::Settings),
    };
    view! {
        <form class="fields" method="post" action=frame.action("/settings")>
            {fields.all()}
            <button class="button wide">{frame.language().pick("Save", "保存")}</button>
        </form>
    }
    .into_html()
}
