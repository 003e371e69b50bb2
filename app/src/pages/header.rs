//! The links above a page.

use daybit_shared::Day;
use leptos::prelude::*;

use super::{Frame, Place, Tab, Viewer};
use crate::language::{Language, say};

const TABS: [Tab; 6] = [
    Tab::Calendar,
    Tab::Year,
    Tab::History,
    Tab::Wallet,
    Tab::Leaderboard,
    Tab::Settings,
];

pub(super) fn header(frame: Frame<'_>, place: Place) -> impl IntoView {
    let tabs = match place {
        Place::Tab { tab, in_view } => Some(tabs(frame, tab, in_view)),
        Place::Alone | Place::Console | Place::Embedded => None,
    };
    view! {
        <header>
            {brand(frame, place)}
            {tabs}
            {frame.viewer.map(|viewer| viewer_link(frame, viewer))}
            {language_switch(frame)}
        </header>
    }
}

fn brand(frame: Frame<'_>, place: Place) -> impl IntoView {
    let link = |home: &str, text: String| {
        view! { <a class="brand" href=frame.url(home)><bdi>{text}</bdi></a> }
    };
    let name = &frame.site.name;
    if place == Place::Console {
        let text = say!(frame.language(), "{name} console", "{name} 控制台");
        link("/admin", text)
    } else {
        link("/", name.clone())
    }
}

fn viewer_link(frame: Frame<'_>, viewer: Viewer<'_>) -> impl IntoView {
    let language = frame.language();
    let label = viewer.label(language).to_string();
    let description = say!(language, "Signed in as {label}", "当前身份：{label}");
    view! {
        <a class="viewer" href=frame.url("/settings#account") aria-label=description dir="auto">
            {label}
        </a>
    }
}

fn language_switch(frame: Frame<'_>) -> impl IntoView {
    let other = frame.language().pick(Language::Chinese, Language::English);
    let href = format!("{}lang={}", frame.here, other.tag());
    view! {
        <a class="language" href=href lang=other.tag()>
            {other.pick("English", "中文")}
        </a>
    }
}

fn tabs(frame: Frame<'_>, current: Tab, in_view: Day) -> impl IntoView {
    let language = frame.language();
    let is_shown = |tab: &Tab| match tab {
        Tab::Leaderboard => frame.site.has_leaderboard,
        Tab::Wallet => !frame.catalog.is_empty() || current == Tab::Wallet,
        _ => true,
    };
    let link = |tab: Tab| {
        view! {
            <a
                data-tab=tab.name()
                href=tab.url(frame, in_view)
                aria-current=(tab == current).then_some("page")
            >
                {tab.label(language)}
            </a>
        }
    };
    view! {
        <nav class="tabs" aria-label=language.pick("Pages", "页面")>
            {TABS.into_iter().filter(is_shown).map(link).collect_view()}
        </nav>
    }
}

impl Tab {
    /// The style sheet picks an icon by this.
    fn name(self) -> &'static str {
        match self {
            Self::Calendar => "calendar",
            Self::Year => "year",
            Self::History => "history",
            Self::Wallet => "wallet",
            Self::Leaderboard => "leaderboard",
            Self::Settings => "settings",
        }
    }

    fn url(self, frame: Frame<'_>, in_view: Day) -> String {
        match self {
            Self::Calendar => frame.track_url("/"),
            Self::Year => frame.track_url(&format!("/calendar/{}", in_view.month().year())),
            Self::History => frame.track_url("/history"),
            Self::Wallet => frame.track_url("/wallet"),
            Self::Leaderboard => frame.track_url("/leaderboard"),
            Self::Settings => frame.track_url("/settings"),
        }
    }

    fn label(self, language: Language) -> &'static str {
        match self {
            Self::Calendar => language.pick("Calendar", "签到"),
            Self::Year => language.pick("Year", "年度"),
            Self::History => language.pick("Points", "积分"),
            Self::Wallet => language.pick("Wallet", "钱包"),
            Self::Leaderboard => language.pick("Ranking", "排行"),
            Self::Settings => language.pick("Settings", "设置"),
        }
    }
}
