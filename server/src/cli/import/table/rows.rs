//! A delimited file as rows of text.

use std::io::{self, Read};

use anyhow::{bail, ensure};
use encoding_rs::Encoding;

use super::line_counter::LineCounter;
use crate::cli::import::input::{Input, Text};

const LONGEST_ROW: u64 = 1 << 20;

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

    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// The rows that hold anything.
pub(super) struct Rows<'i> {
    /// The limit is renewed for each row, so that an unclosed quote cannot fill the memory.
    reader: csv::Reader<io::Take<LineCounter<Text<'i>>>>,
    encoding: Option<&'static Encoding>,
    record: csv::ByteRecord,
}

impl<'i> Rows<'i> {
    pub(super) fn new(
        input: &'i Input,
        encoding: Option<&'static Encoding>,
        delimiter: u8,
    ) -> io::Result<Self> {
        let text = LineCounter::new(input.text(encoding)?);
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.take(LONGEST_ROW));
        Ok(Self {
            reader,
            encoding,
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
                let name = self.encoding.map_or("UTF-8", Encoding::name);
                bail!(
                    "line {line} is not {name} text. Name the file's encoding with --encoding, \
                     such as gbk, windows-1252 or utf-16le"
                );
            };
            cells.push(text.trim().to_string());
        }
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
