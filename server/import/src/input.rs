//! The file that is imported, which can be read any number of times.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A file's text, as UTF-8.
pub(crate) type Text<'f> = DecodeReaderBytes<&'f File, Vec<u8>>;

/// A file, or a copy of what a pipe held.
pub struct Input {
    file: File,
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        Self { file }
    }
}

impl Input {
    /// `-` is standard input. A pipe can be read only once, so it is copied to a temporary file.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = if path.as_os_str() == "-" {
            File::open("/dev/stdin")?
        } else {
            File::open(path)?
        };
        if file.metadata()?.is_file() {
            return Ok(Self { file });
        }
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut file, &mut copy)?;
        Ok(Self { file: copy })
    }

    /// Reads from the start again, as UTF-8 unless a byte order mark says otherwise.
    pub fn text(&self) -> io::Result<impl Read> {
        self.text_in(None)
    }

    /// Reads from the start again. A byte order mark wins over `encoding`.
    pub(crate) fn text_in(&self, encoding: Option<&'static Encoding>) -> io::Result<Text<'_>> {
        Ok(decoded(self.bytes()?, encoding))
    }

    /// Decodes bytes in memory as [`Input::text`] decodes a file.
    pub fn text_of(bytes: &[u8]) -> impl Read {
        decoded(bytes, None)
    }

    /// Reads from the start again, for a file that is no text.
    pub(crate) fn bytes(&self) -> io::Result<&File> {
        (&self.file).rewind()?;
        Ok(&self.file)
    }

    /// In bytes.
    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// How many bytes the latest reader has taken.
    pub fn position(&self) -> io::Result<u64> {
        (&self.file).stream_position()
    }
}

fn decoded<R: Read>(
    bytes: R,
    encoding: Option<&'static Encoding>,
) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}
