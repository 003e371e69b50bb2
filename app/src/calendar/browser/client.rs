//! Calls to `/v1/me`.

use std::cell::RefCell;

use daybit_shared::{ClientSnapshot, Month, TrackId};
use js_sys::Intl::DateTimeFormat;
use js_sys::{Array, JSON, Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortSignal, Headers, RequestInit, Response};

use super::host;
use super::js::property;
use crate::calendar::model::{Click, PauseChange, SentAmount, Setup};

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
    AddAmount(SentAmount),
    ChangePauses(PauseChange),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Get,
    Post,
    Delete,
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Delete => "DELETE",
        }
    }
}

impl Call {
    fn method(self) -> Method {
        match self {
            Self::Read | Self::ReadMonth(_) => Method::Get,
            Self::Write(_) | Self::AddAmount(_) | Self::ChangePauses(PauseChange::Set(_)) => {
                Method::Post
            }
            Self::ChangePauses(PauseChange::End(_)) => Method::Delete,
        }
    }

    /// The path under `/v1/me`.
    fn route(self) -> String {
        match self {
            Self::Read | Self::ReadMonth(_) => String::new(),
            Self::Write(Click::CheckIn(_)) => "/check-ins".into(),
            Self::Write(Click::MakeUp { .. }) => "/make-ups".into(),
            Self::AddAmount(_) => "/activities".into(),
            Self::ChangePauses(PauseChange::Set(_)) => "/pauses".into(),
            Self::ChangePauses(PauseChange::End(from)) => format!("/pauses/{from}"),
        }
    }

    /// The parameters for the query or the body.
    fn arguments(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Read | Self::ChangePauses(PauseChange::End(_)) => Vec::new(),
            Self::Write(Click::CheckIn(None)) | Self::AddAmount(_) => {
                vec![("source", "calendar".into())]
            }
            Self::ChangePauses(PauseChange::Set(days)) => {
                vec![("from", days.from.to_string()), ("to", days.to.to_string())]
            }
            Self::ReadMonth(month) => vec![("month", month.to_string())],
            Self::Write(Click::CheckIn(Some(day)) | Click::MakeUp { day, .. }) => {
                vec![("source", "calendar".into()), ("day", day.to_string())]
            }
        }
    }

    /// The encoded snapshot in this call's answer. A problem has none.
    fn snapshot_in(self, json: &JsValue) -> Option<String> {
        property(&self.state_in(json), "basis").as_string()
    }

    fn state_in(self, json: &JsValue) -> JsValue {
        match self {
            Self::Write(_) | Self::AddAmount(_) => property(json, "state"),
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
        let path = format!("{}/v1/me{}", self.base, call.route());
        let mut url = self.track.added_to(&path);
        let mut arguments = call.arguments();
        if let Some(zone) = self.zone.borrow().clone() {
            arguments.push(("zone", zone));
        }
        let method = call.method();
        let headers = self.headers(call)?;
        let options = RequestInit::new();
        match method {
            Method::Get => url = with_query(url, &arguments),
            Method::Post => {
                headers.set("Content-Type", "application/json").ok()?;
                options.set_body(&json_body(call, arguments)?);
            }
            Method::Delete => {}
        }
        options.set_method(method.name());
        options.set_headers(&headers);
        options.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)));
        // `keepalive` lets a write finish after its tab is closed.
        let is_write = method != Method::Get;
        Reflect::set(&options, &"keepalive".into(), &is_write.into()).ok()?;

        let response = window().fetch_with_str_and_init(&url, &options).await;
        let response: Response = response.ok()?.unchecked_into();
        response.json().ok()?.await.ok()
    }

    fn headers(&self, call: Call) -> Option<Headers> {
        let headers = Headers::new().ok()?;
        if let Some(token) = host::token() {
            headers
                .set("Authorization", &format!("Bearer {token}"))
                .ok()?;
        }
        if let Some(tag) = &self.user_tag {
            headers.set("Daybit-User-Tag", tag).ok()?;
        }
        if let Call::AddAmount(SentAmount { nonce, .. }) = call {
            let key = format!("calendar-{nonce}");
            headers.set("Idempotency-Key", &key).ok()?;
        }
        Some(headers)
    }
}

fn with_query(mut url: String, arguments: &[(&str, String)]) -> String {
    for (name, value) in arguments {
        let separator = if url.contains('?') { '&' } else { '?' };
        let value = String::from(js_sys::encode_uri_component(value));
        url = format!("{url}{separator}{name}={value}");
    }
    url
}

fn json_body(call: Call, arguments: Vec<(&str, String)>) -> Option<JsValue> {
    let object = Object::new();
    for (name, value) in arguments {
        Reflect::set(&object, &name.into(), &value.into()).ok()?;
    }
    if let Call::AddAmount(SentAmount { amount, .. }) = call {
        Reflect::set(&object, &"amount".into(), &amount.into()).ok()?;
    }
    if let Call::Write(Click::MakeUp { price, .. }) = call {
        let parts = Object::new();
        Reflect::set(&parts, &"points".into(), &price.points.into()).ok()?;
        Reflect::set(&parts, &"cards".into(), &price.cards.into()).ok()?;
        Reflect::set(&object, &"price".into(), &parts).ok()?;
    }
    JSON::stringify(&object).ok().map(JsValue::from)
}
