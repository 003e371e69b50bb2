use daybit_shared::Day;
use leptos::prelude::*;

use super::frame::{Frame, Place};
use crate::Language;

impl Frame<'_> {
    pub(super) fn header(self, place: Place) -> impl IntoView {
        let language = self.language();
        let other = language.pick(Language::Chinese, Language::English);
        let tabs = if let Place::Tab(current, today) = place {
            Some(self.tabs(current, today))
        } else {
            None
        };
        let (home, name) = if place == Place::Console {
            ("/admin", language.pick("daybit console", "daybit 控制台"))
        } else {
            ("/", "daybit")
        };
        view! {
            <header>
                <a class="brand" href=self.url(home)>{name}</a>
                {tabs}
                <a class="language" href=format!("{}lang={}", self.here, other.tag()) lang=other.tag()>{other.pick("English", "中文")}</a>
            </header>
        }
    }

    fn tabs(self, current: &'static str, today: Day) -> impl IntoView {
        let (language, year) = (
            self.language(),
            format!("/calendar/{}", today.month().year()),
        );
        let tabs = [
            ("calendar", "/", language.pick("Calendar", "签到")),
            ("year", &year, language.pick("Year", "年度")),
            ("history", "/history", language.pick("Points", "积分")),
            (
                "leaderboard",
                "/leaderboard",
                language.pick("Ranking", "排行"),
            ),
            ("settings", "/settings", language.pick("Settings", "设置")),
        ];
        let shown = tabs
            .into_iter()
            .filter(|(name, ..)| *name != "leaderboard" || self.site.has_leaderboard);
        let tab = |(name, path, label): (&'static str, &str, &'static str)| {
            view! { <a data-tab=name href=self.url(path) aria-current=(name == current).then_some("page")>{label}</a> }
        };
        view! { <nav class="tabs" aria-label=language.pick("Pages", "页面")>{shown.map(tab).collect_view()}</nav> }
    }
}
