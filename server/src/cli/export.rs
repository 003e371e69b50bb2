//! `daybit export`: a first line, a line for each user, and a last line that shows that the file is whole.

use std::io::{BufWriter, Write, stdout};

use daybit_shared::Status;
use daybit_shared::wire::{ExportPage, UserExport};
use reqwest::Method;
use serde::{Deserialize, Serialize};

use super::client::{Client, progress};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bookend {
    /// Holds the format's version.
    DaybitExport(u32),
    /// Holds the number of users.
    End(u64),
}

/// A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text.
const FORMULA_STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];

#[derive(clap::Args)]
pub(super) struct Export {
    /// `jsonl` holds everything, and can be restored. `csv` has a row for each marked day, for a spreadsheet
    #[arg(long, value_enum, default_value_t = Format::Jsonl)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Jsonl,
    Csv,
}

impl Export {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let (bar, mut out, mut next) = (
            progress("users exported", None),
            BufWriter::new(stdout()),
            Some(String::new()),
        );
        while let Some(after) = next {
            let page: ExportPage = client.page(Method::GET, "export", &after).await?;
            match self.format {
                _ if !after.is_empty() => {}
                Format::Jsonl => write_line(&mut out, &Bookend::DaybitExport(UserExport::VERSION))?,
                // Without the byte order mark, Excel reads UTF-8 as something else.
                Format::Csv => writeln!(out, "\u{feff}user,date,status,zone,name")?,
            }
            for user in &page.users {
                if self.format == Format::Csv {
                    write_rows(&mut out, user)
                } else {
                    write_line(&mut out, user)
                }?;
            }
            bar.inc(page.users.len() as u64);
            next = page.next;
        }
        if self.format == Format::Jsonl {
            write_line(&mut out, &Bookend::End(bar.position()))?;
        }
        Ok(out.flush()?)
    }
}

fn write_line(mut out: impl Write, value: &impl Serialize) -> anyhow::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    Ok(writeln!(out)?)
}

fn write_rows(out: impl Write, user: &UserExport) -> anyhow::Result<()> {
    // Quoted throughout, for spreadsheets that also split at a semicolon.
    let mut table = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out);
    let (id, name) = (
        as_text(&user.user),
        as_text(user.name.as_deref().unwrap_or_default()),
    );
    for month in &user.months {
        let lists = [
            (Status::MadeUp, &month.made_up),
            (Status::Checked, &month.checked),
            (Status::Frozen, &month.frozen),
        ];
        for day in month.month.days() {
            if let Some((status, _)) = lists.iter().find(|(_, days)| days.contains(&day.number())) {
                table.write_record([
                    &*id,
                    &day.to_string(),
                    status.name(),
                    user.zone.as_deref().unwrap_or_default(),
                    &name,
                ])?;
            }
        }
    }
    Ok(table.flush()?)
}

fn needs_guard(text: &str) -> bool {
    text.starts_with(FORMULA_STARTS) || text.starts_with(char::is_whitespace)
}

fn as_text(text: &str) -> String {
    if needs_guard(text) {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// Takes off what the CSV export put on.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text))
        .unwrap_or(cell)
}
