//! What an upload's page shows: the next question, a preview, or why the file cannot be read.

use daybit_app::console::{
    ImportAnswer, ImportPreview, ImportQuestion, ImportStage, PreviewedUser,
};
use daybit_app::pages::FormData;
use daybit_import::{Answer, Flag, Phrase, Question, ReadOptions};
use daybit_shared::wire::ImportUser;

use crate::http::pages::browser::Browser;
use crate::http::{Problem, Result};
use crate::imports::{ReadUpload, Upload};
use crate::support::actor::Actor;
use crate::support::error::Error;
use crate::users::Mode;

/// What a question's form holds.
#[derive(Default)]
pub(super) struct Reply {
    /// The indexes of the answers.
    chosen: Vec<usize>,
    typed: String,
}

impl Reply {
    /// To type into an answer's field is to choose it.
    pub(super) fn in_form(form: &FormData, question: &Question) -> Self {
        let mut reply = Self::default();
        for index in 0..question.answers.len() {
            let typed = form.named(&format!("typed.{index}")).unwrap_or_default();
            let is_typed = !typed.trim().is_empty();
            if is_typed {
                reply.typed = typed.into();
            }
            let is_ticked = form.named(&format!("answer.{index}")).is_some();
            if is_typed || is_ticked || form.named("answer") == Some(&index.to_string()) {
                reply.chosen.push(index);
            }
        }
        reply
    }

    pub(super) fn flags(&self, question: &Question) -> std::result::Result<Vec<Flag>, Phrase> {
        let flags = question.flags_of(&self.chosen, &self.typed)?;
        ReadOptions::default()
            .with(&flags)
            .map_err(Phrase::verbatim)?;
        Ok(flags)
    }
}

pub(super) async fn current(
    browser: &Browser,
    upload: &Upload,
    actor: Actor,
) -> Result<ImportStage> {
    let read = browser.web.app.importer.read(upload).await;
    Ok(match read.map_err(anyhow::Error::downcast::<Question>) {
        Ok(read) => ImportStage::Previewed(preview(browser, upload, read, actor).await?),
        Err(Ok(question)) => asking(browser, &question, &Reply::default(), None),
        Err(Err(error)) => ImportStage::Unreadable(format!("{error:#}")),
    })
}

pub(super) fn asking(
    browser: &Browser,
    question: &Question,
    reply: &Reply,
    fault: Option<&Phrase>,
) -> ImportStage {
    let answer = |(index, answer): (usize, &Answer)| {
        let is_chosen = reply.chosen.contains(&index);
        ImportAnswer {
            meaning: worded(browser, &answer.meaning),
            flags: answer.to_string(),
            placeholder: answer.placeholder(),
            is_chosen,
            typed: if is_chosen {
                reply.typed.clone()
            } else {
                String::new()
            },
        }
    };
    ImportStage::Asking(ImportQuestion {
        text: worded(browser, &question.text),
        evidence: question.evidence.clone(),
        answers: question.answers.iter().enumerate().map(answer).collect(),
        takes_several: question.takes_several(),
        fault: fault.map(|fault| worded(browser, fault)),
    })
}

async fn preview(
    browser: &Browser,
    upload: &Upload,
    read: ReadUpload,
    actor: Actor,
) -> Result<ImportPreview> {
    let app = &browser.web.app;
    let summary = Vec::from_iter(
        read.reading
            .summary
            .iter()
            .map(|line| worded(browser, line)),
    );
    let rules = read.rules.clone();
    let sent = app.importer.send(upload, read, Mode::DryRun, actor).await;
    let totals = sent.map_err(problem_of)?;

    let mut users = Vec::new();
    for example in &totals.examples {
        let Some(view) = app.users.as_if_imported(example, &rules).await? else {
            continue;
        };
        let engine = view.engine();
        let ImportUser {
            days,
            frozen,
            excused,
            ..
        } = example;
        let past_days = days
            .iter()
            .chain(frozen)
            .chain(excused)
            .filter(|day| **day <= engine.today());
        users.push(PreviewedUser {
            user: example.user.clone(),
            history: app.users.history_to_show(&view).await?,
            streak: engine.streak(),
            today: engine.today(),
            last_month: past_days.max().unwrap_or(&engine.today()).month(),
        });
    }
    Ok(ImportPreview {
        summary,
        added: totals.added,
        existing: totals.existing,
        rejected: totals.rejected,
        first_rejected: totals.first_rejected,
        fell_short: totals.fell_short,
        users_without_zone: totals.users_without_zone,
        users,
    })
}

fn worded(browser: &Browser, phrase: &Phrase) -> String {
    let language = browser.preferences.language;
    language.pick(&phrase.english, &phrase.chinese).clone()
}

/// For a failure to send days, which is a store's or else that of the temporary file.
pub(super) fn problem_of(error: anyhow::Error) -> Problem {
    error.downcast().unwrap_or_else(Error::File).into()
}
