//! Calls to `/v1/me`.

use daybit_shared::{ClientSnapshot, Month};
use gloo_net::http::{Method, Request, RequestBuilder};
use js_sys::Intl::DateTimeFormat;
use js_sys::{Array, JSON, Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::AbortSignal;

use super::{Controller, host, property};
use crate::calendar::model::Click;

const TIMEOUT_MS: u32 = 20_000;

pub(super) struct Answer {
    pub(super) snapshot: ClientSnapshot,
    pub(super) json: JsValue,
}

#[derive(Clone, Copy)]
pub(super) enum Call {
    Read,
    /// Also brings the marks of an archived month.
    ReadMonth(Month),
    Write(Click),
}

impl Call {
    /// Under `/v1/me`.
    fn route(self) -> &'static str {
        match self {
            Self::Read | Self::ReadMonth(_) => "",
            Self::Write(Click::CheckIn(_)) => "/check-ins",
            Self::Write(Click::MakeUp(_)) => "/make-ups",
        }
    }

    /// Names and their values.
    fn arguments(self) -> Vec<(&'static str, String)> {
        match self {
            Self::Read | Self::Write(Click::CheckIn(None)) => Vec::new(),
            Self::ReadMonth(month) => vec![("month", month.to_string())],
            Self::Write(Click::CheckIn(Some(day)) | Click::MakeUp(day)) => {
                vec![("day", day.to_string())]
            }
        }
    }

    /// The encoded snapshot in this call's answer. A problem has none.
    fn snapshot_in(self, json: &JsValue) -> Option<String> {
        let state = match self {
            Self::Read | Self::ReadMonth(_) => json.clone(),
            Self::Write(_) => property(json, "state"),
        };
        property(&state, "basis").as_string()
    }
}

pub(super) fn browser_zone() -> Option<String> {
    let format = DateTimeFormat::new(&Array::new(), &Object::new());
    property(&format.resolved_options(), "timeZone").as_string()
}

impl Controller {
    /// The error is a problem's code.
    pub(super) async fn call(&self, call: Call) -> Result<Answer, String> {
        loop {
            let had_zone = self.zone.borrow().is_some();
            match self.call_once(call).await {
                Err(code) if code == "unknown_zone" && had_zone => *self.zone.borrow_mut() = None,
                result => return result,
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
            // It comes from a newer build, whose page the browser should load.
            let _ = window().location().reload();
            return Err(failure.into());
        };
        Ok(Answer { snapshot, json })
    }

    /// `None` if no JSON came back.
    async fn send(&self, call: Call) -> Option<JsValue> {
        let response = self.request(call)?.send().await.ok()?;
        let text = response.text().await.ok()?;
        JSON::parse(&text).ok()
    }

    fn request(&self, call: Call) -> Option<Request> {
        let url = self.read(|model| format!("{}/v1/me{}", model.setup.base, call.route()));
        let timeout = AbortSignal::timeout_with_u32(TIMEOUT_MS);
        let mut request = RequestBuilder::new(&url).abort_signal(Some(&timeout));
        if let Some(token) = host::token() {
            request = request.header("Authorization", &format!("Bearer {token}"));
        }
        if let Some(tag) = self.read(|model| model.setup.user_tag.clone()) {
            request = request.header("Daybit-User-Tag", &tag);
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
                with_json_body(request.method(Method::POST), arguments)
            }
        }
    }
}

fn with_json_body(request: RequestBuilder, arguments: Vec<(&str, String)>) -> Option<Request> {
    let object = Object::new();
    for (name, value) in arguments {
        Reflect::set(&object, &name.into(), &value.into()).ok()?;
    }
    let body = JSON::stringify(&object).ok()?;
    request
        .header("Content-Type", "application/json")
        .body(body)
        .ok()
}
