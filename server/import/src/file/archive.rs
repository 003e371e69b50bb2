//! Zip archives, which hold both today's workbooks and Loop's exports.

use std::io::{self, Read};

use anyhow::{Context, bail, ensure};
use zip::ZipArchive;

use super::limits::Limits;
use super::loop_export::HABITS_FILE;
use super::ods;
use crate::input::Input;

const MOST_FILES: usize = 10_000;

/// The main file of an .xlsx, an .xlsb and an .ods workbook.
const WORKBOOK_FILES: [&str; 3] = ["xl/workbook.xml", "xl/workbook.bin", ods::CONTENT_FILE];

pub(super) enum Contents {
    Workbook,
    /// `folder` is empty, unless the export was unpacked and packed again.
    LoopExport {
        folder: String,
    },
}

/// Fails for an archive that is too large to unpack.
pub(super) fn contents(input: &Input, limits: Limits) -> anyhow::Result<Contents> {
    let archive = ZipArchive::new(input.bytes()?);
    let mut archive = archive.context("the file is damaged, or cut short")?;
    ensure!(
        archive.len() <= MOST_FILES,
        "the archive has over {MOST_FILES} files"
    );
    let mut contents = None;
    let mut unpacked: u64 = 0;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).context("it cannot be unpacked")?;
        let size = file.size();
        unpacked = unpacked.saturating_add(size);
        limits.allow_unpacked(unpacked)?;
        // The archive's own account of the size may be false.
        let real_size = io::copy(&mut file.by_ref().take(size + 1), &mut io::sink());
        ensure!(real_size.ok() == Some(size), "the file is damaged");
        contents = contents.or(contents_with(&file.name()?));
    }
    match contents {
        Some(contents) => Ok(contents),
        None => bail!("this zip archive is no workbook, and is not from Loop; unpack it first"),
    }
}

fn contents_with(file_name: &str) -> Option<Contents> {
    if WORKBOOK_FILES.contains(&file_name) {
        return Some(Contents::Workbook);
    }
    let folder = file_name.strip_suffix(HABITS_FILE)?;
    let is_folder = folder.is_empty() || folder.ends_with('/');
    is_folder.then(|| Contents::LoopExport {
        folder: folder.into(),
    })
}
