//! The number formats of an .xls workbook, which calamine does not report.

use std::io::Read;

use cfb::CompoundFile;

use crate::input::Input;

/// Kinds of record, from [MS-XLS] 2.3.
const FORMAT: u16 = 0x041E;
const END_OF_GLOBALS: u16 = 0x000A;

/// Whether the workbook has a format such as `000`.
pub(super) fn pads_numbers(input: &Input) -> anyhow::Result<bool> {
    let mut file = CompoundFile::open(input.bytes()?)?;
    // A format's code comes after its id and its length, which Excel 97 made longer.
    let (name, code_start) = if file.is_stream("Workbook") {
        ("Workbook", 5)
    } else {
        ("Book", 3)
    };
    let mut records = file.open_stream(name)?;
    loop {
        let kind = read_u16(&mut records)?;
        let mut data = vec![0; read_u16(&mut records)?.into()];
        records.read_exact(&mut data)?;
        match kind {
            FORMAT if data.get(code_start..).is_some_and(is_padding) => return Ok(true),
            END_OF_GLOBALS => return Ok(false),
            _ => {}
        }
    }
}

/// The code may be in UTF-16, where every other byte of it is 0.
fn is_padding(code: &[u8]) -> bool {
    let letters = Vec::from_iter(code.iter().filter(|byte| **byte != 0));
    letters.len() > 1 && letters.iter().all(|letter| **letter == b'0')
}

fn read_u16(reader: &mut impl Read) -> anyhow::Result<u16> {
    let mut bytes = [0; 2];
    reader.read_exact(&mut bytes)?;
    Ok(u16::from_le_bytes(bytes))
}
