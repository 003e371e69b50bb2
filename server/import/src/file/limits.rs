//! How much of a packed file may be unpacked.

use anyhow::ensure;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    unpacked_megabytes: u64,
    /// Only an .xlsx sheet can be read row by row. A small file in another format can stand for a
    /// hundred million cells, which are then all in memory.
    pub(super) reads_only_xlsx: bool,
}

impl Limits {
    pub(crate) const OF_A_SERVER: Self = Self {
        unpacked_megabytes: 128,
        reads_only_xlsx: true,
    };

    pub(super) fn allow_unpacked(self, bytes: u64) -> anyhow::Result<()> {
        let most = self.unpacked_megabytes;
        ensure!(
            bytes <= most << 20,
            "the file is over {most} MB when unpacked; save the table as CSV"
        );
        Ok(())
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            // A full sheet of a million rows and ten columns is about 400 MB of XML.
            unpacked_megabytes: 512,
            reads_only_xlsx: false,
        }
    }
}
