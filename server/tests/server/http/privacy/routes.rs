//! Every route and page, and a request that each of them accepts.
//!
//! The API's routes come from `routes.txt`, which another test keeps complete. Axum cannot list the
//! others, so they are found in the source. A new route is therefore tried without being added here.

use std::fs;
use std::path::Path;

use regex::Regex;
use reqwest::RequestBuilder;
use serde_json::Value;

use super::world::{OWN_GROUP, PUBLIC_OFFER, PUBLIC_TRACK_WITH_GOAL, STRANGER};
use crate::harness::*;

const API_ROUTES: &str = include_str!("../routes.txt");
const HTTP_SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/http");

/// These have nothing but files that were fixed when daybit was built.
const STATIC_FILES: [&str; 2] = ["assets.rs", "docs.rs"];

pub(super) struct Route {
    pub(super) method: String,
    pub(super) path: String,
    query: &'static str,
    /// The others refuse a user before they read the request.
    pub(super) is_for_users: bool,
}

/// Where a request can name something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Track,
    Path,
    Group,
    Offer,
}

/// What one request names.
#[derive(Clone, Debug)]
pub(super) struct Probe {
    track: Option<&'static str>,
    place: Option<Place>,
    /// Empty if there is no `place`.
    pub(super) id: String,
}

impl Probe {
    pub(super) fn plain(track: Option<&'static str>) -> Self {
        Self {
            track,
            place: None,
            id: String::new(),
        }
    }

    pub(super) fn naming(&self, place: Place, id: &str) -> Self {
        Self {
            track: self.track,
            place: Some(place),
            id: id.into(),
        }
    }

    /// The same request for an id that does not exist.
    pub(super) fn of_nothing(&self) -> Self {
        let mut probe = self.clone();
        probe.id.pop();
        probe.id.push('z');
        probe
    }

    fn id_in(&self, place: Place) -> Option<&str> {
        (self.place == Some(place)).then_some(&self.id)
    }
}

pub(super) fn all_routes() -> Vec<Route> {
    let of_api = API_ROUTES.lines().map(|line| line.split_once(' ').unwrap());
    let pages = page_paths();
    let of_pages = pages.iter();
    let of_pages = of_pages.flat_map(|path| [("GET", path.as_str()), ("POST", path.as_str())]);
    let mut routes = Vec::new();
    for (method, path) in of_api.chain(of_pages) {
        let is_for_users = match path.strip_prefix("/v1") {
            Some(rest) => {
                rest.starts_with("/me")
                    || (method == "GET" && matches!(rest, "/rules" | "/catalog"))
            }
            None => !path.starts_with("/admin"),
        };
        routes.extend(queries_of(path).iter().map(|query| Route {
            method: method.into(),
            path: path.into(),
            query,
            is_for_users,
        }));
    }
    routes
}

fn page_paths() -> Vec<String> {
    let route = Regex::new(r#"\.route\(\s*(?:"([^"]+)"|([^,]+))"#).unwrap();
    let mut paths = Vec::new();
    for file in files_under(Path::new(HTTP_SOURCE), "rs") {
        if STATIC_FILES.iter().any(|name| file.ends_with(name)) {
            continue;
        }
        let code = fs::read_to_string(&file).unwrap();
        for found in route.captures_iter(&code) {
            paths.push(match found.get(1) {
                Some(literal) => literal.as_str().into(),
                None => value_of_constant(&found[2], &code),
            });
        }
    }
    paths.sort();
    paths
}

fn value_of_constant(name: &str, code: &str) -> String {
    let declared = code.split_once(&format!("const {name}: &str = \""));
    let (_, rest) = declared.unwrap_or_else(|| panic!("cannot tell which path `{name}` is"));
    rest.split('"').next().unwrap().into()
}

/// The route is tried with each of these.
fn queries_of(path: &str) -> &'static [&'static str] {
    match path {
        "/v1/me/leaderboard" | "/leaderboard" => {
            &["", "by=points", "period=week", "period=day&by=order"]
        }
        "/v1/me/months" => &["from=2026-07&to=2026-08"],
        "/v1/me/summary" => &["from=2026-01-01&to=2026-12-31"],
        "/groups/{id}/remove" => &["member=0"],
        "/refused" => &["why=0"],
        _ => &[""],
    }
}

impl Route {
    pub(super) fn is_write(&self) -> bool {
        self.method != "GET"
    }

    pub(super) fn takes(&self, place: Place) -> bool {
        match place {
            Place::Path => self.path.contains("{id}"),
            Place::Track => true,
            Place::Group => self.is_for_users,
            Place::Offer => self.is_for_users && self.is_write(),
        }
    }

    pub(super) fn request(&self, daybit: &Api, probe: &Probe) -> RequestBuilder {
        let group = probe.id_in(Place::Group);
        let path = self
            .path
            .replace("{id}", probe.id_in(Place::Path).unwrap_or(OWN_GROUP))
            .replace("{user}", STRANGER)
            .replace("{date}", "2026-08")
            .replace("{day}", "2026-08-06")
            .replace("{from}", "2026-08-20");
        let mut request = daybit.request(&format!("{} {path}?{}", self.method, self.query));
        let needs_goal = path.ends_with("/activities");
        let track = probe.id_in(Place::Track).or(probe.track);
        if let Some(track) = track.or(needs_goal.then_some(PUBLIC_TRACK_WITH_GOAL)) {
            request = request.query(&[("track", track)]);
        }
        if !self.is_write() {
            return request.query(&Vec::from_iter(group.map(|id| ("group", id))));
        }

        let group = group.unwrap_or(OWN_GROUP);
        let offer = probe.id_in(Place::Offer).unwrap_or(PUBLIC_OFFER);
        // A key that came with another request before would be a conflict.
        let mut key = format!("{}-{}", self.path, probe.track.unwrap_or_default());
        if matches!(self.path.as_str(), "/v1/me/purchases" | "/wallet") {
            key += offer;
        }
        if self.path.starts_with("/v1") {
            let body = self.json_body(group, offer);
            return request.header("Idempotency-Key", key).json(&body);
        }
        // A form ignores the fields that it does not know.
        request.body(format!(
            "key={key}&offer={offer}&price=0&group={group}&member=0&group_name=New\
             &check_in=today&amount=1&days=leave&from=2026-08-20&to=2026-08-20&day=2026-08-07"
        ))
    }

    fn json_body(&self, group: &str, offer: &str) -> Value {
        match self.path.as_str() {
            "/v1/me/activities" => json!({ "amount": 1 }),
            "/v1/me/make-ups" => json!({ "day": "2026-08-05" }),
            "/v1/me/nudges" => json!({ "group": group, "member": "0" }),
            "/v1/me/pauses" => json!({ "from": "2026-08-20", "to": "2026-08-20" }),
            "/v1/me/purchases" => json!({ "offer": offer }),
            "/v1/me/undo" => json!({ "day": "2026-08-07" }),
            _ => json!({}),
        }
    }
}
