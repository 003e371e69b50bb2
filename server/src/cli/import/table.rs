//! A delimited file as rows of text.

use std::fs::File;
use std::io::{self, Read, Seek};

use anyhow::{bail, ensure};
use daybit_shared::wire::UserId;
use encoding_rs::Encoding;

use super::dates::Order;

const LONGEST_ROW: u64 = 1 << 20;

#[derive(clap::Args)]
#[group(id = "table")]
pub(super) struct Options {
    /// Whose days these are, for a file with no user column
    #[arg(long, conflicts_with_all = ["user_column", "from_redis"])]
    pub(super) user: Option<UserId>,
    /// A column's heading, or its number from 1 [default: found by name]
    #[arg(long, value_name = "COLUMN")]
    pub(super) user_column: Option<String>,
    /// As --user-column
    #[arg(long, value_name = "COLUMN")]
    pub(super) date_column: Option<String>,
    /// As --user-column, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub(super) zone_column: Option<String>,
    /// The column that says whether the day was checked, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub(super) value_column: Option<String>,
    /// How to read a date like 04/11/2026 [default: the order that fits every row]
    #[arg(long, value_enum)]
    pub(super) date_order: Option<Order>,
    /// Such as gbk, windows-1252 or utf-16le [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_parser = |label: &str| Encoding::for_label(label.as_bytes()).ok_or("no encoding has that name"))]
    pub(super) encoding: Option<&'static Encoding>,
}

/// The file from its start, as UTF-8.
pub(super) fn decoded(
    mut file: &File,
    encoding: Option<&'static Encoding>,
) -> io::Result<impl Read> {
    file.rewind()?;
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Ok(builder
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file))
}

pub(super) struct Row {
    pub(super) line: u64,
    /// Trimmed.
    pub(super) cells: Vec<String>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// Counts lines as an editor does. The CSV reader's own count leaves out empty lines, and lone carriage returns.
struct Lines<R> {
    text: io::BufReader<R>,
    /// The line that the last byte handed out is on.
    line: u64,
    last: u8,
}

impl<R: Read> Read for Lines<R> {
    // One line at a time, so that the reader never runs ahead of the row that it is on.
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let available = io::BufRead::fill_buf(&mut self.text)?;
        let end = available
            .iter()
            .position(|byte| b"\r\n".contains(byte))
            .map_or(available.len(), |at| at + 1);
        let end = end.min(into.len());
        let length = self.text.read(&mut into[..end])?;
        if let Some(&last) = into[..length].last() {
            self.line += u64::from(self.last == b'\n' || self.last == b'\r' && into[0] != b'\n');
            self.last = last;
        }
        Ok(length)
    }
}

/// The rows that hold anything.
pub(super) fn rows<'f>(
    file: &'f File,
    options: &Options,
    delimiter: u8,
) -> io::Result<impl Iterator<Item = anyhow::Result<Row>> + use<'f>> {
    let (encoding, mut record) = (options.encoding, csv::ByteRecord::new());
    let lines = Lines {
        text: io::BufReader::new(decoded(file, encoding)?),
        line: 1,
        last: 0,
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(lines.take(0));
    let mut next = move || {
        reader.get_mut().set_limit(LONGEST_ROW);
        if !reader.read_byte_record(&mut record)? {
            return Ok(None);
        }
        let inner_lines = record
            .as_slice()
            .trim_ascii_end()
            .iter()
            .filter(|byte| **byte == b'\n')
            .count();
        let line = reader
            .get_ref()
            .get_ref()
            .line
            .saturating_sub(inner_lines as u64);
        ensure!(
            reader.get_ref().limit() > 0,
            "line {line}: the row is over 1 MB long; a quote may be unclosed"
        );
        let is_text = |text: &&str| {
            !(text.contains('\0')
                || encoding.is_some() && text.contains(char::REPLACEMENT_CHARACTER))
        };
        let cell = |bytes| {
            str::from_utf8(bytes)
                .ok()
                .filter(is_text)
                .map(|text| text.trim().to_string())
        };
        let Some(cells) = record.iter().map(cell).collect() else {
            let name = encoding.map_or("UTF-8", Encoding::name);
            bail!(
                "line {line} is not {name} text. Name the file's encoding with --encoding, such as gbk, windows-1252 or utf-16le"
            );
        };
        Ok(Some(Row { line, cells }))
    };
    let is_empty = |row: &Row| row.cells.iter().all(String::is_empty);
    Ok(std::iter::from_fn(move || next().transpose())
        .filter(move |row| !row.as_ref().is_ok_and(is_empty)))
}
