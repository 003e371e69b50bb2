//! Days from a CSV or TSV file.
//!
//! 1. `rows` cuts the file into cells, and `header` finds the separator and the header row.
//! 2. `columns` decides from the headings and the flags what each column is used for.
//! 3. The first pass checks each row with `parsed_row`, and counts the values of each column in a
//!    `table_profile`.
//! 4. `ambiguity` looks in those counts for a column that may change the result and is not
//!    understood. If it finds one, the import stops, and names the flags that would settle it.
//! 5. The second pass hands each row's day to the sink.

mod ambiguity;
mod cell_value;
mod column_profile;
mod columns;
mod conditions;
mod date_column;
mod header;
mod heading_kind;
mod headings;
mod interpretation;
mod line_counter;
mod options;
mod parsed_row;
mod rows;
mod separator;
mod table_profile;

use anyhow::ensure;
use daybit_shared::{Status, wire::UserId};

pub use self::options::TableOptions;
pub use self::parsed_row::ZoneLookup;
use self::parsed_row::{ParsedRow, has_swallowed_rows};
use self::rows::{Row, Rows};
use self::{ambiguity::ColumnCheck, cell_value::NumberMeaning, columns::Columns};
use self::{interpretation::Interpretation, table_profile::TableProfile};
use crate::bad_records::{BadRecords, OnBadRecord};
use crate::dates::{DateOrder, OrderDetector};
use crate::sink::{DaySink, SourceDay};
use crate::{input::Input, progress};

const LINES_PER_PROGRESS_STEP: u64 = 4096;

/// Checks every row of the file, and then hands the days in them to `sink`.
pub async fn read_table(
    input: &Input,
    options: &TableOptions,
    on_bad_record: OnBadRecord,
    find_zone: ZoneLookup,
    sink: &mut impl DaySink,
) -> anyhow::Result<()> {
    let start_of_table = header::find(input, options)?;
    let table = Table {
        input,
        options,
        find_zone,
        columns: Columns::new(&start_of_table, options)?,
    };
    let format = table.check(BadRecords::new(on_bad_record))?;
    table.send(format, sink).await
}

struct Table<'a> {
    input: &'a Input,
    options: &'a TableOptions,
    find_zone: ZoneLookup,
    columns: Columns,
}

/// What only the whole file can tell about how to read each row.
struct RowFormat {
    order: DateOrder,
    number_meaning: NumberMeaning,
}

/// What the first pass found.
struct FirstPass {
    table_profile: TableProfile,
    order_detector: OrderDetector,
    rows_filtered_out: u64,
    id_with_fraction: Option<UserId>,
}

impl Table<'_> {
    fn check(&self, mut bad_records: BadRecords) -> anyhow::Result<RowFormat> {
        let found = self.first_pass(&mut bad_records)?;
        let check = ColumnCheck {
            columns: &self.columns,
            options: self.options,
        };
        let interpretation = Interpretation::new(&check, &found.table_profile, &bad_records);
        self.print_summary(&found, &interpretation);
        ensure!(
            interpretation.questions.is_empty(),
            "{}\nNothing was imported. `daybit import --help` has all the flags",
            interpretation.questions.join("\n")
        );
        bad_records.allow_import("rows")?;
        let order = match self.options.date_order {
            Some(order) => order,
            None => found.order_detector.order()?,
        };
        Ok(RowFormat {
            order,
            number_meaning: interpretation.number_meaning,
        })
    }

    fn first_pass(&self, bad_records: &mut BadRecords) -> anyhow::Result<FirstPass> {
        let conditions = &self.columns.conditions;
        let mut unmatched_values = conditions.unmatched_values();
        let mut found = FirstPass {
            table_profile: TableProfile::default(),
            order_detector: OrderDetector::new(),
            rows_filtered_out: 0,
            id_with_fraction: None,
        };
        for row in self.data_rows("checking")? {
            let row = row?;
            unmatched_values.add(&row);
            if !conditions.matches(&row) && !has_swallowed_rows(&row, &self.columns) {
                found.rows_filtered_out += 1;
            } else if let Err(problem) = self.check_row(&row, &mut found) {
                bad_records.add(format_args!("line {}", row.line), problem);
            }
        }
        unmatched_values.require_none()?;
        Ok(found)
    }

    fn check_row(&self, row: &Row, found: &mut FirstPass) -> anyhow::Result<()> {
        let parsed = self.parse(row)?;
        found.table_profile.add(&parsed.user, row, &self.columns);
        found.order_detector.add(row.line, parsed.date);
        if found.id_with_fraction.is_none() && parsed.has_id_with_fraction() {
            found.id_with_fraction = Some(parsed.user);
        }
        if let Some(column) = self.columns.value
            && !self.columns.conditions.has_wanted_values(column)
        {
            // Which words are known does not depend on what the numbers mean.
            NumberMeaning::Amounts.status(row.value(column))?;
        }
        Ok(())
    }

    fn print_summary(&self, found: &FirstPass, interpretation: &Interpretation) {
        let Columns {
            separator, header, ..
        } = &self.columns;
        let top = if header.cells.is_empty() {
            "no header".into()
        } else {
            format!("the header on line {}", header.line)
        };
        let rows = found.table_profile.rows;
        eprint!("rows read: {rows}, with {separator} between cells and {top}\n{interpretation}");
        if found.rows_filtered_out > 0 {
            eprintln!("rows left out by --where: {}", found.rows_filtered_out);
        }
        if let Some(id) = &found.id_with_fraction {
            let (whole, _) = id.split_once('.').unwrap_or_default();
            eprintln!(
                "warning: the user id {id} is taken as it stands, but a spreadsheet may have made \
                 it of {whole}. If so, save the column as text"
            );
        }
    }

    async fn send(&self, format: RowFormat, sink: &mut impl DaySink) -> anyhow::Result<()> {
        for row in self.data_rows("importing")? {
            if let Some((user, day)) = self.day_in(&row?, &format) {
                sink.add(&user, day).await?;
            }
        }
        Ok(())
    }

    /// `None` for a row that `--where` leaves out, is bad, or says that the day was missed.
    fn day_in(&self, row: &Row, format: &RowFormat) -> Option<(UserId, SourceDay)> {
        if !self.columns.conditions.matches(row) {
            return None;
        }
        let parsed = self.parse(row).ok()?;
        let status = match self.columns.value {
            Some(column) => format.number_meaning.status(row.value(column)).ok()??,
            None => Status::Checked,
        };
        let day = SourceDay {
            status,
            when: parsed.date.in_order(format.order)?,
            zone: parsed.zone,
        };
        Some((parsed.user, day))
    }

    fn parse(&self, row: &Row) -> anyhow::Result<ParsedRow> {
        ParsedRow::parse(row, &self.columns, self.options.date_order, self.find_zone)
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
