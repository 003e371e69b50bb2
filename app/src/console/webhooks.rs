//! Each webhook endpoint, and the events that it has not taken.

use daybit_shared::wire::{EndpointState, FailedDelivery, TestResult};
use leptos::prelude::*;

use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{Frame, Layout};

pub struct WebhooksPage {
    pub endpoints: Vec<EndpointState>,
    /// The result of the test event that has just been sent.
    pub tested: Vec<TestResult>,
    pub failing: FailedList,
    pub set_aside: FailedList,
}

pub struct FailedList {
    pub deliveries: Vec<FailedDelivery>,
    /// The query of the list's next page, like `?failing_after=7`.
    pub next_query: Option<String>,
}

pub fn webhooks(frame: Frame<'_>, page: &WebhooksPage) -> String {
    let language = frame.language();
    let tested = page.tested.iter().map(|test| test_result(language, test));
    let content = view! {
        {toolbar(frame)}
        {webhook_alerts(frame, &page.endpoints)}
        <section class="card">
            <h1>"Webhooks"</h1>
            {tested.collect_view()}
            {endpoint_list(frame, &page.endpoints)}
        </section>
        {failed_card(frame, language.pick("Failing", "发送失败"), &page.failing)}
        {failed_card(frame, language.pick("Set aside", "已搁置"), &page.set_aside)}
    };
    frame.render("Webhooks", Layout::Console, content.into_html())
}

/// One alert for each endpoint that is not taking its events.
pub(super) fn webhook_alerts(frame: Frame<'_>, endpoints: &[EndpointState]) -> Html {
    let language = frame.language();
    let is_failing = |state: &&EndpointState| {
        !state.is_removed && (state.failing > 0 || state.set_aside > 0 || state.is_gone)
    };
    let alert = |state: &EndpointState| {
        let endpoint = &state.endpoint;
        let owed = state.waiting + state.set_aside;
        let text = say!(
            language,
            "The webhook {endpoint} is failing. Events that it has not taken: {owed}.",
            "Webhook {endpoint} 发送失败，有 {owed} 条事件尚未送达。"
        );
        view! {
            <p class="problem" role="alert" data-failing-webhook="">
                <span>{text}<small lang="en">{state.last_error.clone()}</small></span>
            </p>
        }
    };
    endpoints
        .iter()
        .filter(is_failing)
        .map(alert)
        .collect_view()
        .into_html()
}

pub(super) fn webhooks_in_brief(
    frame: Frame<'_>,
    endpoints: &[EndpointState],
    failing: &[FailedDelivery],
) -> Html {
    let language = frame.language();
    let has_failures = endpoints.iter().any(|state| state.last_error.is_some());
    let link = (has_failures && frame.may_open("/admin/webhooks")).then(|| {
        let text = language.pick("All events that failed", "全部失败的事件");
        view! { <a href=frame.url("/admin/webhooks")>{text}</a> }
    });
    view! {
        <h2>"Webhooks"</h2>
        {endpoint_list(frame, endpoints)}
        {failed_list(language, failing)}
        {link}
    }
    .into_html()
}

fn test_result(language: Language, test: &TestResult) -> Html {
    let endpoint = &test.endpoint;
    let Some(error) = &test.error else {
        let text = say!(
            language,
            "{endpoint} took the test event.",
            "{endpoint} 已接收测试事件。"
        );
        return view! { <p class="mine" role="status">{text}</p> }.into_html();
    };
    let text = say!(
        language,
        "{endpoint} did not take the test event: {error}",
        "{endpoint} 未接收测试事件：{error}"
    );
    view! { <p class="problem" role="alert">{text}</p> }.into_html()
}

fn endpoint_list(frame: Frame<'_>, endpoints: &[EndpointState]) -> Html {
    if endpoints.is_empty() {
        let text = frame.language().pick("None are configured.", "尚未配置。");
        return view! { <p class="hint">{text}</p> }.into_html();
    }
    let rows = endpoints.iter().map(|state| {
        if state.is_removed {
            removed_row(frame, state, endpoints)
        } else {
            endpoint_row(frame, state)
        }
    });
    view! { <ul class="rows endpoints">{rows.collect_view()}</ul> }.into_html()
}

fn endpoint_row(frame: Frame<'_>, state: &EndpointState) -> Html {
    let language = frame.language();
    let EndpointState {
        waiting,
        failing,
        set_aside,
        ..
    } = *state;
    let counts = say!(
        language,
        "{waiting} waiting, {failing} of them failing, {set_aside} set aside",
        "{waiting} 条待发送（其中 {failing} 条失败），{set_aside} 条已搁置"
    );
    let hold = hold(language, state);
    let button = |path, label| endpoint_button(frame, &state.endpoint, path, label);
    let send_now = (failing > 0 || hold.is_some())
        .then(|| button("/admin/send-now", language.pick("Send now", "立即发送")));
    let resend =
        (set_aside > 0).then(|| button("/admin/resend", language.pick("Send again", "重新发送")));
    let test_label = language.pick("Send a test event", "发送测试事件");
    view! {
        <li>
            <span>
                {state.endpoint.clone()}
                <small>{counts}</small>
                <small>{hold}</small>
            </span>
            {send_now}
            {resend}
            {button("/admin/webhooks", test_label)}
        </li>
    }
    .into_html()
}

fn removed_row(frame: Frame<'_>, state: &EndpointState, all: &[EndpointState]) -> Html {
    let language = frame.language();
    let owed = state.waiting + state.set_aside;
    let warning = say!(
        language,
        "No longer in the configuration. Events that it is still owed: {owed}.",
        "已不在配置中，仍有 {owed} 条事件未发送。"
    );
    let may_move = frame.may_post_to("/admin/move-events");
    let heirs = all
        .iter()
        .filter(|other| may_move && !other.is_removed)
        .map(|heir| {
            let to = &heir.endpoint;
            view! {
                <form method="post" action=frame.url("/admin/move-events")>
                    <input type="hidden" name="endpoint" value=state.endpoint.clone() />
                    <button class="button quiet" name="to" value=to.clone()>
                        {say!(language, "Send them to {to}", "改发至 {to}")}
                    </button>
                </form>
            }
        });
    let discard_label = language.pick("Discard them for good", "永久丢弃");
    let discard = endpoint_button(
        frame,
        &state.endpoint,
        "/admin/discard-events",
        discard_label,
    );
    let discard = discard.map(|button| {
        view! {
            <details>
                <summary>{language.pick("Discard…", "丢弃…")}</summary>
                {button}
            </details>
        }
    });
    view! {
        <li>
            <span>{state.endpoint.clone()}</span>
            <span class="problem" role="alert">{warning}</span>
            {heirs.collect_view()}
            {discard}
        </li>
    }
    .into_html()
}

fn hold(language: Language, state: &EndpointState) -> Option<String> {
    if state.is_gone {
        return Some(say!(
            language,
            "It says that it is gone. Nothing is sent until you choose “Send now”.",
            "接收方表示已停用。点击“立即发送”之前不再发送。"
        ));
    }
    let end = state.held_until?;
    Some(say!(language, "Paused until {end}", "暂停至 {end}"))
}

fn endpoint_button(
    frame: Frame<'_>,
    endpoint: &str,
    path: &str,
    label: &'static str,
) -> Option<Html> {
    let form = view! {
        <form method="post" action=frame.url(path)>
            <button class="button quiet" name="endpoint" value=endpoint.to_string()>
                {label}
            </button>
        </form>
    };
    frame.may_post_to(path).then(|| form.into_html())
}

fn failed_card(frame: Frame<'_>, heading: &'static str, list: &FailedList) -> Option<Html> {
    if list.deliveries.is_empty() {
        return None;
    }
    let language = frame.language();
    let more = list.next_query.as_ref().map(|query| {
        let href = frame.url(&format!("/admin/webhooks{query}"));
        view! { <a class="button quiet" href=href>{language.pick("More", "更多")}</a> }
    });
    let card = view! {
        <section class="card">
            <h2>{heading}</h2>
            {failed_list(language, &list.deliveries)}
            {more}
        </section>
    };
    Some(card.into_html())
}

fn failed_list(language: Language, deliveries: &[FailedDelivery]) -> Html {
    let rows = deliveries.iter().map(|failed| failed_row(language, failed));
    view! { <ul class="rows">{rows.collect_view()}</ul> }.into_html()
}

fn failed_row(language: Language, failed: &FailedDelivery) -> Html {
    let event = &failed.event;
    let attempts = failed.attempts;
    let mut progress = say!(
        language,
        "Refusals: {attempts}.",
        "已被拒绝 {attempts} 次。"
    );
    if let Some(at) = failed.next_try {
        progress += &say!(language, " Next try: {at}", "下次尝试：{at}");
    }
    view! {
        <li data-failed=event.id.clone()>
            <span>
                {event.kind.name()} " · " <bdi>{event.user.to_string()}</bdi>
                <small>{format!("{} → {}", event.id, failed.endpoint)}</small>
                <small lang="en">{failed.error.clone()}</small>
                <small>{progress}</small>
            </span>
        </li>
    }
    .into_html()
}
