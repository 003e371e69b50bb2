//! The merged cells of an .ods sheet, which calamine does not report.

use std::io::BufReader;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::input::Input;

pub(super) const CONTENT_FILE: &str = "content.xml";

pub(super) fn merged_cells(input: &Input, sheet: &str) -> anyhow::Result<Vec<Dimensions>> {
    let mut archive = ZipArchive::new(input.bytes()?)?;
    let mut xml = Reader::from_reader(BufReader::new(archive.by_name(CONTENT_FILE)?));
    let mut buffer = Vec::new();
    let mut walk = Walk::default();
    loop {
        match xml.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => walk.enter(&element, sheet)?,
            Event::Eof => return Ok(walk.merged),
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

/// A number of repeats or of spanned cells, which is 1 if it is left out.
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
