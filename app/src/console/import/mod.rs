//! The pages that import a file: its upload, the questions about it, and a preview to confirm.

mod preview;
mod question;
mod start;

use daybit_shared::TrackId;
use leptos::prelude::*;

pub use self::preview::{ImportPreview, PreviewedUser};
pub use self::question::{ImportAnswer, ImportQuestion};
pub use self::start::{ImportStartPage, import_start};
use super::toolbar::toolbar;
use crate::html::{Html, IntoHtml};
use crate::language::say;
use crate::pages::{Frame, Layout};

/// A file that has been uploaded, and not yet imported.
pub struct ImportFilePage {
    /// Like `?id=imp_12`.
    pub query: String,
    pub file_name: String,
    pub track: TrackId,
    /// The flags of each answer so far.
    pub answers: Vec<String>,
    pub stage: ImportStage,
}

pub enum ImportStage {
    Asking(ImportQuestion),
    Previewed(ImportPreview),
    /// With the reason, which is only in English.
    Unreadable(String),
}

pub fn import_file(frame: Frame<'_>, page: &ImportFilePage) -> String {
    let language = frame.language();
    let title = language.pick("Import", "导入");
    let in_track = Frame {
        track: page.track,
        ..frame
    };
    let stage = match &page.stage {
        ImportStage::Asking(question) => question::form(frame, page, question),
        ImportStage::Previewed(preview) => preview::form(in_track, page, preview),
        ImportStage::Unreadable(reason) => view! {
            <p class="problem" role="alert">
                <span>
                    {language.pick("The file cannot be imported.", "无法导入该文件。")}
                    <small class="verbatim" lang="en">{reason.clone()}</small>
                </span>
            </p>
        }
        .into_html(),
    };
    let track = frame.track_title(page.track);
    let content = view! {
        {toolbar(frame)}
        <section class="card import">
            <h1>{title}" "<bdi>{page.file_name.clone()}</bdi></h1>
            <p class="hint">
                {say!(language, "Into {track}. No day is stored until you confirm.", "导入到“{track}”。确认之前不会保存任何记录。")}
            </p>
            {stage}
            {ways_back(frame, page)}
        </section>
    };
    frame.render(title, Layout::Console, content.into_html())
}

impl ImportFilePage {
    /// The form says which answers its page had, in case it is sent twice or from an older page.
    fn form(&self, frame: Frame<'_>, action: &str, content: impl IntoHtml) -> Html {
        let action = frame.url(&format!("/admin/import/{action}{}", self.query));
        view! {
            <form method="post" action=action>
                <input type="hidden" name="step" value=self.answers.len().to_string()/>
                <input type="hidden" name="answers" value=self.answers.join(" ")/>
                {content.into_html()}
            </form>
        }
        .into_html()
    }
}

fn ways_back(frame: Frame<'_>, page: &ImportFilePage) -> Html {
    let language = frame.language();
    let button = |action, text: &'static str| {
        page.form(
            frame,
            action,
            view! { <button class="button quiet">{text}</button> },
        )
    };
    let has_answers = !page.answers.is_empty();
    let answers = has_answers.then(|| {
        let label = language.pick(
            "Your answers, as flags of the command: ",
            "你的回答，写成命令行参数是：",
        );
        view! { <p class="hint">{label}<code>{page.answers.join(" ")}</code></p> }
    });
    let back = has_answers.then(|| {
        button(
            "back",
            language.pick("Change the last answer", "修改上一个回答"),
        )
    });
    view! {
        {answers}
        <div class="paging">
            {back}
            {button("discard", language.pick("Discard the file", "放弃该文件"))}
        </div>
    }
    .into_html()
}
