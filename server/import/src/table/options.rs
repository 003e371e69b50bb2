use daybit_shared::wire::UserId;
use encoding_rs::Encoding;

use super::{cell_value::NumberMeaning, conditions::Condition, headings::numbered_column};
use crate::dates::DateOrder;

/// The flags of `daybit import` for a file.
#[derive(clap::Args)]
#[group(id = "table")]
pub struct TableOptions {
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
    /// What the numbers in that column mean, if there are others than 1 and 0
    #[arg(long, value_enum)]
    pub(super) values: Option<NumberMeaning>,
    /// Take only the rows with this value, or with != all others. It can be given again
    #[arg(
        long = "where",
        value_name = "COLUMN=VALUE",
        value_parser = Condition::parse,
        conflicts_with = "from_redis"
    )]
    pub(super) conditions: Vec<Condition>,
    /// A column that has no bearing on which rows count. It can be given again
    #[arg(long, value_name = "COLUMN")]
    pub(super) ignore_column: Vec<String>,
    /// How to read a date like 04/11/2026 [default: the order that fits every row]
    #[arg(long, value_enum)]
    pub(super) date_order: Option<DateOrder>,
    /// Such as gbk, windows-1252 or utf-16le [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_parser = encoding_named)]
    pub(super) encoding: Option<&'static Encoding>,
}

impl TableOptions {
    /// Whether `--date-column` is a number. Only then may the file lack a header.
    pub(super) fn numbers_date_column(&self) -> bool {
        self.date_column
            .as_deref()
            .and_then(numbered_column)
            .is_some()
    }
}

fn encoding_named(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label(label.as_bytes()).ok_or("no encoding has that name")
}
