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
use daybit_shared::Catalog;

use self::archive::Contents;
pub use self::kind::FileKind;
pub(crate) use self::limits::Limits;
use crate::input::Input;
use crate::options::ReadOptions;
use crate::sink::{DaySink, Reading};
use crate::table::{SourceBalances, Target, read_table, read_table_of_balances};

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

/// Hands each row's balances to `sink`, and returns lines that say how the file was read.
///
/// A bad row may come to light after others have been handed over. So the caller must only collect
/// the rows, until this has succeeded.
pub fn read_balances(
    input: &Input,
    options: &ReadOptions,
    catalog: &Catalog,
    sink: impl FnMut(SourceBalances) -> anyhow::Result<()>,
) -> anyhow::Result<Vec<String>> {
    match FileKind::of(input)? {
        FileKind::Table => return read_table_of_balances(input, options, catalog, sink),
        FileKind::Export => bail!("this is what `daybit export` wrote; leave out --balances"),
        FileKind::OldWorkbook => {}
        FileKind::Zip => {
            if let Contents::LoopExport { .. } = archive::contents(input, options.limits)? {
                bail!("this is Loop's zip, which has no balances");
            }
        }
    }
    let table = workbook::unpack(input, options)?;
    let mut options = options.clone();
    // What was unpacked is UTF-8.
    options.table.encoding = None;
    read_table_of_balances(&table, &options, catalog, sink)
}
