//! What kind of file this is, going by how it starts.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use std::sync::LazyLock;

use anyhow::bail;
use regex::bytes::Regex;
use serde::de::{Deserialize, IgnoredAny};

use crate::input::Input;

const BYTES_LOOKED_AT: u64 = 4096;

/// Files that cannot be imported: a regular expression for their first bytes, and the message.
const OTHER_KINDS: [(&str, &str); 13] = [
    (r"\s*$", "the file is empty"),
    (r"\x1f\x8b", "this is a gzip archive; unpack it with gunzip"),
    (r"BZh[1-9]1AY", "this is a bzip2 archive; unpack it first"),
    (r"\xfd7zXZ", "this is an xz archive; unpack it first"),
    (
        r"\x28\xb5\x2f\xfd",
        "this is a zstd archive; unpack it first",
    ),
    (
        r"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\x00 ]",
        "this is a 7z, RAR or tar archive; unpack it first",
    ),
    (
        r"SQLite format 3\x00",
        "this is a SQLite database; export the table with `sqlite3 -header -csv`",
    ),
    (
        r"(REDIS|VALKEY)[0-9]{3}|\*[0-9]+\r\n\$",
        "this is a Redis dump; start a Redis on it, and pass --from-redis",
    ),
    (
        r"PGDMP",
        "this is a PostgreSQL dump; restore it, and export the table as CSV",
    ),
    (
        r"(?i)(\s*(--|/\*).*?\n)?\s*(--\s+\w+ (database )?(sql )?dump|/\*!|pragma \w+=|begin transaction;|(create|drop) table |insert into )",
        "this is an SQL dump; load it, and export the table as CSV",
    ),
    (r"%PDF-", "this is a PDF; export the table as CSV"),
    (
        r"(?i)\s*<(\?xml|!doctype|html|table)",
        "this is XML or HTML; export the table as CSV",
    ),
    (r#"\s*\[\s*[\[\]{"]"#, OTHER_JSON),
];
const OTHER_JSON: &str = "this is JSON, but not what `daybit export` writes; convert it to CSV";

static SIGNATURES: LazyLock<[(Regex, &str); OTHER_KINDS.len()]> = LazyLock::new(|| {
    OTHER_KINDS.map(|(start, message)| {
        let signature = Regex::new(&format!("(?s-u)^(?:{start})"));
        (signature.expect("it is well formed"), message)
    })
});

/// The kinds of file that can be imported.
pub enum FileKind {
    /// What `daybit export` wrote.
    Export,
    /// CSV, TSV, or a table that a database client printed.
    Table,
    /// A workbook, or an export from Loop Habit Tracker.
    Zip,
    /// An .xls workbook.
    OldWorkbook,
}

impl FileKind {
    /// For any other kind of file, the error says what it is and how to convert it.
    pub fn of(input: &Input) -> anyhow::Result<Self> {
        let mut start = Vec::new();
        let text = input.text()?;
        text.take(BYTES_LOOKED_AT).read_to_end(&mut start)?;
        if start.starts_with(b"PK\x03\x04") {
            return Ok(Self::Zip);
        }
        if start.starts_with(b"\xd0\xcf\x11\xe0") {
            return Ok(Self::OldWorkbook);
        }
        for (signature, message) in &*SIGNATURES {
            if signature.is_match(&start) {
                bail!(*message);
            }
        }
        if !start.trim_ascii_start().starts_with(b"{") {
            return Ok(Self::Table);
        }
        if is_other_json(input)? {
            bail!(OTHER_JSON);
        }
        Ok(Self::Export)
    }
}

/// An object that is cut short may be an export's, and is left for the restore to report.
fn is_other_json(input: &Input) -> anyhow::Result<bool> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(input.text()?));
    let Ok(fields) = BTreeMap::<String, IgnoredAny>::deserialize(&mut json) else {
        return Ok(false);
    };
    let has = |name: &str| fields.contains_key(name);
    let is_one_user = has("version") && has("user");
    Ok(!(has("daybit_export") || has("rules") || is_one_user))
}
