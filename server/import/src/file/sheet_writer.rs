//! Writes a sheet as CSV, with each of its rows on the line of the same number.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::ensure;
use calamine::Dimensions;

use super::limits::Limits;
use crate::input::Input;

/// A cell that holds something. Rows and columns are counted from 0.
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) text: String,
}

/// Takes cells in order. It gives each row the same number of them, and repeats a merged cell's text
/// in all the places that it covers.
pub(super) struct SheetWriter {
    file: BufWriter<File>,
    limits: Limits,
    bytes_written: u64,
    /// The last row and column of each merged cell, by its first.
    merged: HashMap<(usize, usize), (usize, usize)>,
    row: usize,
    columns: Vec<Column>,
}

/// What one column holds in the current row.
#[derive(Clone, Default)]
struct Column {
    quoted: String,
    last_row: usize,
}

impl SheetWriter {
    pub(super) fn new(width: usize, merged: &[Dimensions], limits: Limits) -> anyhow::Result<Self> {
        let place = |(row, column): (u32, u32)| (row as usize, column as usize);
        let corners = |cell: &Dimensions| (place(cell.start), place(cell.end));
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile()?),
            limits,
            bytes_written: 0,
            merged: merged.iter().map(corners).collect(),
            row: 0,
            columns: vec![Column::default(); width],
        })
    }

    pub(super) fn add(&mut self, cell: &Cell) -> anyhow::Result<()> {
        ensure!(cell.row >= self.row, "the sheet's rows are out of order");
        if cell.row > self.row {
            self.go_to_row(cell.row)?;
        }
        // LibreOffice can keep what a cell held before a merged one covered it.
        let is_covered = !self.columns[cell.column].quoted.is_empty();
        if is_covered {
            return Ok(());
        }
        let first = (cell.row, cell.column);
        let (last_row, mut last_column) = self.merged.get(&first).copied().unwrap_or(first);
        // A wide cell that starts its row is a title or a note, which a CSV file has only once.
        if self.columns[..cell.column]
            .iter()
            .rev()
            .all(|column| column.quoted.is_empty())
        {
            last_column = cell.column;
        }
        let one_line = cell.text.replace(['\r', '\n', '\0'], " ");
        let quoted = format!("\"{}\"", one_line.replace('"', "\"\""));
        for column in cell.column..=last_column.clamp(cell.column, self.columns.len() - 1) {
            // Many cells can share one long text, so the table may be far larger than the workbook.
            self.count(quoted.len())?;
            let quoted = quoted.clone();
            self.columns[column] = Column { quoted, last_row };
        }
        Ok(())
    }

    fn go_to_row(&mut self, next: usize) -> anyhow::Result<()> {
        let line_breaks = next - self.row;
        self.count(self.columns.len() + line_breaks)?;
        let cells = Vec::from_iter(self.columns.iter().map(|column| column.quoted.as_str()));
        write!(self.file, "{}{}", cells.join(","), "\n".repeat(line_breaks))?;
        self.row = next;

        let mut carried = 0;
        for column in &mut self.columns {
            if column.last_row < next {
                column.quoted.clear();
            }
            carried += column.quoted.len();
        }
        self.count(carried)
    }

    fn count(&mut self, bytes: usize) -> anyhow::Result<()> {
        self.bytes_written += bytes as u64;
        self.limits.allow_unpacked(self.bytes_written)
    }

    pub(super) fn finish(mut self) -> anyhow::Result<Input> {
        self.go_to_row(self.row + 1)?;
        Ok(self.file.into_inner()?.into())
    }
}
