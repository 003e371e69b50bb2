//! Calls to `/v1/me`.

use daybit_shared::{ClientSnapshot, Month};
use gloo_net::http::{Method, RequestBuilder};
use js_sys::{Array, Intl::DateTimeFormat, JSON, Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use web_sys::AbortSignal;

use super::Controller;
use crate::calendar::model::Click;

const TIMEOUT_MS: u32 = 20_000;

pub(super) struct Answer {
    pub(super) basis: ClientSnapshot,
    pub(super) json: JsValue,
}

#[derive(Clone, Copy)]
pub(super) enum Call {
    Read(Option<Month>),
    Write(Click),
}

pub(super) fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub(super) fn browser_zone() -> Option<String> {
    field(
        &DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options(),
        "timeZone",
    )
    .as_string()
}

/// `public/frame.js` keeps the token that the host page sent.
pub(super) fn token() -> Option<String> {
    field(&window(), "daybitToken").as_string()
}

impl Controller {
    /// The error is a problem's code.
    pub(super) async fn call(&self, call: Call) -> Result<Answer, String> {
        loop {
            let (had_zone, failure) = (
                self.zone.borrow().is_some(),
                if window().navigator().on_line() {
                    "unreachable"
                } else {
                    "offline"
                },
            );
            let json = self.send(call).await.ok_or(failure)?;
            let state = if matches!(call, Call::Read(_)) {
                json.clone()
            } else {
                field(&json, "state")
            };
            match (
                field(&state, "basis").as_string(),
                field(&json, "code").as_string(),
            ) {
                (Some(basis), _) => {
                    // A basis that does not decode comes from a newer build, whose page the browser should load.
                    let basis = ClientSnapshot::decode(&basis)
                        .ok_or_else(|| drop(window().location().reload()));
                    return basis
                        .map(|basis| Answer { basis, json })
                        .map_err(|()| failure.into());
                }
                (None, Some(code)) if code == "unknown_zone" && had_zone => drop(self.zone.take()),
                (None, code) => return Err(code.unwrap_or(failure.into())),
            }
        }
    }

    async fn send(&self, call: Call) -> Option<JsValue> {
        let (method, route, argument) = match call {
            Call::Read(month) => (
                Method::GET,
                "",
                month.map(|month| ("month", month.to_string())),
            ),
            Call::Write(Click::CheckIn(day)) => (
                Method::POST,
                "/check-ins",
                day.map(|day| ("day", day.to_string())),
            ),
            Call::Write(Click::MakeUp(day)) => {
                (Method::POST, "/make-ups", Some(("day", day.to_string())))
            }
        };
        let arguments = argument
            .into_iter()
            .chain(self.zone.borrow().clone().map(|zone| ("zone", zone)));
        let url = self.read(|model| format!("{}/v1/me{route}", model.setup.base));
        let mut request = RequestBuilder::new(&url)
            .method(method)
            .abort_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)));
        if let Some(token) = token() {
            request = request.header("Authorization", &format!("Bearer {token}"));
        }
        let request = if let Call::Read(_) = call {
            request.query(arguments).build()
        } else {
            let body = Object::new();
            for (name, value) in arguments.chain([("source", "calendar".into())]) {
                Reflect::set(&body, &name.into(), &value.into()).ok()?;
            }
            request
                .header("Content-Type", "application/json")
                .body(JSON::stringify(&body).ok()?)
        };
        JSON::parse(&request.ok()?.send().await.ok()?.text().await.ok()?).ok()
    }
}
