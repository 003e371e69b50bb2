use std::io::{self, BufRead, BufReader, Read};

/// A reader that counts lines as an editor does. The CSV reader's own count leaves out empty lines,
/// and lone carriage returns.
pub(super) struct LineCounter<R> {
    text: BufReader<R>,
    line: u64,
    last_byte: Option<u8>,
}

impl<R: Read> LineCounter<R> {
    pub(super) fn new(text: R) -> Self {
        Self {
            text: BufReader::new(text),
            line: 1,
            last_byte: None,
        }
    }

    /// The line that the last byte handed out is on.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    fn starts_a_line(&self, byte: u8) -> bool {
        match self.last_byte {
            Some(b'\n') => true,
            Some(b'\r') => byte != b'\n',
            _ => false,
        }
    }
}

impl<R: Read> Read for LineCounter<R> {
    // One line at a time, so that the CSV reader never runs ahead of the row that it is on.
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let available = self.text.fill_buf()?;
        let rest_of_line = match available.iter().position(|byte| b"\r\n".contains(byte)) {
            Some(line_break) => line_break + 1,
            None => available.len(),
        };
        let wanted = rest_of_line.min(into.len());
        let length = self.text.read(&mut into[..wanted])?;
        if length > 0 {
            if self.starts_a_line(into[0]) {
                self.line += 1;
            }
            self.last_byte = Some(into[length - 1]);
        }
        Ok(length)
    }
}
