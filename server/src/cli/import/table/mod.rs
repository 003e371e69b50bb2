//! Days from a CSV or TSV file.
//!
//! `rows` cuts the file into cells. `header` finds where the table starts, and `columns` what each
//! column holds. Then `entry` reads each row as one user's day.

mod columns;
mod entry;
mod header;
mod headings;
mod line_counter;
mod mark;
mod options;
mod rows;

use self::columns::Columns;
use self::entry::Entry;
use self::mark::Dialect;
pub(super) use self::options::Options;
use self::rows::{Row, Rows};
use super::dates::{Order, OrderSurvey};
use super::sender::{MarkedDay, Sender};
use super::{faults::Faults, input::Input};
use crate::cli::progress;

const LINES_PER_PROGRESS_STEP: u64 = 4096;

pub(super) async fn import(
    input: &Input,
    options: &Options,
    faults: Faults,
    sender: &mut Sender<'_>,
) -> anyhow::Result<()> {
    let top = header::find(input, options)?;
    let table = Table {
        input,
        options,
        columns: Columns::new(&top, options)?,
    };
    let conventions = table.check(faults)?;
    table.send(conventions, sender).await
}

struct Table<'a> {
    input: &'a Input,
    options: &'a Options,
    columns: Columns,
}

/// What only the whole file can tell about how to read each row.
struct Conventions {
    order: Order,
    dialect: Dialect,
}

impl Table<'_> {
    fn check(&self, mut faults: Faults) -> anyhow::Result<Conventions> {
        let mut survey = OrderSurvey::new();
        let mut dialect = Dialect::Plain;
        for row in self.data_rows("checking")? {
            let row = row?;
            match Entry::read(&row, &self.columns, self.options.date_order) {
                Ok(entry) => {
                    survey.add(row.line, entry.readings);
                    if self.columns.is_sign_of_loop(entry.mark) {
                        dialect = Dialect::Loop;
                    }
                }
                Err(fault) => faults.add(format_args!("line {}", row.line), fault),
            }
        }
        faults.allow_import("rows")?;
        let order = match self.options.date_order {
            Some(order) => order,
            None => survey.order()?,
        };
        Ok(Conventions { order, dialect })
    }

    async fn send(&self, conventions: Conventions, sender: &mut Sender<'_>) -> anyhow::Result<()> {
        let mut unchecked = 0_u64;
        for row in self.data_rows("importing")? {
            let Ok(entry) = Entry::read(&row?, &self.columns, self.options.date_order) else {
                continue;
            };
            if let Some(status) = entry.mark.status(conventions.dialect)
                && let Some(when) = entry.readings.read(conventions.order)
            {
                let day = MarkedDay {
                    status,
                    when,
                    zone: entry.zone,
                };
                sender.add(&entry.user, day).await?;
            } else {
                unchecked += 1;
            }
        }
        if unchecked > 0
            && let Some(column) = self.columns.value
        {
            let number = column + 1;
            eprintln!(
                "rows left out because column {number} says that the day was not checked: \
                 {unchecked}"
            );
        }
        Ok(())
    }

    /// One pass over the file, with a progress bar.
    fn data_rows(
        &self,
        doing: &'static str,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
        let bar = progress::bar(doing, self.input.size()?);
        let rows = Rows::new(self.input, self.options.encoding, self.columns.delimiter)?;
        Ok(rows.filter(move |row| {
            let Ok(row) = row else {
                return true;
            };
            if row.line % LINES_PER_PROGRESS_STEP == 0 {
                bar.set_position(self.input.position().unwrap_or_default());
            }
            self.columns.is_data(row)
        }))
    }
}
