//! Reads one sheet of a workbook as text.

use std::fs::File;

use anyhow::{Context, bail, ensure};
use calamine::{
    Data, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Sheets, Style, Xlsx,
};

use super::limits::Limits;
use super::sheet_writer::{Cell, SheetWriter};
use super::{ods, xls};
use crate::flag::FlagName;
use crate::input::Input;
use crate::options::ReadOptions;
use crate::phrase::{Phrase, quoted, say};
use crate::question::{Answer, MOST_LISTED, Question};
use crate::table::MOST_COLUMNS;

/// A spreadsheet keeps 15 digits of a number.
const FIRST_ROUNDED: f64 = 1e15;

/// calamine gives a cell's format only in an .xlsx file. In any other, user `007` would become `7`.
const PADS_NUMBERS: &str = "the workbook has a format that shows 7 as 007, which could change \
    a user id; save it as .xlsx or CSV";

type Workbook<'f> = Sheets<&'f File>;

pub(super) fn unpack(input: &Input, options: &ReadOptions) -> anyhow::Result<Input> {
    let mut workbook = open(input, options.limits)?;
    let sheet = choose_sheet(&mut workbook, options.table.sheet.as_deref())?;
    let width = width_of(&mut workbook, &sheet)?;
    ensure!(width > 0, "the sheet {} is empty", quoted(&sheet));
    ensure!(
        width <= MOST_COLUMNS,
        "the sheet has over {MOST_COLUMNS} columns"
    );
    let merged = match &mut workbook {
        Sheets::Xlsx(xlsx) => {
            require_results(xlsx, &sheet)?;
            xlsx.merge_cells_by_sheet_name(&sheet)?
        }
        Sheets::Xls(xls) => {
            ensure!(!xls::pads_numbers(input)?, PADS_NUMBERS);
            xls.merge_cells_by_sheet_name(&sheet)?
        }
        Sheets::Ods(_) => {
            ensure!(!ods::pads_numbers(input)?, PADS_NUMBERS);
            ods::merged_cells(input, &sheet)?
        }
        Sheets::Xlsb(_) => bail!("this is an .xlsb workbook; save it as .xlsx"),
    };
    let mut table = SheetWriter::new(width, &merged, options.limits)?;
    for_each_cell(&mut workbook, &sheet, |cell| table.add(&cell))?;
    table.finish()
}

fn open(input: &Input, limits: Limits) -> anyhow::Result<Workbook<'_>> {
    limits.allow_unpacked(input.size()?)?;
    if limits.reads_only_xlsx {
        let workbook = Xlsx::new(input.bytes()?).ok().map(Sheets::Xlsx);
        return workbook.context("save it as .xlsx with no password, or use `daybit import`");
    }
    let workbook = calamine::open_workbook_auto_from_rs(input.bytes()?).ok();
    workbook.context("the workbook is damaged, or it has a password")
}

/// Some programs write a formula without its result, which would read as an empty cell.
fn require_results(xlsx: &mut Xlsx<&File>, sheet: &str) -> anyhow::Result<()> {
    let mut cells = xlsx.worksheet_cells_reader(sheet)?;
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (row, _) = cell.pos;
        ensure!(
            cell.formula.is_none() || cell.value != DataRef::Empty,
            "row {}: a formula has no result; open the workbook in a spreadsheet, and save it",
            u64::from(row) + 1
        );
    }
    Ok(())
}

fn choose_sheet(workbook: &mut Workbook<'_>, choice: Option<&str>) -> anyhow::Result<String> {
    if let Some(choice) = choice {
        let names = workbook.sheet_names();
        let is_chosen = |name: &&String| name.trim().to_lowercase() == choice.trim().to_lowercase();
        let found = names.iter().find(is_chosen).cloned();
        return found.with_context(|| format!("--sheet: the workbook has only {names:?}"));
    }
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.retain(|sheet| sheet.visible == SheetVisible::Visible);
    let mut filled = Vec::new();
    for sheet in &sheets {
        if sheets.len() == 1 || width_of(workbook, &sheet.name)? > 0 {
            filled.push(sheet.name.clone());
        }
    }
    match &filled[..] {
        [] => bail!("the workbook is empty"),
        [only] => Ok(only.clone()),
        _ => Err(which_sheet(&filled).into()),
    }
}

fn which_sheet(names: &[String]) -> Question {
    let printable = names.iter().filter(|name| !name.contains(char::is_control));
    let answer =
        |name: &String| Answer::new(FlagName::Sheet.with(name), Phrase::verbatim(quoted(name)));
    let mut answers = Vec::from_iter(printable.take(MOST_LISTED).map(answer));
    if answers.len() < names.len() {
        let meaning = say!("Another sheet", "其他工作表");
        answers.push(Answer::typed(FlagName::Sheet, "NAME", meaning));
    }
    let text = say!(
        "The workbook has several sheets, and an import reads one. Which?",
        "工作簿有多个工作表，每次导入只读取一个。读取哪一个？"
    );
    Question::new(text, answers)
}

fn width_of(workbook: &mut Workbook<'_>, sheet: &str) -> anyhow::Result<usize> {
    let mut width = 0;
    for_each_cell(workbook, sheet, |cell| {
        width = width.max(cell.column + 1);
        Ok(())
    })?;
    Ok(width)
}

/// Goes row by row. Only an .xlsx sheet can be read without holding all of it in memory.
fn for_each_cell(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    mut visit: impl FnMut(Cell) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut visit_filled = |row, column, text: String| match text.trim() {
        "" => Ok(()),
        _ => visit(Cell { row, column, text }),
    };
    if let Sheets::Xlsx(xlsx) = workbook {
        let mut cells = xlsx.worksheet_cells_reader(sheet)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let (row, column) = cell.get_position();
            let digits = cells.styles().get(style).map_or(0, padded_digits);
            let text = text_of(&cell.get_value().clone().into(), digits);
            visit_filled(row as usize, column as usize, text)?;
        }
        return Ok(());
    }
    let range = workbook.worksheet_range(sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        visit_filled(
            top as usize + row,
            left as usize + column,
            text_of(value, 0),
        )?;
    }
    Ok(())
}

/// A format such as `000` shows the number 7 as the id `007`.
fn padded_digits(style: &Style) -> usize {
    let format = style.number_format.as_ref();
    let code = format.map_or("", |format| &format.format_code);
    if code.bytes().all(|byte| byte == b'0') {
        code.len()
    } else {
        0
    }
}

/// What a spreadsheet would write for the value in a CSV file, but with dates in one form.
fn text_of(value: &Data, least_digits: usize) -> String {
    match value {
        // The table's reader refuses such an id.
        Data::Float(number) if number.abs() >= FIRST_ROUNDED => {
            format!("{number:.5E}").replace('E', "E+")
        }
        Data::Float(number) => format!("{number:0least_digits$}"),
        Data::Int(number) => format!("{number:0least_digits$}"),
        Data::DateTime(time) => text_of_time(time),
        other => other.to_string(),
    }
}

fn text_of_time(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let time_of_day = format!("{hour:02}:{minute:02}:{second:02}");
    if time.is_duration() || time.as_f64() < 1.0 {
        time_of_day
    } else if time.as_f64().fract() == 0.0 {
        format!("{year}-{month:02}-{day:02}")
    } else {
        format!("{year}-{month:02}-{day:02} {time_of_day}")
    }
}
