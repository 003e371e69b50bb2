//! No route or page tells a user of other users' ids, or of groups and private tracks that are not
//! theirs.
//!
//! Each test sends every request that `routes` lists as one caller. It looks for the `world`'s
//! secrets in each answer, and compares the answer about a secret with that about nothing.

mod answer;
mod routes;
mod world;

use std::collections::BTreeSet;

use self::answer::Answer;
use self::routes::{Place, Probe, Route, all_routes};
use self::world::{Caller, DRAW, ITEM, OFFER, TRACK, World};

/// A former member's own days and events still name their track by its id.
const OWN_RECORDS: [&str; 4] = [
    "/v1/me/ledger",
    "/v1/me/export",
    "/settings/export",
    "/history",
];

struct Audit<'a> {
    world: &'a World,
    caller: Caller,
    faults: BTreeSet<String>,
    /// Those of the secrets that the caller may know which some answer has had.
    shown: BTreeSet<&'a str>,
}

impl<'a> Audit<'a> {
    async fn of(caller: Caller, world: &'a World) -> Self {
        let mut audit = Self {
            world,
            caller,
            faults: BTreeSet::new(),
            shown: BTreeSet::new(),
        };
        // The reads come first, since one of the writes makes a member leave their group.
        let mut routes = all_routes();
        routes.sort_by_key(Route::is_write);
        for route in &routes {
            audit.go_through(route).await;
        }
        audit
    }

    async fn go_through(&mut self, route: &Route) {
        let mut tracks = vec![None];
        tracks.extend(
            self.world
                .may_know(self.caller, TRACK)
                .then_some(Some(TRACK)),
        );
        for track in tracks {
            let plain = Probe::plain(track);
            let answer = self.send(route, &plain).await;
            if route.is_for_users && answer.status == 400 {
                self.blame(route, &plain, "needs an entry in `routes` that it accepts");
            }
            for (place, id) in self.ids_to_ask_for() {
                if route.takes(place) && !(place == Place::Track && track.is_some()) {
                    self.ask_for(route, plain.naming(place, id)).await;
                }
            }
        }
    }

    fn ids_to_ask_for(&self) -> Vec<(Place, &'a str)> {
        let mut ids = vec![(Place::Track, TRACK), (Place::Offer, OFFER)];
        ids.extend([TRACK, DRAW, ITEM].map(|id| (Place::Path, id)));
        for group in self.world.groups() {
            ids.extend([(Place::Path, group), (Place::Group, group)]);
        }
        ids
    }

    async fn ask_for(&mut self, route: &Route, probe: Probe) {
        if self.world.may_know(self.caller, &probe.id) {
            self.send(route, &probe).await;
            return;
        }
        let of_nothing = probe.of_nothing();
        // A write's first answer can differ from those to its repeats.
        if route.is_write() {
            self.send(route, &of_nothing).await;
        }
        let expected = self.send(route, &of_nothing).await.comparable();
        let found = self.send(route, &probe).await.comparable();
        if found != expected {
            let fault = format!("answers {found:?}, but {expected:?} for an unknown id");
            self.blame(route, &probe, &fault);
        }
    }

    /// Sends the request, and looks for every secret in its answer.
    async fn send(&mut self, route: &Route, probe: &Probe) -> Answer {
        let request = route.request(&self.world.daybit, probe);
        let answer = Answer::to(self.world.as_caller(self.caller, request), &probe.id).await;
        if answer.status >= 500 || answer.status == 429 {
            self.blame(route, probe, &format!("answers {}", answer.status));
        }
        let text = answer.readable();
        for secret in self.world.secrets().filter(|secret| text.contains(secret)) {
            let is_own_record = self.caller == Caller::FormerMember
                && secret == TRACK
                && OWN_RECORDS.contains(&route.path.as_str());
            if self.world.may_know(self.caller, secret) {
                self.shown.insert(secret);
            } else if !is_own_record {
                self.blame(route, probe, &format!("shows {secret}"));
            }
        }
        answer
    }

    fn blame(&mut self, route: &Route, probe: &Probe, fault: &str) {
        let Route { method, path, .. } = route;
        self.faults
            .insert(format!("{method} {path} {fault}: {probe:?}"));
    }
}

async fn assert_learns_only_their_own(caller: Caller) {
    let world = World::start().await;
    let audit = Audit::of(caller, &world).await;
    let faults = Vec::from_iter(audit.faults).join("\n");
    assert!(faults.is_empty(), "{faults}");

    // Otherwise the search could be finding nothing because it cannot.
    let secrets = world.secrets();
    let known = BTreeSet::from_iter(secrets.filter(|secret| world.may_know(caller, secret)));
    assert_eq!(audit.shown, known);
}

#[tokio::test]
async fn a_visitor_with_no_credentials_learns_nothing() {
    assert_learns_only_their_own(Caller::Nobody).await;
}

#[tokio::test]
async fn an_outsider_learns_only_of_their_own_group() {
    assert_learns_only_their_own(Caller::Outsider).await;
}

#[tokio::test]
async fn a_former_member_keeps_only_their_own_records() {
    assert_learns_only_their_own(Caller::FormerMember).await;
}

#[tokio::test]
async fn a_member_learns_no_id_no_link_and_no_hidden_group() {
    assert_learns_only_their_own(Caller::Member).await;
}

#[tokio::test]
async fn a_groups_link_shows_an_outsider_only_its_name() {
    let world = World::start().await;
    let route = format!("GET /join?invite={}", world.invite);
    let request = world.as_caller(Caller::Outsider, world.daybit.request(&route));
    let text = Answer::to(request, &world.invite).await.readable();
    let mut shown = Vec::from_iter(world.secrets().filter(|secret| text.contains(secret)));
    shown.retain(|secret| !world.may_know(Caller::Outsider, secret));
    assert_eq!(shown, ["Friends name"]);
}
