//! All that the user can say about how to read a source.

use anyhow::anyhow;
use clap::ValueEnum;
use daybit_shared::{Day, Month, wire::UserId};
use encoding_rs::Encoding;

use crate::amount::{Amount, DecimalMark};
use crate::bitmaps::Pattern;
use crate::dates::DateOrder;
use crate::file::Limits;
use crate::flag::{Flag, FlagName};
use crate::table::{ColumnChoice, Condition, IdForm, NumberMeaning};

/// The flags of `daybit import` that the readers follow.
#[derive(Clone, Default, clap::Args)]
pub struct ReadOptions {
    /// Import the rest, even though some rows or bits cannot be read
    #[arg(long)]
    pub(crate) skip_bad_rows: bool,
    #[arg(skip)]
    pub(crate) limits: Limits,
    #[command(flatten, next_help_heading = "From a file")]
    pub(crate) table: TableOptions,
    #[command(flatten, next_help_heading = "From another Redis")]
    pub(crate) bitmaps: BitmapOptions,
}

#[derive(Clone, Default, clap::Args)]
#[group(id = "table", conflicts_with = "from_redis")]
pub(crate) struct TableOptions {
    /// Whose days these are, for a file with no user column
    #[arg(long, conflicts_with = "user_column")]
    pub(crate) user: Option<UserId>,
    /// A column's heading, or its number from 1 [default: found by name]
    #[arg(long, value_name = "COLUMN")]
    pub(crate) user_column: Option<String>,
    /// As --user-column
    #[arg(long, value_name = "COLUMN")]
    pub(crate) date_column: Option<String>,
    /// As --user-column, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub(crate) zone_column: Option<String>,
    /// The column that says whether the day was checked, or `none`. In Loop's zip, the habit
    #[arg(long, value_name = "COLUMN")]
    pub(crate) value_column: Option<String>,
    /// What the numbers in that column mean, if there are others than 1 and 0
    #[arg(long, value_enum)]
    pub(crate) values: Option<NumberMeaning>,
    /// The amount that checks a day [default: the track's goal, or else any amount above 0]
    #[arg(long, value_name = "N")]
    pub(crate) at_least: Option<Amount>,
    /// Take only the rows with this value, or with != all others. It can be given again
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    pub(crate) conditions: Vec<Condition>,
    /// A column that does not affect which rows count. It can be given again
    #[arg(long, value_name = "COLUMN")]
    pub(crate) ignore_column: Vec<String>,
    /// With --balances, what a column holds: points, cards, items.ID or earned_on. It can be given
    /// again [default: found by name]
    #[arg(long = "column", value_name = "COLUMN=WHAT")]
    pub(crate) balance_columns: Vec<ColumnChoice>,
    /// How to read a date like 04/11/2026 [default: the order that fits every row]
    #[arg(long, value_enum)]
    pub(crate) date_order: Option<DateOrder>,
    /// The month of the first day, where the days across the top lack their month or year
    #[arg(long, value_name = "YYYY-MM")]
    pub(crate) month: Option<Month>,
    /// How to read an amount like 1,500 [default: the mark that the other amounts have]
    #[arg(long, value_enum)]
    pub(crate) decimal_mark: Option<DecimalMark>,
    /// How to read a user id like 1001.0
    #[arg(long, value_enum)]
    pub(crate) ids: Option<IdForm>,
    /// The sheet of a workbook that has several
    #[arg(long, value_name = "NAME")]
    pub(crate) sheet: Option<String>,
    /// Such as gbk, windows-1252 or utf-16le [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_parser = encoding_named)]
    pub(crate) encoding: Option<&'static Encoding>,
}

#[derive(Clone, Default, clap::Args)]
#[group(id = "bitmaps")]
pub(crate) struct BitmapOptions {
    /// The Redis to read, as a URL. For a cluster, run once for each primary
    #[arg(long, value_name = "URL", requires = "pattern")]
    pub(crate) from_redis: Option<String>,
    /// Its keys, like 'user:{user}:signin:{YYYY}-{MM}'. With no {MM}, a key holds a year. With
    /// only {user}, it counts from --first-day. With {DD} and no {user}, its offsets are user ids
    #[arg(long, requires = "from_redis", value_parser = Pattern::parse)]
    pub(crate) pattern: Option<Pattern>,
    /// The day of the first bit, where a user has one key for all time
    #[arg(long, value_name = "DATE", requires = "from_redis")]
    pub(crate) first_day: Option<Day>,
    /// The offset of a key's first day: 1 if it was written with SETBIT key day [default: 0, if
    /// any key has that bit set]
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    pub(crate) first_bit: Option<u8>,
    /// User ids may hold a colon. Without this, a key like sign:count:42:202508 is not taken for
    /// user count:42
    #[arg(long)]
    pub(crate) colons_in_ids: bool,
}

impl ReadOptions {
    /// For a process that also answers requests, and so cannot spare much memory.
    pub fn within_a_server() -> Self {
        Self {
            limits: Limits::OF_A_SERVER,
            ..Self::default()
        }
    }

    pub fn skips_bad_rows(&self) -> bool {
        self.skip_bad_rows
    }

    /// Adds flags, as if they were on the command line. It fails only for a value that was typed.
    pub fn with(&self, flags: &[Flag]) -> anyhow::Result<Self> {
        let mut options = self.clone();
        for flag in flags {
            options.set(flag)?;
        }
        Ok(options)
    }

    fn set(&mut self, flag: &Flag) -> anyhow::Result<()> {
        let table = &mut self.table;
        let value = flag.value.as_str();
        match flag.name {
            FlagName::AtLeast => table.at_least = Some(value.parse()?),
            FlagName::Column => table.balance_columns.push(value.parse()?),
            FlagName::DateColumn => table.date_column = Some(value.into()),
            FlagName::DateOrder => table.date_order = Some(variant_named(value)?),
            FlagName::DecimalMark => table.decimal_mark = Some(variant_named(value)?),
            FlagName::Encoding => table.encoding = Some(encoding_named(value)?),
            FlagName::FirstBit => self.bitmaps.first_bit = Some(value.parse()?),
            FlagName::Ids => table.ids = Some(variant_named(value)?),
            FlagName::IgnoreColumn => table.ignore_column.push(value.into()),
            FlagName::Month => table.month = Some(value.parse()?),
            FlagName::Sheet => table.sheet = Some(value.into()),
            FlagName::SkipBadRows => self.skip_bad_rows = true,
            FlagName::User => table.user = Some(value.parse()?),
            FlagName::UserColumn => table.user_column = Some(value.into()),
            FlagName::ValueColumn => table.value_column = Some(value.into()),
            FlagName::Values => table.values = Some(variant_named(value)?),
            FlagName::Where => table.conditions.push(value.parse()?),
            FlagName::ZoneColumn => table.zone_column = Some(value.into()),
        }
        Ok(())
    }
}

impl TableOptions {
    /// Whether they say that the value column holds numbers.
    pub(crate) fn are_about_numbers(&self) -> bool {
        self.at_least.is_some() || self.values.is_some()
    }
}

fn variant_named<T: ValueEnum>(name: &str) -> anyhow::Result<T> {
    T::from_str(name, false).map_err(anyhow::Error::msg)
}

fn encoding_named(label: &str) -> anyhow::Result<&'static Encoding> {
    Encoding::for_label(label.as_bytes()).ok_or_else(|| anyhow!("no encoding has that name"))
}
