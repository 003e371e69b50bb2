//! `daybit export`: writes every user to standard output, as JSON Lines or CSV.
//!
//! JSON Lines has a header, a line for the rules, a line for each user, and a trailer that shows
//! that the file is complete. Lines for the installation's own rows stand before and after the
//! users, in the order in which a restore needs them.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write, stdout};

use anyhow::{Context, ensure};
use daybit_shared::wire::{
    InstallationPart, InstallationRows, LeftOut, MonthExport, TrackExport, UserExport,
    escape_formula,
};
use daybit_shared::{Day, Status, TrackId};
use serde::{Deserialize, Serialize};

use super::exported_user::{ExportedUser, Object};
use super::{client::Client, progress};
use crate::backup::UserJson;
use crate::rules::{RulesExport, Subject};
use crate::support::spreadsheet;

const BYTES_PER_PART: usize = 256 << 10;
const BEFORE_USERS: [InstallationPart; 2] = [InstallationPart::CutOffs, InstallationPart::Erasures];
const AFTER_USERS: [InstallationPart; 5] = [
    InstallationPart::Notices,
    InstallationPart::Codes,
    InstallationPart::Groups,
    InstallationPart::Totals,
    InstallationPart::Deliveries,
];

/// The first or the last line of an export in JSON Lines.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Bookend {
    /// The header, with the format's version.
    DaybitExport(u32),
    /// The trailer, with the number of users.
    End(u64),
}

/// A line with some of the installation's own rows.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InstallationLine {
    pub(super) installation: InstallationRows,
}

#[derive(clap::Args)]
pub(super) struct Export {
    /// `jsonl` holds everything, and can be restored. `csv` has a row for each marked day, for a
    /// spreadsheet
    #[arg(long, value_enum, default_value_t = Format::Jsonl)]
    format: Format,
    /// The track whose days a `csv` has
    #[arg(long, value_name = "ID", default_value_t)]
    track: TrackId,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Jsonl,
    Csv,
}

#[derive(Deserialize)]
struct Page {
    users: Vec<Object>,
    left_out: Vec<LeftOut>,
    next: Option<String>,
}

impl Page {
    async fn fetch(client: &Client, format: Format, after: Option<&str>) -> anyhow::Result<Self> {
        let mut query = vec![("after", after.unwrap_or_default())];
        if let Format::Csv = format {
            query.push(("as_of", "now"));
        }
        let json = client.download_page("export", &query).await?;
        serde_json::from_reader(json).with_context(|| client.not_daybit())
    }
}

impl Export {
    pub(super) async fn run(self, client: &Client) -> anyhow::Result<()> {
        let bar = progress::counter("users exported");
        let mut out = BufWriter::new(stdout());
        // Nothing is written until the server has answered.
        let mut page = Page::fetch(client, self.format, None).await?;
        let rules = client.get("export/rules").await?;
        self.check_track(&rules)?;
        self.format.write_start(&mut out, &rules)?;
        self.write_parts(&mut out, client, &BEFORE_USERS).await?;
        let mut left_out = 0;
        loop {
            for user in page.users {
                self.format
                    .write_user(&mut out, user.into_user()?, self.track)?;
                bar.inc(1);
            }
            for LeftOut { user, detail } in page.left_out {
                bar.suspend(|| eprintln!("user `{user}` cannot be exported: {detail}"));
                left_out += 1;
            }
            let Some(after) = page.next else {
                break;
            };
            page = Page::fetch(client, self.format, Some(&after)).await?;
        }
        self.write_parts(&mut out, client, &AFTER_USERS).await?;
        self.format.write_end(&mut out, bar.position())?;
        out.flush()?;
        ensure!(
            left_out == 0,
            "the export is not whole; users left out: {left_out}. See `daybit verify`"
        );
        Ok(())
    }

    async fn write_parts(
        &self,
        mut out: impl Write,
        client: &Client,
        parts: &[InstallationPart],
    ) -> anyhow::Result<()> {
        if let Format::Csv = self.format {
            return Ok(());
        }
        for part in parts {
            let mut page = client.installation_page(*part, "").await?;
            while let Some(after) = page.next {
                let installation = page.installation;
                write_line(&mut out, &InstallationLine { installation })?;
                page = client.installation_page(*part, &after).await?;
            }
        }
        Ok(())
    }

    fn check_track(&self, rules: &RulesExport) -> anyhow::Result<()> {
        let track = self.track;
        if track.is_default() {
            return Ok(());
        }
        ensure!(
            matches!(self.format, Format::Csv),
            "`jsonl` holds every track; --track is for --format csv"
        );
        let mut versions = rules.rules.iter();
        ensure!(
            versions.any(|version| version.subject == Subject::Track(track)),
            "there is no track `{track}`"
        );
        Ok(())
    }
}

impl Format {
    fn write_start(self, mut out: impl Write, rules: &RulesExport) -> anyhow::Result<()> {
        match self {
            Self::Jsonl => {
                write_line(&mut out, &Bookend::DaybitExport(UserExport::VERSION))?;
                write_line(out, rules)
            }
            // Without the byte order mark, Excel reads UTF-8 as something else.
            Self::Csv => Ok(writeln!(out, "\u{feff}user,date,status,zone,name")?),
        }
    }

    fn write_user(
        self,
        out: impl Write,
        exported: ExportedUser,
        track: TrackId,
    ) -> anyhow::Result<()> {
        match self {
            Self::Jsonl => write_user_line(out, exported),
            Self::Csv => write_rows(out, &exported.user, track),
        }
    }

    fn write_end(self, out: impl Write, users: u64) -> anyhow::Result<()> {
        match self {
            Self::Jsonl => write_line(out, &Bookend::End(users)),
            Self::Csv => Ok(()),
        }
    }
}

fn write_line(mut out: impl Write, value: &impl Serialize) -> anyhow::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    Ok(writeln!(out)?)
}

fn write_user_line(mut out: impl Write, exported: ExportedUser) -> anyhow::Result<()> {
    let mut json = UserJson::start(&exported.user, &mut out)?;
    for part in exported.events.into_parts(BYTES_PER_PART)? {
        for event in part? {
            json.add_event(&event, &mut out)?;
        }
    }
    json.finish(&mut out)?;
    Ok(writeln!(out)?)
}

fn write_rows(out: impl Write, user: &UserExport, track: TrackId) -> anyhow::Result<()> {
    let mut table = spreadsheet::writer(out);
    let id = escape_formula(&user.user);
    let zone = user.zone.as_deref().unwrap_or_default();
    let name = escape_formula(user.name.as_deref().unwrap_or_default());
    let of_track = user.all_tracks().find(|(id, _)| *id == track);
    for (day, status) in of_track.iter().flat_map(|(_, track)| marked_days(track)) {
        table.write_record([&id, &day.to_string(), status.name(), zone, &name])?;
    }
    Ok(table.flush()?)
}

/// Returns each day that has a status. That includes the days of a pause, even future ones.
fn marked_days(track: &TrackExport) -> BTreeMap<Day, Status> {
    let paused = track.pauses.iter().flat_map(|pause| pause.days.days());
    let ahead = paused.filter(|day| *day >= track.last_today);
    let mut days: BTreeMap<_, _> = ahead.map(|day| (day, Status::Excused)).collect();
    for month in &track.months {
        let with_status = |day| Some((day, marked_status(month, day)?));
        days.extend(month.month.days().filter_map(with_status));
    }
    days
}

fn marked_status(month: &MonthExport, day: Day) -> Option<Status> {
    let number = day.number();
    if month.made_up.contains(&number) {
        Some(Status::MadeUp)
    } else if month.checked.contains(&number) {
        Some(Status::Checked)
    } else if month.frozen.contains(&number) {
        Some(Status::Frozen)
    } else {
        let excuses = [&month.rest_days, &month.paused, &month.days_off];
        let is_excused = excuses.iter().any(|days| days.contains(&number));
        is_excused.then_some(Status::Excused)
    }
}
