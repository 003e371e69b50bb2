//! The forms that change a track or the catalog. Nothing is saved that has not been previewed.

mod catalog;
pub(super) mod inputs;
mod list;
mod notices;
mod track;
mod which_days;

use leptos::prelude::*;

pub use catalog::catalog_editor;
pub use list::rules_list;
pub use track::track_editor;

use super::toolbar::toolbar;
use crate::Language;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{FormData, Frame, Layout};

pub struct EditorPage {
    pub form: FormData,
    /// The version that the operator began from, or 0 if there was none.
    pub version: u32,
    pub stage: Stage,
}

pub enum Stage {
    Editing,
    Previewed {
        changes: Vec<Difference>,
        /// A hash of the previewed keys. The Save button sends it back.
        digest: String,
    },
    /// With the reason, which is only in English.
    Invalid(String),
    /// Someone else has saved a version meanwhile.
    Conflict,
}

/// `None` is a key that is left out.
pub struct Difference {
    pub key: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

struct Editor<'a> {
    frame: Frame<'a>,
    page: &'a EditorPage,
    title: String,
    /// This page's path, which its form posts to.
    path: String,
}

impl Editor<'_> {
    /// `outcome` is what the rules in the form would do.
    fn render(&self, outcome: Option<Html>, inputs: Html) -> String {
        let language = self.frame.language();
        let version = self.page.version;
        let version_text =
            (version > 0).then(|| say!(language, "Version {version}", "版本 {version}"));
        let content = view! {
            {toolbar(self.frame)}
            <form class="card editor" method="post" action=self.frame.url(&self.path)>
                <h1><bdi>{self.title.clone()}</bdi><small>{version_text}</small></h1>
                <input type="hidden" name="version" value=version.to_string()/>
                // Enter presses a form's first button, and must never save.
                <button hidden></button>
                {self.notice()}
                {outcome}
                {self.changes()}
                <fieldset>
                    {inputs}
                    <button class="button quiet">{language.pick("Preview", "预览")}</button>
                </fieldset>
            </form>
        };
        self.frame
            .render(&self.title, Layout::Console, content.into_html())
    }

    fn notice(&self) -> Option<Html> {
        let language = self.frame.language();
        Some(match &self.page.stage {
            Stage::Editing | Stage::Previewed { .. } => return None,
            Stage::Invalid(reason) => view! {
                <p class="problem" role="alert">
                    <span>
                        {language.pick("Nothing was saved.", "未保存任何内容。")}
                        <small lang="en">{reason.clone()}</small>
                    </span>
                </p>
            }
            .into_html(),
            Stage::Conflict => view! {
                <p class="problem" role="alert">
                    {language.pick(
                        "Someone else has saved a version since you began, so yours was not saved.",
                        "你开始编辑后，他人已保存了新版本，因此你的修改未保存。",
                    )}
                    <a class="button quiet" href=self.frame.url(&self.path) target="_blank">
                        {language.pick("Open theirs", "打开最新版本")}
                    </a>
                </p>
            }
            .into_html(),
        })
    }

    fn changes(&self) -> Option<Html> {
        let Stage::Previewed { changes, digest } = &self.page.stage else {
            return None;
        };
        let language = self.frame.language();
        if changes.is_empty() {
            let text = language.pick(
                "Nothing differs from the current version.",
                "与当前版本没有差别。",
            );
            return Some(view! { <p class="mine" role="status">{text}</p> }.into_html());
        }
        let rows = changes.iter().map(|change| difference(language, change));
        let list = view! {
            <h2>{language.pick("What would change", "将要修改的内容")}</h2>
            <ul class="rows changes">{rows.collect_view()}</ul>
            <button class="button" name="previewed" value=digest.clone()>
                {language.pick("Save", "保存")}
            </button>
        };
        Some(list.into_html())
    }
}

fn difference(language: Language, change: &Difference) -> Html {
    let value =
        |value: &Option<String>| value.clone().unwrap_or(language.pick("none", "无").into());
    view! {
        <li data-change=change.key.clone()>
            <span><code>{change.key.clone()}</code></span>
            <del><bdi>{value(&change.from)}</bdi></del>
            "→"
            <ins><bdi>{value(&change.to)}</bdi></ins>
        </li>
    }
    .into_html()
}

fn section(heading: &'static str, hint: &'static str, content: Html) -> Html {
    let hint = (!hint.is_empty()).then(|| view! { <p class="hint">{hint}</p> });
    view! {
        <h2>{heading}</h2>
        {hint}
        {content}
    }
    .into_html()
}
