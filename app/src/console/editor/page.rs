//! What each editor's page has: the form, its preview, and the button that saves it.

use daybit_shared::Stock;
use leptos::prelude::*;

use super::names::draw_name;
use crate::console::changes::{Setting, changes};
use crate::console::fault::FieldFault;
use crate::console::inputs::{Filled, Input, Kind, choice, not_saved};
use crate::console::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::{Language, say};
use crate::pages::{FormData, Frame, KEPT_FORM, Layout};

/// `T` is what is edited: a track's rules, the catalog or a draw.
pub struct EditorPage<T> {
    pub form: FormData,
    /// The version that the operator began from or last previewed against, or 0 if there was none.
    pub version: u32,
    /// What is saved now. For a new track or draw, it is what the form began with.
    pub saved: T,
    pub stage: Stage<T>,
    pub stock: Stock,
}

impl<T> EditorPage<T> {
    /// What the form is known to hold. At any other stage, it may have been changed since.
    pub(super) fn shown(&self) -> Option<&T> {
        match &self.stage {
            Stage::Opened => Some(&self.saved),
            Stage::Previewed(comparison) => Some(&comparison.edited),
            Stage::Editing | Stage::AtFault(_) | Stage::Invalid(_) => None,
        }
    }
}

pub enum Stage<T> {
    /// The form holds what is saved.
    Opened,
    Editing,
    Previewed(Comparison<T>),
    AtFault(Vec<FieldFault>),
    /// The rules as a whole are refused, for a reason that is only in English.
    Invalid(String),
}

pub struct Comparison<T> {
    pub edited: T,
    /// The form as it would be for what is saved now.
    pub saved_form: FormData,
    /// A hash of the previewed keys. The Save button sends it back.
    pub digest: String,
    /// Another version has been saved since the operator began, and the comparison is with that.
    pub is_overtaken: bool,
}

pub(super) struct Editor<'a, T> {
    pub(super) frame: Frame<'a>,
    pub(super) page: &'a EditorPage<T>,
    pub(super) title: String,
    /// The route that the form posts to, and its query.
    pub(super) path: &'static str,
    pub(super) query: String,
    /// Saving it makes a new track or draw, even if nothing was typed.
    pub(super) is_new: bool,
}

/// The parts of the page that differ between the editors.
pub(super) struct Parts {
    pub(super) warnings: Option<Html>,
    /// What the rules in the form would pay.
    pub(super) outcome: Option<Html>,
    pub(super) inputs: Html,
}

impl<'a, T> Editor<'a, T> {
    pub(super) fn filled(&self) -> Filled<'a> {
        Filled {
            language: self.frame.language(),
            form: &self.page.form,
            faults: match &self.page.stage {
                Stage::AtFault(faults) => faults,
                _ => &[],
            },
            is_read_only: !self.frame.may_post_to(self.path),
        }
    }

    fn url(&self) -> String {
        self.frame.url(&[self.path, &self.query].concat())
    }

    /// `describe` lists the settings of what is edited, given its form.
    pub(super) fn render(
        &self,
        parts: Parts,
        describe: &dyn Fn(&T, &FormData) -> Vec<Setting>,
    ) -> String {
        let language = self.frame.language();
        let is_read_only = self.filled().is_read_only;
        let version = self.page.version;
        let version_text =
            (version > 0).then(|| say!(language, "Version {version}", "版本 {version}"));
        let was_previewed = !matches!(self.page.stage, Stage::Opened | Stage::Editing);
        let preview = (!is_read_only)
            .then(|| view! { <button class="button">{language.pick("Preview", "预览")}</button> });
        let content = view! {
            {toolbar(self.frame)}
            <form id=KEPT_FORM class="card editor" method="post" action=self.url()>
                <h1><bdi>{self.title.clone()}</bdi><small>{version_text}</small></h1>
                <input type="hidden" name="version" value=version.to_string()/>
                {was_previewed.then(|| view! { <input type="hidden" name="was_previewed"/> })}
                {self.notice()}
                {parts.warnings}
                {self.preview(describe)}
                {parts.outcome}
                <fieldset disabled=is_read_only>
                    {parts.inputs}
                    {preview}
                </fieldset>
            </form>
            <script type="module" src=self.frame.site.assets.editor.clone()></script>
        };
        let layout = if is_read_only {
            Layout::Console
        } else {
            Layout::ConsoleForm
        };
        self.frame.render(&self.title, layout, content.into_html())
    }

    fn notice(&self) -> Option<Html> {
        let language = self.frame.language();
        if self.filled().is_read_only {
            let text = language.pick(
                "Your key can read these rules, but not change them.",
                "你的密钥可以查看这些规则，但不能修改。",
            );
            return Some(view! { <p class="mine">{text}</p> }.into_html());
        }
        match &self.page.stage {
            Stage::Opened | Stage::Editing | Stage::Previewed(_) => None,
            Stage::AtFault(_) => self.filled().summary_of_faults(),
            Stage::Invalid(reason) => Some(not_saved(language, reason)),
        }
    }

    fn preview(&self, describe: &dyn Fn(&T, &FormData) -> Vec<Setting>) -> Option<Html> {
        let Stage::Previewed(comparison) = &self.page.stage else {
            return None;
        };
        let language = self.frame.language();
        let saved = describe(&self.page.saved, &comparison.saved_form);
        let changes = changes(
            language,
            &saved,
            &describe(&comparison.edited, &self.page.form),
        );
        if changes.is_none() && !self.is_new {
            let text = language.pick(
                "Nothing differs from the current version.",
                "与当前版本没有差别。",
            );
            return Some(view! { <p class="mine" role="status">{text}</p> }.into_html());
        }
        let save = (!self.filled().is_read_only).then(|| {
            view! { <button class="button" name="previewed" value=comparison.digest.clone()>{language.pick("Save", "保存")}</button> }
        });
        let conflict = comparison.is_overtaken.then(|| {
            let text = language.pick(
                "Someone else has saved a version since you began. The list compares yours with theirs, so check that it undoes nothing that should stay.",
                "你开始编辑后，他人已保存了新版本。下面列出的是你的内容与该版本的差别，请确认不会撤销应保留的修改。",
            );
            view! { <p class="problem" role="alert">{text}</p> }
        });
        Some(view! { {conflict}{changes}{save} }.into_html())
    }
}

pub(super) fn section(heading: &'static str, hint: &'static str, content: Vec<Html>) -> Html {
    let hint = (!hint.is_empty()).then(|| view! { <p class="hint">{hint}</p> });
    view! {
        <h2>{heading}</h2>
        {hint}
        {content}
    }
    .into_html()
}

/// The columns of a prize other than its points.
pub(super) fn goods_columns(language: Language, item: Kind) -> [Input; 4] {
    [
        Input::new("freezes", language.pick("Freezes", "保护卡"), Kind::Number),
        Input::new("cards", language.pick("Cards", "补签卡"), Kind::Number),
        Input::new("item", language.pick("Item", "物品"), item),
        Input::new("count", language.pick("How many", "数量"), Kind::Number),
    ]
}

/// The columns of a prize other than its draw.
pub(super) fn prize_columns(frame: Frame<'_>) -> Vec<Input> {
    let language = frame.language();
    let formatter = frame.formatter();
    let mut items = vec![choice("", "")];
    let ids = frame.catalog.items.iter().map(|(id, _)| id);
    items.extend(ids.map(|id| choice(id, formatter.item(id))));
    let mut columns = vec![
        Input::new("points", language.pick("Points", "积分"), Kind::Number),
        Input::new(
            "max_points",
            language.pick("Or up to", "随机至多"),
            Kind::Number,
        ),
    ];
    columns.extend(goods_columns(language, Kind::Select(items)));
    columns
}

pub(super) fn draw_column(frame: Frame<'_>) -> Input {
    let mut draws = vec![choice("", "")];
    let ids = frame.catalog.draws.iter().map(|(id, _)| id);
    draws.extend(ids.map(|id| choice(id, draw_name(frame, id))));
    Input::new(
        "draw",
        frame.language().pick("Draw", "抽奖"),
        Kind::Select(draws),
    )
}

pub(super) fn title_inputs(language: Language) -> [Input; 2] {
    [
        Input::new(
            "en",
            language.pick("Title in English", "英文名称"),
            Kind::Text,
        ),
        Input::new(
            "zh",
            language.pick("Title in Chinese", "中文名称"),
            Kind::Text,
        ),
    ]
}
