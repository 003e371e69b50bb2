//! A site with groups and a private track, whose ids and names each occur in no other text.

use regex::Regex;
use reqwest::RequestBuilder;

use self::Caller::{FormerMember, Member, Nobody, Outsider};
use crate::harness::*;

const CONFIG: &str = "
    user_groups = true
    self_undo = true
    pause_days_per_year = 10
    limits = { user_requests_per_minute = 0, new_guests_per_hour = 0, failed_logins_per_minute = 0 }
    streak_repair.price = 0
    tracks.gym.goal = 1
    items.item-hamper.title = 'Hamper title'
    items.sticker = {}
    draws.draw-wheel = { title = 'Wheel title', prizes = [{ weight = 1, gives = 1 }] }
    shop.sticker = { price = 0, per_month = 1, gives.items.sticker = 1 }
    [shop.offer-basket]
    title = 'Basket title'
    track = 'track-lounge'
    price = 0
    per_month = 1
    gives.items.item-hamper = 1
    [tracks.track-lounge]
    title = 'Lounge title'
    audience = 'group-hidden'
    goal = 1
    self_undo = true
    pause_days_per_year = 10
    notices.remind_at = '20:00'
    rewards.milestones.30 = { draw = 'draw-wheel' }
";

pub(super) const TRACK: &str = "track-lounge";
pub(super) const OFFER: &str = "offer-basket";
pub(super) const ITEM: &str = "item-hamper";
pub(super) const DRAW: &str = "draw-wheel";
pub(super) const PUBLIC_OFFER: &str = "sticker";
pub(super) const PUBLIC_TRACK_WITH_GOAL: &str = "gym";

/// The track's audience.
const HIDDEN_GROUP: &str = "group-hidden";
const CLUB: &str = "group-club";
/// Every caller who is signed in is in this one. A request names it unless it is to name another.
pub(super) const OWN_GROUP: &str = "group-everyone";

const MEMBER: &str = "user-member";
const FORMER_MEMBER: &str = "user-former";
const OUTSIDER: &str = "user-outsider";
/// They are in every group, and own the one that a user made.
pub(super) const STRANGER: &str = "user-stranger";
/// These two never check in, so only their one group could show their names.
const ONLY_IN_HIDDEN_GROUP: &str = "user-hermit";
const ONLY_IN_CLUB: &str = "user-clubber";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Caller {
    Nobody,
    Outsider,
    /// They were in all that the member is in.
    FormerMember,
    Member,
}

struct Secret {
    text: String,
    known_to: &'static [Caller],
}

pub(super) struct World {
    pub(super) daybit: Daybit,
    /// The group that a user made.
    friends: String,
    /// The secret in its link.
    pub(super) invite: String,
    secrets: Vec<Secret>,
    tokens: Vec<(Caller, String)>,
}

impl World {
    pub(super) async fn start() -> Self {
        let daybit = Daybit::start(CONFIG).await;
        daybit.noon("2026-08-06").await;
        add_groups(&daybit).await;
        let friends = add_friends(&daybit).await;
        add_days(&daybit).await;
        for group in [HIDDEN_GROUP, CLUB, &friends] {
            let route = format!("DELETE /v1/groups/{group}/members/{FORMER_MEMBER}");
            daybit.send(&route, json!({})).await.is(204);
        }
        // A removal withdraws the link.
        let invite = new_invite(&daybit, &friends).await;
        // The scan that follows a day off writes to users, which changes the answers about them.
        daybit.scan_done().await;
        daybit.caught_up().await;

        let mut tokens = Vec::new();
        for (caller, user) in [
            (Outsider, OUTSIDER),
            (FormerMember, FORMER_MEMBER),
            (Member, MEMBER),
        ] {
            tokens.push((caller, daybit.user(user).token().await));
        }
        Self {
            secrets: secrets(&friends, &invite),
            daybit,
            friends,
            invite,
            tokens,
        }
    }

    pub(super) fn groups(&self) -> [&str; 3] {
        [HIDDEN_GROUP, CLUB, &self.friends]
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &str> {
        self.secrets.iter().map(|secret| secret.text.as_str())
    }

    pub(super) fn may_know(&self, caller: Caller, text: &str) -> bool {
        let secret = self.secrets.iter().find(|secret| secret.text == text);
        secret.unwrap().known_to.contains(&caller)
    }

    pub(super) fn as_caller(&self, caller: Caller, request: RequestBuilder) -> RequestBuilder {
        if caller == Nobody {
            return request;
        }
        let (_, token) = self.tokens.iter().find(|(of, _)| *of == caller).unwrap();
        request.bearer_auth(token)
    }
}

fn secrets(friends: &str, invite: &str) -> Vec<Secret> {
    let mut secrets = Vec::new();
    let mut add = |known_to, texts: &[&str]| {
        secrets.extend(texts.iter().map(|text| Secret {
            text: text.to_string(),
            known_to,
        }));
    };
    add(&[], &[STRANGER, ONLY_IN_HIDDEN_GROUP, ONLY_IN_CLUB, invite]);
    add(&[], &[HIDDEN_GROUP, "Hidden name", "Hermit name"]);
    add(&[Outsider], &[OUTSIDER]);
    add(&[FormerMember], &[FORMER_MEMBER]);
    add(
        &[Member],
        &[
            MEMBER,
            CLUB,
            "Club name",
            "Clubber name",
            friends,
            "Friends name",
        ],
    );
    add(
        &[Member],
        &[
            TRACK,
            "Lounge title",
            "Lounge holiday",
            OFFER,
            "Basket title",
        ],
    );
    add(&[Member], &[ITEM, "Hamper title", DRAW, "Wheel title"]);
    add(&[Outsider, FormerMember, Member], &["Everyone name"]);
    secrets
}

async fn add_groups(daybit: &Api) {
    for (user, name) in [
        (ONLY_IN_HIDDEN_GROUP, "Hermit name"),
        (ONLY_IN_CLUB, "Clubber name"),
        // The others have no name, which tempts a page to show their id in its place.
        (STRANGER, "Stranger"),
    ] {
        daybit
            .user(user)
            .settings(json!({ "name": name }))
            .await
            .ok();
    }
    for (id, name, last_member) in [
        (HIDDEN_GROUP, "Hidden name", ONLY_IN_HIDDEN_GROUP),
        (CLUB, "Club name", ONLY_IN_CLUB),
        (OWN_GROUP, "Everyone name", OUTSIDER),
    ] {
        let group = json!({ "name": name, "visible": id != HIDDEN_GROUP });
        daybit
            .send(&format!("PUT /v1/groups/{id}"), group)
            .await
            .ok();
        let members = json!({ "users": [STRANGER, MEMBER, FORMER_MEMBER, last_member] });
        let route = format!("POST /v1/groups/{id}/members");
        daybit.send(&route, members).await.is(204);
    }
}

async fn as_owner(daybit: &Api, route: &str) -> RequestBuilder {
    let token = daybit.user(STRANGER).token().await;
    daybit.request(route).bearer_auth(token)
}

/// Returns the group's id.
async fn add_friends(daybit: &Api) -> String {
    let form = as_owner(daybit, "POST /groups").await;
    let made = Reply::to(form.body("group_name=Friends+name")).await;
    let path = made.header("location");
    let members = json!({ "users": [MEMBER, FORMER_MEMBER] });
    let route = format!("POST /v1{path}/members");
    daybit.send(&route, members).await.is(204);
    path.rsplit('/').next().unwrap().into()
}

/// Returns the secret in the group's new link.
async fn new_invite(daybit: &Api, group: &str) -> String {
    Reply::to(as_owner(daybit, &format!("POST /groups/{group}/link")).await)
        .await
        .is(303);
    let page = Reply::to(as_owner(daybit, &format!("GET /groups/{group}")).await).await;
    let link = Regex::new("invite=([0-9a-f]+)").unwrap();
    link.captures(&page.text).unwrap()[1].into()
}

/// Gives everyone days and nudges, and the private track a day off.
async fn add_days(daybit: &Api) {
    let holiday = json!({
        "from": "2026-08-25", "to": "2026-08-25", "track": TRACK, "reason": "Lounge holiday",
    });
    daybit.send("POST /v1/days-off", holiday).await.ok();
    for user in [STRANGER, MEMBER, FORMER_MEMBER, OUTSIDER] {
        daybit.user(user).check_in().await.is(201);
    }
    for user in [STRANGER, MEMBER, FORMER_MEMBER] {
        daybit.user(user).track(TRACK).check_in().await.is(201);
    }

    daybit.at(NOW).await;
    for (sender, receiver) in [
        (STRANGER, MEMBER),
        (STRANGER, FORMER_MEMBER),
        (MEMBER, STRANGER),
        (FORMER_MEMBER, STRANGER),
    ] {
        let nudge = json!({ "group": HIDDEN_GROUP, "member": receiver });
        let sender = daybit.user(sender).track(TRACK);
        sender.send("POST", "/nudges", nudge).await.is(200);
    }
    daybit.user(STRANGER).check_in().await.is(201);
}
