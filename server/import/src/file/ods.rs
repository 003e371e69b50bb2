//! The merged cells and number formats of an .ods workbook, which calamine does not report.

use std::io::BufReader;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::input::Input;

pub(super) const CONTENT_FILE: &str = "content.xml";
const STYLES_FILE: &str = "styles.xml";

/// Whether the workbook has a format such as `000`.
pub(super) fn pads_numbers(input: &Input) -> anyhow::Result<bool> {
    let mut pads = false;
    for file in [CONTENT_FILE, STYLES_FILE] {
        for_each_element(input, file, |element| {
            if element.name().into_inner() == "number:number" {
                pads |= count(element, "number:min-integer-digits")? > 1;
            }
            Ok(())
        })?;
    }
    Ok(pads)
}

pub(super) fn merged_cells(input: &Input, sheet: &str) -> anyhow::Result<Vec<Dimensions>> {
    let mut walk = Walk::default();
    for_each_element(input, CONTENT_FILE, |element| walk.enter(element, sheet))?;
    Ok(walk.merged)
}

fn for_each_element(
    input: &Input,
    file: &str,
    mut visit: impl FnMut(&BytesStart<'_>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut archive = ZipArchive::new(input.bytes()?)?;
    // A workbook need not have a file of styles.
    let Some(index) = archive.index_for_name(file) else {
        return Ok(());
    };
    let mut xml = Reader::from_reader(BufReader::new(archive.by_index(index)?));
    let mut buffer = Vec::new();
    loop {
        match xml.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => visit(&element)?,
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// The file gives no cell's place, so rows and columns have to be counted.
#[derive(Default)]
struct Walk {
    is_in_sheet: bool,
    row: u32,
    next_row: u32,
    column: u32,
    merged: Vec<Dimensions>,
}

impl Walk {
    fn enter(&mut self, element: &BytesStart<'_>, sheet: &str) -> anyhow::Result<()> {
        match element.name().into_inner() {
            "table:table" => {
                self.is_in_sheet = attribute(element, "table:name")?.as_deref() == Some(sheet);
            }
            "table:table-row" if self.is_in_sheet => {
                let rows = count(element, "table:number-rows-repeated")?;
                self.row = self.next_row;
                self.next_row = self.row.saturating_add(rows);
                self.column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" if self.is_in_sheet => {
                self.pass_cell(element)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn pass_cell(&mut self, cell: &BytesStart<'_>) -> anyhow::Result<()> {
        let rows = count(cell, "table:number-rows-spanned")?;
        let columns = count(cell, "table:number-columns-spanned")?;
        if rows > 1 || columns > 1 {
            let last = |first: u32, span: u32| first.saturating_add(span.saturating_sub(1));
            self.merged.push(Dimensions {
                start: (self.row, self.column),
                end: (last(self.row, rows), last(self.column, columns)),
            });
        }
        let repeats = count(cell, "table:number-columns-repeated")?;
        self.column = self.column.saturating_add(repeats);
        Ok(())
    }
}

/// A number of repeats, spanned cells or digits, which is 1 if it is left out.
fn count(element: &BytesStart<'_>, name: &str) -> anyhow::Result<u32> {
    match attribute(element, name)? {
        Some(number) => Ok(number.parse()?),
        None => Ok(1),
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> anyhow::Result<Option<String>> {
    let Some(attribute) = element.try_get_attribute(name)? else {
        return Ok(None);
    };
    let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
    Ok(Some(value.into_owned()))
}
