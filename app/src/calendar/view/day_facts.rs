//! What is known of one day, and the words for it.

use daybit_shared::{Day, Excuse, MonthMarks, RulesEngine, Status};

use crate::calendar::model::{Model, Placeholder};
use crate::language::{Language, say};

#[derive(Clone, PartialEq)]
pub(super) struct DayFacts {
    pub(super) day: Day,
    /// A month that has not been fetched counts as empty.
    pub(super) status: Status,
    pub(super) placeholder: Option<Placeholder>,
    /// Why the day is excused, or will be if it is left unchecked. `None` before the user's first
    /// day.
    pub(super) excuse: Option<Excuse>,
    /// The reason that the operator gave for a day off.
    reason: Option<String>,
    /// The sum of the day's activities.
    pub(super) amount: u32,
    /// The same with its unit. `None` if the day has no activity.
    amount_text: Option<String>,
    pub(super) is_pending: bool,
    is_weekly: bool,
}

impl DayFacts {
    pub(super) fn of(model: &Model, engine: &RulesEngine<'_>, day: Day) -> Self {
        Self::among(model, engine, model.marks(engine, day.month()), day)
    }

    /// The facts of each day of the month that is shown.
    pub(super) fn of_month(model: &Model, engine: &RulesEngine<'_>) -> Vec<Self> {
        let month = model.month();
        let marks = model.marks(engine, month);
        let mut days = Vec::with_capacity(month.length() as usize);
        for day in month.days() {
            days.push(Self::among(model, engine, marks, day));
        }
        days
    }

    /// `marks` are those of the day's month, if it has been fetched.
    fn among(model: &Model, engine: &RulesEngine<'_>, marks: Option<MonthMarks>, day: Day) -> Self {
        let placeholder = model.placeholder_among(engine, marks, day);
        let marks = marks.unwrap_or_default();
        let is_excused = placeholder.is_none() && marks.excused().contains(day.offset());
        let excuse = is_excused.then(|| marks.excuses.of(day)).flatten();
        let days_off = excuse.and_then(|_| engine.days_off().rfind(|off| off.days.contains(day)));
        let amount = model.amount_on(day);
        let language = model.setup.language;
        Self {
            day,
            status: marks.status(day, engine.today()),
            placeholder,
            excuse,
            reason: days_off.map(|off| off.reason.to_string()),
            amount,
            amount_text: (amount > 0).then(|| language.amount(amount, engine.rules())),
            is_pending: model.is_pending(day),
            is_weekly: engine.user().history.week_rule().is_some(),
        }
    }

    pub(super) fn excuse_text(&self, language: Language) -> Option<String> {
        let label = language.excuse(self.excuse?);
        let Some(reason) = &self.reason else {
            return Some(label.into());
        };
        Some(say!(language, "{label} ({reason})", "{label}（{reason}）"))
    }

    /// What can be said of the day, in a few words.
    pub(super) fn label(&self, language: Language) -> String {
        let status = self.status_text(language);
        match &self.amount_text {
            Some(amount) => say!(language, "{status}, {amount}", "{status}，{amount}"),
            None => status,
        }
    }

    fn status_text(&self, language: Language) -> String {
        if self.is_pending {
            return say!(language, "Saving", "保存中");
        }
        if let Some(placeholder) = self.placeholder {
            return placeholder.label(language).into();
        }
        match self.excuse_text(language) {
            Some(excuse) => excuse,
            // A week needs only some of its days.
            None if self.is_weekly && self.status == Status::Missed => {
                say!(language, "No check-in", "未签到")
            }
            None => language.status(self.status).into(),
        }
    }
}
