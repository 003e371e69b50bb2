//! Reads what `daybit export` wrote, or one user's export.

use std::io::{self, BufRead, BufReader};

use anyhow::{Context, bail, ensure};
use daybit_import::Input;
use daybit_shared::wire::UserExport;
use serde::Deserialize;

use super::mode::Mode;
use super::restore_sender::{RestoreSender, Totals};
use crate::cli::export::InstallationLine;
use crate::cli::exported_user::{ExportedUser, Object};
use crate::cli::{client::Client, export::Bookend, progress};
use crate::rules::RulesExport;

pub(super) async fn import(
    client: &Client,
    input: &Input,
    mode: Mode,
    include_erased: bool,
) -> anyhow::Result<()> {
    let sender = |mode| RestoreSender::new(client, mode, include_erased);
    let dry_run = pass(sender(Mode::DryRun), input)
        .await
        .context("nothing was restored")?;
    let totals = match mode {
        Mode::DryRun => dry_run,
        Mode::Store => pass(sender(Mode::Store), input).await?,
    };
    println!(
        "users restored {}, existing {}, in conflict {}{}",
        totals.restored,
        totals.existing,
        totals.conflicts,
        mode.remark()
    );
    if totals.erased > 0 {
        println!(
            "users left out, because they have been erased here since: {}; \
             --include-erased restores them too",
            totals.erased
        );
    }
    ensure!(
        totals.conflicts == 0,
        "users who are here already with other data were left as they are; \
         to restore them, erase them and use --include-erased"
    );

    Ok(())
}

async fn pass(mut sender: RestoreSender<'_>, input: &Input) -> anyhow::Result<Totals> {
    let doing = match sender.mode {
        Mode::DryRun => "checking",
        Mode::Store => "restoring",
    };
    let bar = progress::bar(doing, input.size()?);
    let mut reader = BufReader::new(input.text()?);
    let mut bookends = Bookends::default();
    for number in 1_u64.. {
        match read_line(&mut reader)
            .with_context(|| format!("line {number} is not an exported user"))?
        {
            Line::EndOfFile => break,
            Line::Blank => {}
            Line::Bookend(bookend) => bookends.meet(bookend, number)?,
            Line::Rules(rules) => sender.add_rules(&rules).await?,
            Line::Installation(line) => sender.add_rows(line.installation).await?,
            Line::User(user) => {
                bookends.count_user();
                sender.add(*user).await?;
                bar.set_position(input.position()?);
            }
        }
    }

    ensure!(
        matches!(bookends, Bookends::Outside),
        "the export has no last line, so it was cut short"
    );
    sender.finish().await
}

enum Line {
    EndOfFile,
    Blank,
    Bookend(Bookend),
    Rules(RulesExport),
    Installation(InstallationLine),
    User(Box<ExportedUser>),
}

/// A line is parsed as it is read, so it may be of any length.
fn read_line(reader: &mut impl BufRead) -> anyhow::Result<Line> {
    if let Some(end) = skip_spaces(reader)? {
        return Ok(end);
    }
    let object = Object::deserialize(&mut serde_json::Deserializer::from_reader(&mut *reader))?;
    ensure!(
        skip_spaces(reader)?.is_some(),
        "something follows the closing brace"
    );
    if object.fields.get("rules").is_some() {
        return Ok(Line::Rules(RulesExport::deserialize(&object.fields)?));
    }
    if object.fields.get("installation").is_some() {
        return Ok(Line::Installation(InstallationLine::deserialize(
            &object.fields,
        )?));
    }
    Ok(match Bookend::deserialize(&object.fields) {
        Ok(bookend) => Line::Bookend(bookend),
        Err(_) => Line::User(Box::new(object.into_user()?)),
    })
}

/// Says how the line ended, if nothing else is left of it.
fn skip_spaces(reader: &mut impl BufRead) -> io::Result<Option<Line>> {
    while let Some(&byte) = reader.fill_buf()?.first() {
        if !byte.is_ascii_whitespace() {
            return Ok(None);
        }
        reader.consume(1);
        if byte == b'\n' {
            return Ok(Some(Line::Blank));
        }
    }
    Ok(Some(Line::EndOfFile))
}

/// Where the reader is, as to an export's first and last line. One user's export has neither.
#[derive(Default)]
enum Bookends {
    #[default]
    Outside,
    Inside {
        users_read: u64,
    },
}

impl Bookends {
    fn count_user(&mut self) {
        if let Self::Inside { users_read } = self {
            *users_read += 1;
        }
    }

    fn meet(&mut self, bookend: Bookend, line: u64) -> anyhow::Result<()> {
        *self = match (&*self, bookend) {
            (Self::Outside, Bookend::DaybitExport(version)) => {
                ensure!(
                    version == UserExport::VERSION,
                    "export version {version} needs a newer daybit"
                );
                Self::Inside { users_read: 0 }
            }
            (Self::Inside { users_read }, Bookend::End(written)) if written == *users_read => {
                Self::Outside
            }
            _ => bail!("line {line}: lines are missing before this one"),
        };
        Ok(())
    }
}
