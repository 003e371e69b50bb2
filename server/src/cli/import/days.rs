//! Imports the days of a table or of another Redis.

use anyhow::ensure;
use daybit_import::{Input, ReadOptions, Reading, read_bitmaps, read_file};
use daybit_shared::{Rules, TrackId, wire::Rejected};

use super::{answers::until_answered, mode::Mode};
use crate::cli::{client::Client, progress};
use crate::imports::{DayResolver, Sender, Spool, Totals, target_of};
use crate::users::new_import_id;
use crate::zones::Zones;

pub(super) struct DaysImport<'c> {
    pub(super) client: &'c Client,
    /// `None` for another Redis.
    pub(super) input: Option<&'c Input>,
    pub(super) options: ReadOptions,
    pub(super) track: TrackId,
    pub(super) zone: Option<&'static str>,
    pub(super) mode: Mode,
}

impl DaysImport<'_> {
    pub(super) async fn run(mut self) -> anyhow::Result<()> {
        let rules = &self.client.rules(self.track).await?;
        let (reading, spool) = self.read(rules).await?;
        for line in &reading.summary {
            eprintln!("{}", line.english);
        }
        let id = new_import_id();
        if self.mode == Mode::Store {
            // It comes first, so that an import that is cut off can be taken back too.
            eprintln!("to take this import back: daybit import --undo {}", &*id);
        }
        let sender = Sender {
            destination: self.client,
            resolver: DayResolver {
                rules,
                zones: &Zones::load(None)?,
                fallback_zone: self.zone,
            },
            id,
            is_dry_run: self.mode.is_dry_run(),
            at_least: reading.at_least,
        };
        let bar = progress::bar("importing", spool.day_count());
        let totals = sender.send(spool, |days| bar.inc(days)).await?;
        drop(bar);
        self.report(&totals, &reading, rules)
    }

    async fn read(&mut self, rules: &Rules) -> anyhow::Result<(Reading, Spool)> {
        until_answered(&mut self.options, async |options| {
            let mut spool = Spool::new()?;
            let reading = match self.input {
                Some(input) => read_file(input, options, target_of(rules), &mut spool)?,
                None => read_bitmaps(options, &mut spool).await?,
            };
            Ok((reading, spool))
        })
        .await
    }

    fn report(&self, totals: &Totals, reading: &Reading, rules: &Rules) -> anyhow::Result<()> {
        let Totals {
            added,
            existing,
            rejected,
            fell_short,
            users_without_zone,
            ..
        } = *totals;
        for Rejected { user, day, code } in &totals.first_rejected {
            eprintln!("rejected {day} of {user}: {code}");
        }
        if fell_short > 0 {
            eprintln!("days with less than {}: {fell_short}", reading.at_least);
        }
        let remark = self.mode.remark();
        println!("added {added}, existing {existing}, rejected {rejected}{remark}");
        if users_without_zone > 0 {
            let default_zone = &rules.zone;
            eprintln!(
                "warning: users without a zone: {users_without_zone}. \
                 Their days end by {default_zone} until they get one; pass --zone to set it"
            );
        }
        ensure!(rejected == 0, "some days were rejected");
        Ok(())
    }
}
