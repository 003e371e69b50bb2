//! Files as people have them. A workbook or Loop's zip is first unpacked into a table of text.

mod archive;
mod kind;
mod limits;
mod loop_export;
mod ods;
mod sheet_writer;
mod workbook;
mod xls;

use anyhow::bail;

use self::archive::Contents;
pub use self::kind::FileKind;
pub(crate) use self::limits::Limits;
use crate::input::Input;
use crate::options::ReadOptions;
use crate::sink::{DaySink, Reading};
use crate::table::{Target, read_table};

/// Checks every row of the file, and then hands the days in them to `sink`.
pub fn read_file(
    input: &Input,
    options: &ReadOptions,
    target: Target,
    sink: &mut impl DaySink,
) -> anyhow::Result<Reading> {
    let mut options = options.clone();
    let table = match FileKind::of(input)? {
        FileKind::Table => return read_table(input, &options, target, sink),
        FileKind::Export => {
            bail!("this is what `daybit export` wrote; restore it with `daybit import`")
        }
        FileKind::OldWorkbook => workbook::unpack(input, &options)?,
        FileKind::Zip => match archive::contents(input, options.limits)? {
            Contents::Workbook => workbook::unpack(input, &options)?,
            Contents::LoopExport { folder } => {
                loop_export::unpack(input, &folder, &mut options.table, target)?
            }
        },
    };
    // What was unpacked is UTF-8.
    options.table.encoding = None;
    read_table(&table, &options, target, sink)
}
