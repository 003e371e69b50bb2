//! Calls to `/v1/me`.

use std::cell::RefCell;

use daybit_shared::{ClientSnapshot, Day, DayRange, Month, Price, TrackId};
use gloo_net::http::{Method, Request, RequestBuilder, Response};
use js_sys::Intl::DateTimeFormat;
use js_sys::{Array, JSON, Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortSignal, RequestInit};

use super::host;
use super::js::property;
use crate::calendar::model::{Click, Setup};

const TIMEOUT_MS: u32 = 20_000;

pub(super) struct Answer {
    pub(super) snapshot: ClientSnapshot,
    pub(super) user: String,
    pub(super) json: JsValue,
}

#[derive(Clone, Copy)]
pub(super) enum Call {
    Read,
    /// A read that also fetches the marks of an archived month.
    ReadMonth(Month),
    Write(Click),
    Pause(DayRange),
    /// Ends the pause that starts on this day.
    EndPause(Day),
}

impl Call {
    /// The path under `/v1/me`.
    fn route(self) -> String {
        match self {
            Self::Read | Self::ReadMonth(_) => String::new(),
            Self::Write(Click::CheckIn(_)) => "/check-ins".into(),
            Self::Write(Click::MakeUp { .. }) => "/make-ups".into(),
            Self::Pause(_) => "/pauses".into(),
            Self::EndPause(from) => format!("/pauses/{from}"),
        }
    }

    /// The parameters for the query or the body.
    fn arguments(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Read | Self::Write(Click::CheckIn(None)) | Self::EndPause(_) => Vec::new(),
            Self::Pause(days) => vec![("from", days.from.to_string()), ("to", days.to.to_string())],
            Self::ReadMonth(month) => vec![("month", month.to_string())],
            Self::Write(Click::CheckIn(Some(day)) | Click::MakeUp { day, .. }) => {
                vec![("day", day.to_string())]
            }
        }
    }

    fn price(self) -> Option<Price> {
        match self {
            Self::Write(Click::MakeUp { price, .. }) => Some(price),
            _ => None,
        }
    }

    /// The encoded snapshot in this call's answer. A problem has none.
    fn snapshot_in(self, json: &JsValue) -> Option<String> {
        property(&self.state_in(json), "basis").as_string()
    }

    fn state_in(self, json: &JsValue) -> JsValue {
        match self {
            Self::Write(_) => property(json, "state"),
            _ => json.clone(),
        }
    }
}

fn browser_zone() -> Option<String> {
    let format = DateTimeFormat::new(&Array::new(), &Object::new());
    property(&format.resolved_options(), "timeZone").as_string()
}

pub(super) struct Client {
    base: String,
    track: TrackId,
    user_tag: Option<String>,
    /// The browser's zone. It is sent as a hint, unless the server has refused it as unknown.
    zone: RefCell<Option<String>>,
}

impl Client {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            base: setup.base.clone(),
            track: setup.track,
            user_tag: setup.user_tag.clone(),
            zone: RefCell::new(browser_zone()),
        }
    }

    /// Fails with a problem's code. If the server refuses an unknown zone or a token that has since
    /// been renewed, the call is sent again, provided that `is_same_user` still holds.
    pub(super) async fn call(
        &self,
        call: Call,
        is_same_user: impl Fn() -> bool,
    ) -> Result<Answer, String> {
        loop {
            let had_zone = self.zone.borrow().is_some();
            let token = host::token();
            let code = match self.call_once(call).await {
                Err(code) if is_same_user() => code,
                result => return result,
            };
            match code.as_str() {
                "unknown_zone" if had_zone => *self.zone.borrow_mut() = None,
                // The host has renewed the token while the old one was being refused.
                "unauthorized" if host::token() != token => {}
                _ => return Err(code),
            }
        }
    }

    async fn call_once(&self, call: Call) -> Result<Answer, String> {
        let is_online = window().navigator().on_line();
        let failure = if is_online { "unreachable" } else { "offline" };
        let json = self.send(call).await.ok_or(failure)?;
        let Some(encoded) = call.snapshot_in(&json) else {
            let code = property(&json, "code").as_string();
            return Err(code.unwrap_or(failure.into()));
        };
        let Some(snapshot) = ClientSnapshot::decode(&encoded) else {
            // The server runs another build by now, so the page has to be loaded again.
            let _ = window().location().reload();
            return Err(failure.into());
        };
        let user = property(&call.state_in(&json), "user").as_string();
        Ok(Answer {
            snapshot,
            user: user.ok_or(failure)?,
            json,
        })
    }

    /// `None` if no JSON came back.
    async fn send(&self, call: Call) -> Option<JsValue> {
        let request = self.request(call)?.into();
        // `keepalive` lets a write finish after its tab is closed. Firefox honours it in these
        // options, but not on the request.
        let options = RequestInit::new();
        let is_write = !matches!(call, Call::Read | Call::ReadMonth(_));
        Reflect::set(&options, &"keepalive".into(), &is_write.into()).ok()?;
        let response = window()
            .fetch_with_request_and_init(&request, &options)
            .await
            .ok()?;
        let response = Response::from(response.unchecked_into::<web_sys::Response>());
        let text = response.text().await.ok()?;
        JSON::parse(&text).ok()
    }

    fn request(&self, call: Call) -> Option<Request> {
        let url = format!("{}/v1/me{}", self.base, call.route());
        let url = self.track.added_to(&url);
        let timeout = AbortSignal::timeout_with_u32(TIMEOUT_MS);
        let mut request = RequestBuilder::new(&url).abort_signal(Some(&timeout));
        if let Some(token) = host::token() {
            request = request.header("Authorization", &format!("Bearer {token}"));
        }
        if let Some(tag) = &self.user_tag {
            request = request.header("Daybit-User-Tag", tag);
        }
        let mut arguments = call.arguments();
        if let Some(zone) = self.zone.borrow().clone() {
            arguments.push(("zone", zone));
        }
        match call {
            Call::Read | Call::ReadMonth(_) => {
                request.method(Method::GET).query(arguments).build().ok()
            }
            Call::Write(_) => {
                arguments.push(("source", "calendar".into()));
                with_json_body(request.method(Method::POST), arguments, call.price())
            }
            Call::Pause(_) => with_json_body(request.method(Method::POST), arguments, None),
            Call::EndPause(_) => request.method(Method::DELETE).build().ok(),
        }
    }
}

fn with_json_body(
    request: RequestBuilder,
    arguments: Vec<(&str, String)>,
    price: Option<Price>,
) -> Option<Request> {
    let object = Object::new();
    for (name, value) in arguments {
        Reflect::set(&object, &name.into(), &value.into()).ok()?;
    }
    if let Some(price) = price {
        let parts = Object::new();
        Reflect::set(&parts, &"points".into(), &price.points.into()).ok()?;
        Reflect::set(&parts, &"cards".into(), &price.cards.into()).ok()?;
        Reflect::set(&object, &"price".into(), &parts).ok()?;
    }
    let body = JSON::stringify(&object).ok()?;
    request
        .header("Content-Type", "application/json")
        .body(body)
        .ok()
}
