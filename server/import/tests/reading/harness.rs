use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use anyhow::bail;
use clap::Parser;
use daybit_import::{
    DaySink, Input, Mark, Question, ReadOptions, SourceDay, Target, When, read_file,
};
use daybit_shared::{DayStart, Status, UtcOffset, wire::UserId};
use zip::{ZipWriter, write::SimpleFileOptions};

/// What most of the files here mean: user `7` has checked 1 and 3 March 2026.
pub(crate) const RIGHT: &str = "7@1 7@3";

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: ReadOptions,
}

#[derive(Default)]
struct Found(Vec<(UserId, Mark, When)>);

impl DaySink for Found {
    fn add(&mut self, user: &UserId, day: &SourceDay) -> anyhow::Result<()> {
        self.0.push((user.clone(), day.mark, day.when));
        Ok(())
    }
}

/// In a short table, spaces stand for line breaks, and `@1` for 1 March 2026.
pub(crate) fn table(short: &str) -> String {
    short.replace(' ', "\n").replace('@', "2026-03-0")
}

/// The days that are found, like `7@1 7@2:frozen`. `flags` is split as a shell would.
pub(crate) fn read(content: impl AsRef<[u8]>, flags: &str) -> anyhow::Result<String> {
    read_for_goal(content, flags, None)
}

pub(crate) fn source(
    content: impl AsRef<[u8]>,
    flags: &str,
) -> anyhow::Result<(Input, ReadOptions)> {
    let words = shlex::split(&format!("import {flags}")).unwrap();
    let Flags { options } = Flags::try_parse_from(words)?;
    let mut file = tempfile::tempfile()?;
    file.write_all(content.as_ref())?;
    Ok((Input::from(file), options))
}

pub(crate) fn read_for_goal(
    content: impl AsRef<[u8]>,
    flags: &str,
    goal: Option<u32>,
) -> anyhow::Result<String> {
    let (input, options) = source(content, flags)?;
    let find_zone = |name: &str| match name {
        "UTC" => Ok("UTC"),
        _ => bail!("`{name}` is no zone"),
    };
    let mut found = Found::default();
    let target = Target { goal, find_zone };
    let reading = read_file(&input, &options, target, &mut found)?;

    let mut days = BTreeSet::new();
    for (user, mark, when) in found.0 {
        let day = match when {
            When::Day(day) => day,
            When::LocalTime(at) | When::Instant { at, .. } => {
                DayStart::default().day_at(at, UtcOffset::UTC)
            }
        };
        let day = day.to_string().replace("2026-03-0", "");
        match mark {
            Mark::Amount(amount) if !amount.reaches(reading.at_least) => false,
            Mark::Amount(_) | Mark::Status(Status::Checked) => days.insert(format!("{user}@{day}")),
            Mark::Status(other) => days.insert(format!("{user}@{day}:{}", other.name())),
        };
    }
    Ok(Vec::from_iter(days).join(" "))
}

#[track_caller]
pub(crate) fn question(content: impl AsRef<[u8]>, flags: &str) -> Question {
    let shown = String::from_utf8_lossy(content.as_ref()).into_owned();
    let error = read(content, flags).expect_err(&shown);
    error.downcast().expect(&shown)
}

/// The message of an error that is no question.
#[track_caller]
pub(crate) fn refusal(content: impl AsRef<[u8]>, flags: &str) -> String {
    let error = read(content, flags).unwrap_err();
    assert!(!error.is::<Question>(), "{error}");
    format!("{error:#}")
}

pub(crate) fn hints(question: &Question) -> Vec<String> {
    question.answers.iter().map(ToString::to_string).collect()
}

pub(crate) fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
