//! The page that shows two users side by side, before one is merged into the other.

use daybit_shared::wire::{State, UserId};
use daybit_shared::{Amounts, Items, TrackId};
use leptos::prelude::*;

use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Frame, Layout};

pub struct MergePage {
    pub kept: MergeSide,
    pub erased: MergeSide,
    /// Names both users, like `?id=42&from=7`.
    pub query: String,
    /// The query that would keep the other user. `None` if that cannot be done.
    pub swapped_query: Option<String>,
}

pub struct MergeSide {
    /// In the default track.
    pub state: State,
    /// In each track that the user has written to.
    pub tracks: Vec<State>,
    /// The query of the user's own page.
    pub query: String,
}

impl MergeSide {
    fn state_in(&self, track: TrackId) -> Option<&State> {
        self.tracks.iter().find(|state| state.track == track)
    }
}

const PATH: &str = "/admin/user/merge";
const NO_VALUE: &str = "–";

pub fn merge(frame: Frame<'_>, page: &MergePage) -> String {
    let language = frame.language();
    let title = language.pick("Merge two users", "合并两位用户");
    let content = view! {
        {toolbar(frame)}
        <section class="card narrow">
            <h1>{title}</h1>
            {comparison(frame, page)}
            <p class="hint">{what_moves(language, &page.erased.state.user)}</p>
            {form(frame, page)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

fn comparison(frame: Frame<'_>, page: &MergePage) -> Html {
    let language = frame.language();
    let heading = |side: &MergeSide, fate: &'static str, label: &'static str| {
        view! {
            <th scope="col" data-fate=fate>
                <small>{label}</small>
                <a href=frame.url(&format!("/admin/user{}", side.query))>
                    <bdi>{side.state.user.to_string()}</bdi>
                </a>
            </th>
        }
    };
    let tracks = frame.tracks.iter();
    let tracks = tracks.filter_map(|rules| track_rows(frame, page, rules.track));
    view! {
        <table class="side-by-side">
            <thead>
                <tr>
                    <th scope="row">{language.pick("User", "用户")}</th>
                    {heading(&page.kept, "kept", language.pick("Is kept", "保留"))}
                    {heading(&page.erased, "erased", language.pick("Is erased", "删除"))}
                </tr>
            </thead>
            {account_rows(frame, page)}
            {tracks.collect_view()}
        </table>
    }
    .into_html()
}

fn account_rows(frame: Frame<'_>, page: &MergePage) -> Html {
    let language = frame.language();
    let states = [Some(&page.kept.state), Some(&page.erased.state)];
    let line = |english, chinese, value: &dyn Fn(&State) -> Option<String>| {
        row(language.pick(english, chinese), states, value)
    };
    let rows = vec![
        line("Name", "昵称", &|state| state.name.clone()),
        line("Time zone", "时区", &|state| {
            Some(language.zone(&state.zone).to_string())
        }),
        line("Points", "积分", &|state| Some(state.points.to_string())),
        line("Cards", "补签卡", &|state| Some(state.cards.to_string())),
        line("Items", "物品", &|state| items_text(frame, &state.items)),
    ];
    view! { <tbody data-account="">{rows}</tbody> }.into_html()
}

/// `None` if neither user has written to the track.
fn track_rows(frame: Frame<'_>, page: &MergePage, track: TrackId) -> Option<Html> {
    let language = frame.language();
    let states = [page.kept.state_in(track), page.erased.state_in(track)];
    if states.iter().all(Option::is_none) {
        return None;
    }
    let line = |english, chinese, value: &dyn Fn(&State) -> Option<String>| {
        row(language.pick(english, chinese), states, value)
    };
    let rows = vec![
        line("Streak", "连签", &|State { streak, .. }| {
            Some(language.length(streak.current, streak.unit))
        }),
        line("Longest", "最长", &|State { streak, .. }| {
            Some(language.length(streak.longest, streak.unit))
        }),
        line("Total", "累计", &|state| {
            Some(language.days(state.streak.total))
        }),
        line("Last day", "最近签到", &|state| {
            Some(state.last_checked?.to_string())
        }),
        line("Freezes", "保护卡", &|state| {
            Some(state.freezes.to_string())
        }),
    ];
    let body = view! {
        <tbody data-track=track.to_string()>
            <tr>
                <th scope="rowgroup" colspan="3"><bdi>{frame.track_title(track)}</bdi></th>
            </tr>
            {rows}
        </tbody>
    };
    Some(body.into_html())
}

fn row(
    label: &'static str,
    states: [Option<&State>; 2],
    value: &dyn Fn(&State) -> Option<String>,
) -> Html {
    let cell = |state: Option<&State>| {
        let text = state.and_then(value).unwrap_or(NO_VALUE.into());
        view! { <td><bdi>{text}</bdi></td> }
    };
    view! { <tr><th scope="row">{label}</th>{states.map(cell)}</tr> }.into_html()
}

fn items_text(frame: Frame<'_>, items: &Items) -> Option<String> {
    let amounts = Amounts {
        items: items.clone(),
        ..Amounts::default()
    };
    (!items.is_empty()).then(|| frame.formatter().unsigned(&amounts, 0))
}

fn what_moves(language: Language, erased: &UserId) -> &'static str {
    if erased.is_guest() {
        return language.pick(
            "The user who is erased is a guest, so only their days and pauses move. Their balances are written off, \
             and their ledger is deleted. Their goal, and days that they made up or repaired, do not move to a user who has days. Nothing is paid.",
            "被删除的用户是访客，因此只转入签到记录和暂停。其余额将被核销，流水将被删除。\
             如果保留的用户已有签到记录，访客的目标和补签或修复的日子不会转入。合并不发放任何奖励。",
        );
    }
    language.pick(
        "Their days are joined in every track. Balances, codes and the ledger move to the user who is kept, \
         whose settings stay. Nothing is paid, even if the joined streak passes a milestone.",
        "各活动的签到记录将合并。余额、兑换码和流水转入保留的用户，其设置保持不变。\
         即使合并后的连签达到里程碑，也不发放奖励。",
    )
}

fn form(frame: Frame<'_>, page: &MergePage) -> Html {
    let language = frame.language();
    let erased = &page.erased.state.user;
    let warning = say!(
        language,
        "Erase “{erased}”. A merge cannot be undone",
        "删除“{erased}”，合并后无法恢复"
    );
    let swap = page.swapped_query.as_ref().map(|query| {
        let text = language.pick("Swap them", "改为保留另一位");
        view! { <a class="button quiet" href=frame.url(&format!("{PATH}{query}"))>{text}</a> }
    });
    view! {
        <form class="fields" method="post" action=frame.url(&format!("{PATH}{}", page.query))>
            <label class="wide">
                <input type="checkbox" name="sure" required/>
                <span>{warning}</span>
            </label>
            <button class="button danger">{language.pick("Merge", "合并")}</button>
            {swap}
        </form>
    }
    .into_html()
}
