//! The questions about a column's values, each with the answers that fit those values.

use daybit_shared::Status;

use super::decision::Surveyed;
use super::profile::{Counted, Kind};
use super::start::Layout;
use crate::amount::DecimalMark;
use crate::flag::{Flag, FlagName};
use crate::phrase::{Phrase, quoted, say};
use crate::question::{Answer, MOST_LISTED, Question};

/// More unknown words than this are not offered as one answer, which would be too long.
const MOST_LEFT_OUT_AT_ONCE: usize = 3;

/// One column of a table, as its answers name it.
struct Subject<'a> {
    table: Surveyed<'a>,
    column: usize,
    name: String,
}

/// For several columns, of which any may be the habit that is meant.
pub(super) fn which_value_column(table: Surveyed<'_>, candidates: &[usize]) -> Question {
    let text = say!(
        "Which column says whether a day was checked? The others are then passed over.",
        "哪一列表示当天是否签到？其余各列将被略过。"
    );
    let sample = |column| table.profile(column).sample();
    let header = &table.columns.header;
    let mut answers = header.answers(FlagName::ValueColumn, candidates, sample);
    if table.columns.options.are_about_numbers() {
        return Question::new(text, answers);
    }
    answers.push(Answer::new(
        FlagName::ValueColumn.with("none"),
        say!(
            "None does: every row is a checked day",
            "都不是：每一行都算签到"
        ),
    ));
    answers.push(Answer::typed(
        FlagName::Where,
        "COLUMN=VALUE",
        say!(
            "First, take only the rows with this value",
            "先只保留某列为某值的行"
        ),
    ));
    Question::new(text, answers)
}

/// For a column that may decide whether a row counts.
pub(super) fn which_rows(table: Surveyed<'_>, column: usize) -> Question {
    let subject = Subject::new(table, column);
    let Subject { name, .. } = &subject;
    let profile = table.profile(column);
    let columns = table.columns;
    let mut answers = Vec::new();
    let may_be_value =
        columns.options.value_column.is_none() && columns.layout != Layout::DatesAcross;
    if may_be_value && profile.has_any(Kind::is_value) {
        let meaning = say!(
            "It says whether the day was checked, or how much was done",
            "它表示当天是否签到，或完成了多少"
        );
        answers.push(Answer::new(FlagName::ValueColumn.with(name), meaning));
    }
    answers.extend(subject.values_to_take(|_| true));
    if profile.has(Kind::Blank) && profile.values().len() > 2 {
        let meaning = say!("The rows in which it is not empty", "该列不为空的行");
        answers.push(Answer::new(subject.unless(""), meaning));
    }
    answers.push(subject.no_bearing());

    let (label, sample) = (columns.header.label(column), profile.sample());
    let text = say!(
        "Column {label} holds {sample}. Which rows count?",
        "列 {label} 的内容有 {sample}。哪些行有效？"
    );
    Question::new(text, answers)
}

/// For a value column that holds more than yes and no.
pub(super) fn which_values(table: Surveyed<'_>, column: usize) -> Question {
    let subject = Subject::new(table, column);
    let profile = table.profile(column);
    let mut answers = Vec::new();
    if table.number_meaning(column).is_none() {
        answers.extend(subject.number_meanings());
    }
    answers.extend(subject.meanings_of_unknown_words());
    // To choose among amounts would lose the threshold, and a word for no stays a no.
    let has_threshold = table.columns.options.at_least.is_some()
        || (profile.has(Kind::Amount) && table.columns.expects_amounts());
    if !has_threshold {
        let may_count = |kind| !matches!(kind, Kind::Word(word) if word.status().is_none());
        answers.extend(subject.values_to_take(may_count));
    } else if profile.has(Kind::Text) {
        let meaning = say!(
            "Days with this value were missed",
            "值为此内容的日子算未签到"
        );
        answers.push(Answer::typed_after(subject.unless(""), "VALUE", meaning));
    }
    if table.is_found_by_heading(column) && !table.columns.options.are_about_numbers() {
        answers.push(subject.no_bearing());
    }

    let sample = profile.sample();
    let text = if table.columns.layout == Layout::DatesAcross {
        say!(
            "The cells under the days hold {sample}. Which of them count?",
            "日期下方的单元格中有 {sample}。哪些算签到？"
        )
    } else {
        let label = table.columns.header.label(column);
        say!(
            "Column {label} does not plainly say whether a day was checked. It holds {sample}. \
             Which days count?",
            "列 {label} 没有明确表示当天是否签到。它的内容有 {sample}。哪些算签到？"
        )
    };
    Question::new(text, answers)
}

/// For a habit of Loop's that has a target, which its table does not give.
pub(super) fn how_much(table: Surveyed<'_>, column: usize) -> Question {
    let sample = table.profile(column).sample();
    let text = say!(
        "Loop has written amounts in thousandths: {sample}. How much checks a day?",
        "Loop 以千分之一为单位记录了数量：{sample}。达到多少算签到？"
    );
    let target = say!(
        "The habit's target, as Loop shows it",
        "该习惯的目标，按 Loop 中显示的数值"
    );
    let answers = [
        Answer::typed(FlagName::AtLeast, "N", target),
        Answer::new(
            FlagName::AtLeast.with(0),
            say!("Any amount above 0", "大于 0 即可"),
        ),
    ];
    Question::new(text, answers)
}

pub(super) fn which_decimal_mark(number: &str) -> Question {
    let answer = |name, mark: DecimalMark| {
        let amount = mark.read(number).unwrap_or_default();
        Answer::new(
            FlagName::DecimalMark.with(name),
            say!("It is {amount}", "是 {amount}"),
        )
    };
    let answers = [
        answer("point", DecimalMark::Point),
        answer("comma", DecimalMark::Comma),
    ];
    let number = quoted(number);
    Question::new(say!("How much is {number}?", "{number} 是多少？"), answers)
}

impl<'a> Subject<'a> {
    fn new(table: Surveyed<'a>, column: usize) -> Self {
        let name = table.columns.header.name_for_flags(column);
        Self {
            table,
            column,
            name,
        }
    }

    fn only(&self, value: &str) -> Flag {
        FlagName::Where.with(format!("{}={value}", self.name))
    }

    fn unless(&self, value: &str) -> Flag {
        FlagName::Where.with(format!("{}!={value}", self.name))
    }

    fn no_bearing(&self) -> Answer {
        let meaning = say!("All: the column does not matter", "全部：这一列无关紧要");
        Answer::new(FlagName::IgnoreColumn.with(&self.name), meaning)
    }

    /// An answer for each value, and one to type if they are too many to list.
    fn values_to_take(&self, is_offered: impl Fn(Kind) -> bool) -> Vec<Answer> {
        let profile = self.table.profile(self.column);
        let mut values = profile.values();
        values.retain(|value| is_offered(value.kind));
        let is_short = profile.is_complete() && values.len() <= MOST_LISTED;
        // A few of very many values would be of no use.
        let is_listed = |value: &&&Counted| is_printable(value) && (is_short || value.cells > 1);
        let listed = values.iter().filter(is_listed).take(MOST_LISTED);
        let answer = |value: &&Counted| Answer::new(self.only(&value.text), meaning_of(value));
        let mut answers = Vec::from_iter(listed.map(answer).map(Answer::combining));
        if answers.len() < values.len() || !profile.is_complete() {
            let meaning = say!("Those with a value that is not listed", "值为其他内容的");
            answers.push(Answer::typed_after(self.only(""), "VALUE", meaning).combining());
        }
        answers
    }

    /// Answers that leave the known words their meanings, and give all other words one.
    fn meanings_of_unknown_words(&self) -> Vec<Answer> {
        let profile = self.table.profile(self.column);
        let mut unknown = profile.values();
        unknown.retain(|value| value.kind == Kind::Text);
        let is_few = unknown.len() <= MOST_LEFT_OUT_AT_ONCE;
        let words = Vec::from_iter(unknown.iter().map(|value| quoted(&value.text))).join(", ");
        let mut answers = Vec::new();
        if unknown.is_empty() {
            return answers;
        }
        if !profile.has_any(Kind::is_number) && (!is_few || profile.has_any(Kind::is_value)) {
            let meaning = say!(
                "Each filled cell counts, except a plain no or missed day",
                "凡有内容的都算，明确表示未签到的除外"
            );
            answers.push(Answer::new(self.unless(""), meaning));
        }
        if is_few
            && profile.has_any(Kind::is_value)
            && unknown.iter().all(|value| is_printable(value))
        {
            let flags = unknown.iter().map(|value| self.unless(&value.text));
            let meaning = say!(
                "Days with {words} were missed",
                "值为 {words} 的日子算未签到"
            );
            answers.push(Answer::of_several(flags.collect(), meaning));
        }
        answers
    }

    fn number_meanings(&self) -> Vec<Answer> {
        let table = self.table;
        let profile = table.profile(self.column);
        let mut answers = Vec::new();
        let has_numbers = profile.has(Kind::Code) || profile.has(Kind::Amount);
        let are_codes = table.is_status(self.column) && table.is_found_by_heading(self.column);
        if !has_numbers || are_codes {
            return answers;
        }
        let amounts = FlagName::Values.with("amounts");
        let meaning = match table.columns.at_least() {
            Some(least) => say!(
                "They are amounts, and {least} checks a day",
                "是数量，达到 {least} 算签到"
            ),
            None => say!(
                "They are amounts, and any above 0 checks a day",
                "是数量，大于 0 即算签到"
            ),
        };
        answers.push(Answer::new(amounts, meaning));
        if table.columns.options.at_least.is_none() {
            let meaning = say!(
                "They are amounts, and this much checks a day",
                "是数量，达到此数值算签到"
            );
            answers.push(Answer::typed(FlagName::AtLeast, "N", meaning));
        }
        if table.columns.is_one_persons() && !table.is_status(self.column) {
            let meaning = say!(
                "Loop Habit Tracker wrote them",
                "是 Loop 习惯记录导出的数值"
            );
            answers.push(Answer::new(FlagName::Values.with("loop"), meaning));
        }
        answers
    }
}

fn is_printable(value: &Counted) -> bool {
    const LONGEST: usize = 60;
    !value.text.contains(char::is_control) && value.text.chars().count() <= LONGEST
}

fn meaning_of(value: &Counted) -> Phrase {
    let (text, cells) = (quoted(&value.text), value.cells);
    let status = match value.kind {
        Kind::Word(word) => word.status(),
        _ => None,
    };
    match status {
        _ if value.kind == Kind::Blank => say!(
            "Those in which it is empty ({cells})",
            "内容为空的（{cells}）"
        ),
        Some(Status::Frozen) => say!(
            "Those with {text} ({cells}), as frozen",
            "值为 {text} 的（{cells}），记为已保护"
        ),
        Some(Status::Excused) => say!(
            "Those with {text} ({cells}), as excused",
            "值为 {text} 的（{cells}），记为免签"
        ),
        _ => say!("Those with {text} ({cells})", "值为 {text} 的（{cells}）"),
    }
}
