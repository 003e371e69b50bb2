//! The links to a user's pages.

use daybit_shared::{Day, TrackId};
use leptos::prelude::*;

use super::{Frame, Tab};
use crate::Language;
use crate::cached_view::{CachedView, render_cached};

const TABS: [Tab; 7] = [
    Tab::Calendar,
    Tab::Year,
    Tab::History,
    Tab::Wallet,
    Tab::Leaderboard,
    Tab::Groups,
    Tab::Settings,
];

#[derive(Clone, PartialEq)]
struct Tabs {
    base: String,
    track: TrackId,
    language: Language,
    current: Tab,
    /// The year that the Year tab leads to.
    year: u32,
    has_leaderboard: bool,
    has_catalog: bool,
    has_groups: bool,
}

pub(super) fn tabs(frame: Frame<'_>, current: Tab, in_view: Day) -> impl IntoView {
    let tabs = Tabs {
        base: frame.site.base.clone(),
        track: frame.track,
        language: frame.language(),
        current,
        year: in_view.month().year(),
        has_leaderboard: frame.site.has_leaderboard,
        has_catalog: !frame.catalog.is_empty(),
        has_groups: frame.has_groups,
    };
    render_cached(&tabs)
}

impl CachedView for Tabs {
    fn view(&self) -> impl IntoView + use<> {
        let link = |tab: Tab| {
            view! {
                <a
                    data-tab=tab.name()
                    href=self.url_of(tab)
                    aria-current=(tab == self.current).then_some("page")
                >
                    <span>{tab.label(self.language)}</span>
                </a>
            }
        };
        let shown = TABS.into_iter().filter(|tab| self.shows(*tab));
        view! {
            <nav class="tabs" aria-label=self.language.pick("Pages", "页面")>
                {shown.map(link).collect_view()}
            </nav>
        }
    }
}

impl Tabs {
    fn shows(&self, tab: Tab) -> bool {
        match tab {
            Tab::Leaderboard => self.has_leaderboard,
            Tab::Wallet => self.has_catalog || self.current == Tab::Wallet,
            Tab::Groups => self.has_groups || self.current == Tab::Groups,
            _ => true,
        }
    }

    fn url_of(&self, tab: Tab) -> String {
        let path = match tab {
            Tab::Calendar => "/",
            Tab::Year => &format!("/calendar/{}", self.year),
            Tab::History => "/history",
            Tab::Wallet => "/wallet",
            Tab::Leaderboard => "/leaderboard",
            Tab::Groups => "/groups",
            Tab::Settings => "/settings",
        };
        self.track.added_to(&[&self.base, path].concat())
    }
}

impl Tab {
    /// The style sheet chooses an icon by this name.
    fn name(self) -> &'static str {
        match self {
            Self::Calendar => "calendar",
            Self::Year => "year",
            Self::History => "history",
            Self::Wallet => "wallet",
            Self::Leaderboard => "leaderboard",
            Self::Groups => "groups",
            Self::Settings => "settings",
        }
    }

    fn label(self, language: Language) -> &'static str {
        match self {
            Self::Calendar => language.pick("Calendar", "签到"),
            Self::Year => language.pick("Year", "年度"),
            Self::History => language.pick("Points", "积分"),
            Self::Wallet => language.pick("Wallet", "钱包"),
            Self::Leaderboard => language.pick("Ranking", "排行"),
            Self::Groups => language.pick("Groups", "小组"),
            Self::Settings => language.pick("Settings", "设置"),
        }
    }
}
