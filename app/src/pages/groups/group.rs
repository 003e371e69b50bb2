//! The page of one group, in one track.

use daybit_shared::wire::OwnGroup;
use daybit_shared::{Day, RulesEngine};
use leptos::prelude::*;

use super::members::members_card;
use super::{GroupNews, fields, owner, path};
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::pages::leaderboard::{ShownBoard, weekly_card};
use crate::pages::{Flash, Frame, Layout, Tab};

pub struct GroupPage<'a> {
    pub group: &'a OwnGroup,
    pub role: Role,
    /// `None` if the boards are off.
    pub week: Option<ShownBoard>,
}

/// What the viewer may do to a group.
pub enum Role {
    Owner {
        /// The absolute link that invites. `None` while it is withdrawn.
        link: Option<String>,
    },
    Member,
    /// An API key made the group, and decides who is in it.
    Enrolled,
}

pub fn group(frame: Frame<'_>, engine: &RulesEngine<'_>, page: &GroupPage<'_>) -> String {
    let group = page.group;
    let title = frame.language().group(group.name.as_deref());
    let mut cards = vec![overview(frame, engine, group), members_card(frame, group)];
    cards.extend(
        page.week
            .iter()
            .map(|week| weekly_card(frame, engine, week)),
    );
    if let Role::Owner { link } = &page.role
        && frame.site.has_user_groups
    {
        let is_wanted = group.size == 1 || has_link_changed(frame);
        let place = if is_wanted { 1 } else { cards.len() };
        cards.insert(place, owner::invite_card(frame, group, link.as_deref()));
    }
    cards.extend(settings(frame, page));
    let layout = Layout::tab(Tab::Groups, engine.today());
    frame.render(&title, layout, cards.into_html())
}

fn has_link_changed(frame: Frame<'_>) -> bool {
    use GroupNews::{LinkMade, LinkWithdrawn, MemberRemoved};
    matches!(
        frame.flash,
        Some(Flash::Group(LinkMade | LinkWithdrawn | MemberRemoved))
    )
}

fn overview(frame: Frame<'_>, engine: &RulesEngine<'_>, group: &OwnGroup) -> Html {
    let language = frame.language();
    view! {
        <section class="card narrow">
            <h1><bdi>{language.group(group.name.as_deref())}</bdi></h1>
            {track_links(frame, group, engine.today())}
            {nudges_received(frame, engine, group)}
            {figures(language, group)}
        </section>
    }
    .into_html()
}

/// `None` if there is no other track to choose.
fn track_links(frame: Frame<'_>, group: &OwnGroup, today: Day) -> Option<Html> {
    let language = frame.language();
    let url = frame.url(&path(group, ""));
    let mut links = Vec::new();
    for rules in frame.tracks {
        let is_shown = rules.track == frame.track;
        if is_shown || rules.runs_on(today) {
            links.push(view! {
                <a href=rules.track.added_to(&url) aria-current=is_shown.then_some("true")>
                    <bdi>{language.track(rules)}</bdi>
                </a>
            });
        }
    }
    let label = language.pick("Check-ins", "签到活动");
    (links.len() > 1)
        .then(|| view! { <nav class="pills" aria-label=label>{links}</nav> }.into_html())
}

fn nudges_received(frame: Frame<'_>, engine: &RulesEngine<'_>, group: &OwnGroup) -> Option<Html> {
    let language = frame.language();
    let text = language.nudges_received(group)?;
    let today = engine.today();
    let is_open = engine.rules().runs_on(today) && !engine.status(today).is_checked();
    let link = is_open.then(|| {
        view! { <a href=frame.track_url("/")>{language.pick("Open the calendar", "去签到")}</a> }
    });
    Some(view! { <p class="mine" data-nudged="">{text}" "{link}</p> }.into_html())
}

fn figures(language: Language, group: &OwnGroup) -> Option<Html> {
    let figure = |name: &'static str, label: &'static str, value: String| {
        view! {
            <div data-summary=name>
                <dt>{label}</dt>
                <dd>{value}</dd>
            </div>
        }
    };
    let turnout = language.turnout(group)?;
    let shared_streak = group.shared_streak.map(|streak| {
        let label = language.pick("Shared streak", "全员连签");
        figure("shared", label, language.days(streak.current))
    });
    let figures = view! {
        <dl class="year-summary">
            {figure("today", language.pick("Checked in today", "今日已签"), turnout)}
            {shared_streak}
        </dl>
    };
    Some(figures.into_html())
}

fn settings(frame: Frame<'_>, page: &GroupPage<'_>) -> Option<Html> {
    let language = frame.language();
    let tools = match page.role {
        Role::Enrolled => return None,
        Role::Member => None,
        Role::Owner { .. } => Some(owner::tools(frame, page.group)),
    };
    let card = view! {
        <section class="card narrow" id="settings">
            {fields::refusal(frame)}
            {tools}
            <a class="button danger" href=frame.track_url(&path(page.group, "/leave"))>
                {language.pick("Leave the group", "退出小组")}
            </a>
        </section>
    };
    Some(card.into_html())
}
