//! The zip that Loop Habit Tracker exports.
//!
//! It lists the habits in `Habits.csv`, and has a folder such as `001 Read` for each. The table of
//! all habits beside them is not used, because Loop does not quote the names in its header.

use std::io::{Read, Seek};

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use zip::ZipArchive;

use crate::amount::Amount;
use crate::flag::FlagName;
use crate::input::Input;
use crate::options::TableOptions;
use crate::phrase::{Phrase, quoted, say};
use crate::question::{Answer, MOST_LISTED, Question};
use crate::table::{NumberMeaning, Target};

pub(super) const HABITS_FILE: &str = "Habits.csv";
const MOST_HABITS_BYTES: u64 = 4 << 20;

/// The columns of a habit's own file. Loop's first releases wrote no header and no notes.
const HEADER: [&str; 2] = ["Date", "Value"];

/// A row of `Habits.csv`. Only later releases write the target.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Habit {
    position: usize,
    name: String,
    /// The number of days over which the target is to be reached.
    frequency_denominator: Option<u32>,
    #[serde(rename = "Target Type")]
    target_type: Option<String>,
    #[serde(rename = "Target Value")]
    target_value: Option<String>,
}

/// Returns the table of the habit that `--value-column` names, and sets the options that read it.
pub(super) fn unpack(
    input: &Input,
    folder: &str,
    options: &mut TableOptions,
    target: Target,
) -> anyhow::Result<Input> {
    let mut archive = ZipArchive::new(input.bytes()?)?;
    let list = archive.by_name(&format!("{folder}{HABITS_FILE}"))?;
    let habits: Result<Vec<Habit>, _> = csv::Reader::from_reader(list.take(MOST_HABITS_BYTES))
        .into_deserialize()
        .collect();
    let mut habits = habits.context("Habits.csv is not Loop's list of habits")?;
    // An export of one habit still lists them all.
    habits.retain(|habit| habit.file_in(&archive, folder).is_some());
    let habit = choose(&habits, options.value_column.as_deref())?;

    options.value_column = Some(HEADER[1].into());
    options.values = Some(NumberMeaning::Loop);
    if options.at_least.is_none() {
        ensure!(
            habit.target_type.as_deref() != Some("AT_MOST"),
            "the habit {} is to stay below a limit, and daybit counts only the days that reach one",
            quoted(&habit.name)
        );
        options.at_least = habit.daily_target().filter(|_| target.goal.is_none());
    }
    let file = habit.file_in(&archive, folder).expect("it has been found");
    dates_and_values(archive.by_index(file)?)
}

impl Habit {
    fn file_in(&self, archive: &ZipArchive<impl Read + Seek>, folder: &str) -> Option<usize> {
        let start = format!("{folder}{:03}", self.position);
        archive.file_names().flatten().position(|name| {
            let rest = name.strip_prefix(&start).unwrap_or_default();
            rest.starts_with([' ', '/']) && rest.ends_with("/Checkmarks.csv")
        })
    }

    fn daily_target(&self) -> Option<Amount> {
        let target = self.target_value.as_ref()?.parse().ok();
        target.filter(|_| self.frequency_denominator == Some(1))
    }
}

/// `choice` is a habit's name, or its position.
fn choose<'h>(habits: &'h [Habit], choice: Option<&str>) -> anyhow::Result<&'h Habit> {
    let Some(choice) = choice else {
        return match habits {
            [] => bail!("the export has no habit"),
            [only] => Ok(only),
            _ => Err(which_habit(habits).into()),
        };
    };
    let is_chosen = |habit: &&Habit| match choice.parse::<usize>() {
        Ok(position) => habit.position == position,
        Err(_) => habit.name.trim().to_lowercase() == choice.to_lowercase(),
    };
    match Vec::from_iter(habits.iter().filter(is_chosen))[..] {
        [only] => Ok(only),
        _ => bail!(
            "--value-column: {} is not the name of exactly one habit. {}",
            quoted(choice),
            which_habit(habits)
        ),
    }
}

fn which_habit(habits: &[Habit]) -> Question {
    let answer = |habit: &Habit| {
        let flag = FlagName::ValueColumn.with(habit.position);
        Answer::new(flag, Phrase::verbatim(quoted(&habit.name)))
    };
    let mut answers = Vec::from_iter(habits.iter().take(MOST_LISTED).map(answer));
    if let unlisted @ 1.. = habits.len() - answers.len() {
        let meaning = say!(
            "One of the {unlisted} other habits, by its name",
            "其余 {unlisted} 个习惯之一，请填写名称"
        );
        answers.push(Answer::typed(FlagName::ValueColumn, "NAME", meaning));
    }
    let text = say!("Which habit is to be imported?", "要导入哪个习惯？");
    Question::new(text, answers)
}

fn dates_and_values(file: impl Read) -> anyhow::Result<Input> {
    let mut table = csv::Writer::from_writer(tempfile::tempfile()?);
    table.write_record(HEADER)?;
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(file);
    // A header that the file has is passed over later, as any repeated header is.
    for record in reader.into_byte_records() {
        table.write_record(record?.iter().take(HEADER.len()))?;
    }
    Ok(table.into_inner()?.into())
}
