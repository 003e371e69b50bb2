use std::sync::Arc;

use daybit_shared::{ClientSnapshot, Day, Month, Rules, RulesEngine, compact};
use hydration_context::SsrSharedContext;
use leptos::prelude::*;

use super::form::{Field, FormName, RefusedForm};
use super::frame::PAGE_BYTES;
use super::track_switch::track_switch;
use super::{Frame, Layout, Tab};
use crate::calendar::{
    AMOUNT_FORM, Calendar, InitialState, PAUSE_FORM, PausableTrack, Setup, TypedPause,
};
use crate::html::{Html, IntoHtml};
use crate::language::say;

pub struct MonthPage<'a> {
    pub snapshot: ClientSnapshot,
    /// `None` means today's month, or the nearest in which the track runs.
    pub month: Option<Month>,
    pub asking: Option<Day>,
    /// The browser's zone, if its clocks differ from those of the user's.
    pub other_zone: Option<&'a str>,
    /// The user in each track that is running, if there are several tracks.
    pub running: Vec<&'a RulesEngine<'a>>,
    /// A fresh idempotency key for an amount, if the user may enter one.
    pub amount_key: Option<String>,
}

pub fn month(frame: Frame<'_>, page: MonthPage<'_>) -> String {
    let snapshot = page.snapshot;
    let shown = page.month.unwrap_or(snapshot.home_month());
    let refused = frame.refused(FormName::Calendar);
    let title = frame.language().month(shown);
    let setup = Setup {
        user_tag: frame.viewer.map(|viewer| viewer.tag.to_string()),
        sign_in_url: frame.site.sign_in_url.clone(),
        month: page.month,
        dialog_day: page.asking,
        typed_pause: refused.and_then(typed_pause),
        typed_amount: refused
            .and_then(|refused| refused.typed.get(Field::Amount).map(String::from)),
        pausable_tracks: pausable_tracks(frame, &page.running),
        ..default_setup(frame)
    };
    let pause_action = frame.action("/pauses");
    let dialogs = has_dialogs(&snapshot.rules).then(|| dialogs_script(frame));
    let mut content = String::with_capacity(PAGE_BYTES);
    view! {
        {page.other_zone.map(|zone| zone_banner(frame, zone))}
        {(!snapshot.zone_known).then(|| stand_in_zone_banner(frame, &snapshot))}
        {refused.map(|refused| refusal(frame, refused))}
        {track_switch(frame, &page.running, snapshot.today)}
    }
    .push_to(&mut content);
    push_island(&mut content, snapshot, setup);
    view! {
        <form hidden id=PAUSE_FORM method="post" action=pause_action></form>
        {page.amount_key.map(|key| amount_form(frame, key))}
        {dialogs}
    }
    .push_to(&mut content);
    let layout = Layout::tab(Tab::Calendar, shown.first_day());
    frame.render(&title, layout, Html::new(content))
}

/// The same for everyone: the calendar fills in once the host page has sent a token.
pub fn embedded(frame: Frame<'_>, today: Day) -> String {
    let title = frame.language().month(today.month());
    let snapshot = ClientSnapshot {
        today,
        ..ClientSnapshot::default()
    };
    let setup = Setup {
        embedded: true,
        ..default_setup(frame)
    };
    let mut content = String::with_capacity(PAGE_BYTES);
    push_island(&mut content, snapshot, setup);
    view! {
        <form hidden id=AMOUNT_FORM></form>
        {dialogs_script(frame)}
    }
    .push_to(&mut content);
    frame.render(&title, Layout::Embedded, Html::new(content))
}

/// For an embedded calendar that cannot start. `public/frame.js` tells the host page the code.
pub fn embedded_problem(frame: Frame<'_>, code: &'static str) -> String {
    let text = frame.language().problem(code);
    let content = view! { <p class="problem" role="alert" data-problem=code>{text}</p> };
    frame.render(text, Layout::Embedded, content.into_html())
}

fn amount_form(frame: Frame<'_>, key: String) -> Html {
    view! {
        <form hidden id=AMOUNT_FORM method="post" action=frame.action("/activities")>
            <input type="hidden" name="key" value=key/>
        </form>
    }
    .into_html()
}

/// Whether the calendar can come to have a link that opens a dialog.
fn has_dialogs(rules: &Rules) -> bool {
    rules.self_undo || rules.streak_repair.is_some() || rules.has_preferences()
}

fn dialogs_script(frame: Frame<'_>) -> Html {
    view! { <script type="module" src=frame.site.assets.dialogs.clone()></script> }.into_html()
}

/// Why a form that was sent without scripts changed nothing.
fn refusal(frame: Frame<'_>, refused: &RefusedForm) -> Html {
    let reason = refused.page_error.text(frame.language());
    let text = say!(
        frame.language(),
        "That was not saved. {reason}",
        "此操作未保存。{reason}"
    );
    view! { <p class="problem" role="alert">{text}</p> }.into_html()
}

fn typed_pause(refused: &RefusedForm) -> Option<TypedPause> {
    Some(TypedPause {
        from: refused.typed.named("from")?.parse().ok(),
        to: refused.typed.named("to")?.parse().ok(),
    })
}

fn pausable_tracks(frame: Frame<'_>, running: &[&RulesEngine<'_>]) -> Vec<PausableTrack> {
    let mut tracks = Vec::new();
    for engine in running {
        let rules = engine.rules();
        if rules.track != frame.track && rules.pause_days_per_year.get() > 0 {
            tracks.push(PausableTrack {
                title: frame.language().track(rules),
                action: Frame {
                    track: rules.track,
                    ..frame
                }
                .action("/pauses"),
                dates: rules.dates(),
                pauses: engine.pauses().collect(),
                pause_days_left: engine.pause_days_left(),
            });
        }
    }
    tracks
}

fn default_setup(frame: Frame<'_>) -> Setup {
    Setup {
        base: frame.site.base.clone(),
        track: frame.track,
        language: frame.language(),
        week_start: frame.preferences.week_start,
        has_leaderboard: frame.site.has_leaderboard,
        has_other_tracks: frame.tracks.len() > 1,
        ..Setup::default()
    }
}

fn push_island(html: &mut String, snapshot: ClientSnapshot, setup: Setup) {
    let owner = Owner::new_root(Some(Arc::new(SsrSharedContext::new_islands())));
    let basis = snapshot.encode();
    let encoded_setup = compact::encode(&setup);
    view! { <div hidden id=InitialState::ID data-basis=basis data-setup=encoded_setup></div> }
        .push_to(html);
    owner.with(|| {
        provide_context(InitialState { snapshot, setup });
        view! { <Calendar/> }.push_to(html);
    });
    owner.unset();
}

fn zone_banner(frame: Frame<'_>, zone: &str) -> Html {
    let zone = frame.language().zone(zone);
    let text = say!(
        frame.language(),
        "This device is on {zone} time. Switch?",
        "此设备的时区是{zone}，要切换吗？"
    );
    settings_banner(frame, text)
}

/// Without scripts, nothing tells the server the browser's zone.
fn stand_in_zone_banner(frame: Frame<'_>, snapshot: &ClientSnapshot) -> Html {
    let language = frame.language();
    let zone = language.zone(&snapshot.rules.zone);
    let text = say!(
        language,
        "Your days follow {zone} time until you choose your time zone.",
        "在你选择时区之前，日期按默认时区（{zone}）计算。"
    );
    view! {
        <noscript>{settings_banner(frame, text)}</noscript>
    }
    .into_html()
}

fn settings_banner(frame: Frame<'_>, text: String) -> Html {
    view! {
        <p class="banner">
            <a href=frame.url("/settings")>{text}</a>
        </p>
    }
    .into_html()
}
