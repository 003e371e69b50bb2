use leptos::prelude::*;

/// A labelled list. Each option is a value and its text.
pub(crate) fn select(
    label: &'static str,
    name: &'static str,
    chosen: &str,
    options: impl IntoIterator<Item = (String, String)>,
) -> AnyView {
    let option = |(value, text): (String, String)| view! { <option selected={value == chosen} value=value.clone()>{text}</option> };
    view! {
        <div class="field">
            <label for=name>{label}</label>
            <select id=name name=name>{options.into_iter().map(option).collect_view()}</select>
        </div>
    }
    .into_any()
}
