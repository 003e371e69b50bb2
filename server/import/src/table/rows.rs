//! A delimited file as rows of text.

use std::io::{self, Read};

use anyhow::{bail, ensure};
use encoding_rs::Encoding;

use super::line_counter::LineCounter;
use super::separator::{Separator, is_decoration};
use crate::flag::FlagName;
use crate::input::{Input, Text};
use crate::phrase::say;
use crate::question::{Answer, Question};

const LONGEST_ROW: u64 = 1 << 20;
pub(crate) const MOST_COLUMNS: usize = 2000;
/// No text has it, so the CSV reader leaves each line whole.
const NO_DELIMITER: u8 = 0x1f;

/// How databases write that a cell holds nothing.
const NULLS: [&str; 4] = ["NULL", "null", "(null)", r"\N"];

#[derive(Clone)]
pub(super) struct Row {
    /// The line that it starts on.
    pub(super) line: u64,
    /// Trimmed.
    pub(super) cells: Vec<String>,
}

impl Row {
    /// Empty past the end of the row.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cell without the `="007"` that keeps a spreadsheet from making a number of it, or quotes
    /// that a space before them hid from the CSV reader.
    pub(super) fn bare_cell(&self, column: usize) -> &str {
        let cell = self.cell(column);
        let quoted = cell.strip_prefix('=').unwrap_or(cell);
        let inside = quoted
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        inside.unwrap_or(cell)
    }

    /// The bare cell, and empty for a database's null.
    pub(super) fn value(&self, column: usize) -> &str {
        without_null(self.bare_cell(column))
    }

    pub(super) fn columns_where(&self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        let columns = 0..self.cells.len();
        columns.filter(|column| fits(self.cell(*column))).collect()
    }

    /// `top` names the row that has set the width.
    pub(super) fn require_width(
        &self,
        width: usize,
        top: &str,
        separator: &Separator,
    ) -> anyhow::Result<()> {
        let cells = self.cells.len();
        ensure!(
            cells == width,
            "its cells ({cells}) do not line up with {top} ({width}); \
             a text with {separator} in it needs quotes"
        );
        Ok(())
    }

    /// Whether it is a line or a count of rows that a database client has printed.
    pub(super) fn is_decoration(&self) -> bool {
        is_decoration(&self.cells.concat())
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

pub(super) fn without_null(text: &str) -> &str {
    if NULLS.contains(&text) { "" } else { text }
}

/// The rows that hold anything.
pub(super) struct Rows<'i> {
    /// The limit is renewed for each row, so that an unclosed quote cannot fill the memory.
    reader: csv::Reader<io::Take<LineCounter<Text<'i>>>>,
    encoding: Option<&'static Encoding>,
    separator: &'i Separator,
    record: csv::ByteRecord,
}

impl<'i> Rows<'i> {
    pub(super) fn new(
        input: &'i Input,
        encoding: Option<&'static Encoding>,
        separator: &'i Separator,
    ) -> io::Result<Self> {
        let text = LineCounter::new(input.text_in(encoding)?);
        let mut builder = csv::ReaderBuilder::new();
        match separator {
            Separator::Byte(byte) => builder.delimiter(*byte),
            _ => builder.delimiter(NO_DELIMITER).quoting(false),
        };
        let reader = builder
            .has_headers(false)
            .flexible(true)
            .from_reader(text.take(LONGEST_ROW));
        Ok(Self {
            reader,
            encoding,
            separator,
            record: csv::ByteRecord::new(),
        })
    }

    fn read_row(&mut self) -> anyhow::Result<Option<Row>> {
        self.reader.get_mut().set_limit(LONGEST_ROW);
        if !self.reader.read_byte_record(&mut self.record)? {
            return Ok(None);
        }
        let line = self.first_line_of_record();
        ensure!(
            self.reader.get_ref().limit() > 0,
            "line {line}: the row is over 1 MB long; a quote may be unclosed"
        );
        let mut cells = Vec::with_capacity(self.record.len());
        for bytes in &self.record {
            let Some(text) = self.as_text(bytes) else {
                let Some(encoding) = self.encoding else {
                    return Err(which_encoding(line).into());
                };
                bail!("--encoding: line {line} is not {} text", encoding.name());
            };
            match self.separator {
                Separator::Byte(_) => cells.push(text),
                _ => cells.extend(self.separator.split(text)),
            }
        }
        ensure!(
            cells.len() <= MOST_COLUMNS,
            "line {line}: the row has over {MOST_COLUMNS} columns"
        );
        let cells = cells.iter().map(|cell| cell.trim().into()).collect();
        Ok(Some(Row { line, cells }))
    }

    /// A quoted cell may hold line breaks.
    fn first_line_of_record(&self) -> u64 {
        let line_counter = self.reader.get_ref().get_ref();
        let content = self.record.as_slice().trim_ascii_end();
        let inner_breaks = content.iter().filter(|byte| **byte == b'\n').count();
        line_counter.line().saturating_sub(inner_breaks as u64)
    }

    /// `None` if the bytes show that the file is in another encoding.
    fn as_text<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        let text = str::from_utf8(bytes).ok()?;
        let failed_to_decode =
            self.encoding.is_some() && text.contains(char::REPLACEMENT_CHARACTER);
        if failed_to_decode || text.contains('\0') {
            return None;
        }
        Some(text)
    }
}

fn which_encoding(line: u64) -> Question {
    let text = say!(
        "Line {line} is not UTF-8 text. Which encoding does the file have?",
        "第 {line} 行不是 UTF-8 文本。文件用的是哪种编码？"
    );
    let chinese = say!("Excel's, in Simplified Chinese", "简体中文版 Excel 的编码");
    let western = say!("Excel's, in Western languages", "西欧语言版 Excel 的编码");
    let other = say!(
        "Another, such as big5, shift_jis or utf-16le",
        "其他编码，如 big5、shift_jis 或 utf-16le"
    );
    let answers = [
        Answer::new(FlagName::Encoding.with("gbk"), chinese),
        Answer::new(FlagName::Encoding.with("windows-1252"), western),
        Answer::typed(FlagName::Encoding, "NAME", other),
    ];
    Question::new(text, answers)
}

impl Iterator for Rows<'_> {
    type Item = anyhow::Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read_row() {
                Ok(Some(row)) if row.is_blank() => continue,
                result => return result.transpose(),
            }
        }
    }
}
