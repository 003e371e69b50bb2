//! Days from a CSV or TSV file.
//!
//! `rows` cuts the file into cells. `header` finds where the table starts, and `columns` what each
//! column is for. A first pass makes a `survey` of the values, from which `doubts` decides whether
//! to ask. Then `entry` reads each row as one user's day.

mod columns;
mod conditions;
mod date_column;
mod doubts;
mod entry;
mod header;
mod headings;
mod interpretation;
mod line_counter;
mod mark;
mod options;
mod rows;
mod separator;
mod survey;
mod tally;
mod topic;

use anyhow::ensure;
use daybit_shared::{Status, wire::UserId};

pub use self::entry::ZoneLookup;
pub use self::options::TableOptions;
use self::rows::{Row, Rows};
use self::{
    columns::Columns,
    doubts::Judge,
    entry::{Entry, has_swallowed_rows},
};
use self::{interpretation::Interpretation, mark::Dialect, survey::Survey};
use crate::dates::{Order, OrderSurvey};
use crate::faults::{Faults, OnFault};
use crate::sink::{DaySink, MarkedDay};
use crate::{input::Input, progress};

const LINES_PER_PROGRESS_STEP: u64 = 4096;

/// Checks every row of the file, and then hands the days in them to `sink`.
pub async fn read_table(
    input: &Input,
    options: &TableOptions,
    on_fault: OnFault,
    find_zone: ZoneLookup,
    sink: &mut impl DaySink,
) -> anyhow::Result<()> {
    let top = header::find(input, options)?;
    let table = Table {
        input,
        options,
        find_zone,
        columns: Columns::new(&top, options)?,
    };
    let conventions = table.check(Faults::new(on_fault))?;
    table.send(conventions, sink).await
}

struct Table<'a> {
    input: &'a Input,
    options: &'a TableOptions,
    find_zone: ZoneLookup,
    columns: Columns,
}

/// What only the whole file can tell about how to read each row.
struct Conventions {
    order: Order,
    dialect: Dialect,
}

/// What the first pass found.
struct Findings {
    survey: Survey,
    orders: OrderSurvey,
    rows_not_chosen: u64,
    id_with_fraction: Option<UserId>,
}

impl Table<'_> {
    fn check(&self, mut faults: Faults) -> anyhow::Result<Conventions> {
        let found = self.look_through(&mut faults)?;
        let judge = Judge {
            columns: &self.columns,
            options: self.options,
        };
        let interpretation = Interpretation::new(&judge, &found.survey, &faults);
        self.give_account(&found, &interpretation);
        ensure!(
            interpretation.questions.is_empty(),
            "{}\nNothing was imported. `daybit import --help` has all the flags",
            interpretation.questions.join("\n")
        );
        faults.allow_import("rows")?;
        let order = match self.options.date_order {
            Some(order) => order,
            None => found.orders.order()?,
        };
        Ok(Conventions {
            order,
            dialect: interpretation.dialect,
        })
    }

    fn look_through(&self, faults: &mut Faults) -> anyhow::Result<Findings> {
        let conditions = &self.columns.conditions;
        let mut sightings = conditions.sightings();
        let mut found = Findings {
            survey: Survey::default(),
            orders: OrderSurvey::new(),
            rows_not_chosen: 0,
            id_with_fraction: None,
        };
        for row in self.data_rows("checking")? {
            let row = row?;
            sightings.add(&row);
            if !conditions.choose(&row) && !has_swallowed_rows(&row, &self.columns) {
                found.rows_not_chosen += 1;
            } else if let Err(fault) = self.look_at(&row, &mut found) {
                faults.add(format_args!("line {}", row.line), fault);
            }
        }
        sightings.require_all()?;
        Ok(found)
    }

    fn look_at(&self, row: &Row, found: &mut Findings) -> anyhow::Result<()> {
        let entry = self.parse(row)?;
        found.survey.add(&entry.user, row, &self.columns);
        found.orders.add(row.line, entry.readings);
        if found.id_with_fraction.is_none() && entry.has_id_with_fraction() {
            found.id_with_fraction = Some(entry.user);
        }
        if let Some(column) = self.columns.value
            && !self.columns.conditions.name_values_of(column)
        {
            // Which words are known does not depend on what the numbers mean.
            Dialect::Amounts.status(row.value(column))?;
        }
        Ok(())
    }

    fn give_account(&self, found: &Findings, interpretation: &Interpretation) {
        let Columns {
            separator, header, ..
        } = &self.columns;
        let top = if header.cells.is_empty() {
            "no header".into()
        } else {
            format!("the header on line {}", header.line)
        };
        let rows = found.survey.rows;
        eprint!("rows read: {rows}, with {separator} between cells and {top}\n{interpretation}");
        if found.rows_not_chosen > 0 {
            eprintln!("rows left out by --where: {}", found.rows_not_chosen);
        }
        if let Some(id) = &found.id_with_fraction {
            let (whole, _) = id.split_once('.').unwrap_or_default();
            eprintln!(
                "warning: the user id {id} is taken as it stands, but a spreadsheet may have made \
                 it of {whole}. If so, save the column as text"
            );
        }
    }

    async fn send(&self, conventions: Conventions, sink: &mut impl DaySink) -> anyhow::Result<()> {
        for row in self.data_rows("importing")? {
            if let Some((user, day)) = self.day_in(&row?, &conventions) {
                sink.add(&user, day).await?;
            }
        }
        Ok(())
    }

    /// `None` for a row that is not chosen, is bad, or says that the day was missed.
    fn day_in(&self, row: &Row, conventions: &Conventions) -> Option<(UserId, MarkedDay)> {
        if !self.columns.conditions.choose(row) {
            return None;
        }
        let entry = self.parse(row).ok()?;
        let status = match self.columns.value {
            Some(column) => conventions.dialect.status(row.value(column)).ok()??,
            None => Status::Checked,
        };
        let day = MarkedDay {
            status,
            when: entry.readings.read(conventions.order)?,
            zone: entry.zone,
        };
        Some((entry.user, day))
    }

    fn parse(&self, row: &Row) -> anyhow::Result<Entry> {
        Entry::read(row, &self.columns, self.options.date_order, self.find_zone)
    }

    /// One pass over the file, with a progress bar.
    fn data_rows(
        &self,
        doing: &'static str,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
        let bar = progress::bar(doing, self.input.size()?);
        let rows = Rows::new(self.input, self.options.encoding, &self.columns.separator)?;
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
