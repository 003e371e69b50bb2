//! Puts a reader's questions to the person at the terminal.

use std::io::{self, IsTerminal};

use anyhow::{bail, ensure};
use daybit_import::{Flag, Question, ReadOptions};

/// Reads a source until it leaves no question open. The answers are added to `options`.
pub(super) async fn until_answered<T>(
    options: &mut ReadOptions,
    read: impl AsyncFn(&ReadOptions) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut answers = Vec::new();
    loop {
        match read(options)
            .await
            .map_err(anyhow::Error::downcast::<Question>)
        {
            Err(Ok(question)) => answers.extend(ask(&question, options)?),
            Err(Err(error)) => return Err(error.context("nothing was imported")),
            Ok(found) => {
                if !answers.is_empty() {
                    eprintln!("to repeat this run, add: {}", Flag::join(&answers));
                }
                return Ok(found);
            }
        }
    }
}

/// Sets the flags that answer the question, and returns them. Without a terminal it fails, with the
/// question as its message.
fn ask(question: &Question, options: &mut ReadOptions) -> anyhow::Result<Vec<Flag>> {
    let several = if question.takes_several() {
        " You can give several values together."
    } else {
        ""
    };
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        bail!(
            "{question}\nNothing was imported. Run it again with the flags of your answer.{several}"
        );
    }
    eprintln!(
        "\n{}",
        question.describe(|index| format!("{:>2}  ", index + 1))
    );
    loop {
        let numbers = read_line(&format!(
            "Type your answer's number, or q to stop.{several}\n> "
        ))?;
        ensure!(numbers != "q", "nothing was imported");
        match flags_of(question, &numbers)?.and_then(|flags| set(flags, options)) {
            Ok(flags) => return Ok(flags),
            Err(problem) => eprintln!("{problem}"),
        }
    }
}

/// The inner error says what is wrong with the reply.
fn flags_of(question: &Question, numbers: &str) -> anyhow::Result<Result<Vec<Flag>, String>> {
    let numbers = numbers
        .split([' ', ','])
        .filter(|number| !number.is_empty());
    let indexes = numbers.map(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let chosen: Vec<usize> = indexes.collect::<Option<_>>().unwrap_or_default();
    let mut answers = chosen
        .iter()
        .filter_map(|index| question.answers.get(*index));
    let typed = match answers.find_map(|answer| answer.placeholder()) {
        Some(placeholder) => read_line(&format!("{placeholder}: "))?,
        None => String::new(),
    };
    let flags = question.flags_of(&chosen, &typed);
    Ok(flags.map_err(|problem| problem.english))
}

fn set(flags: Vec<Flag>, options: &mut ReadOptions) -> Result<Vec<Flag>, String> {
    *options = options.with(&flags).map_err(|error| error.to_string())?;
    Ok(flags)
}

fn read_line(prompt: &str) -> anyhow::Result<String> {
    eprint!("{prompt}");
    let mut line = String::new();
    let has_ended = io::stdin().read_line(&mut line)? == 0;
    ensure!(!has_ended, "nothing was imported");
    Ok(line.trim().into())
}
