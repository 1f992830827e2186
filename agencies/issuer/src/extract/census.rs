//! A first look at a whole file, many times faster than reading it. It refuses too many rows at
//! once, and finds out whether the text is UTF-8.

use super::{ExtractError, MOST_ROWS, encoding::Decoder, header::WINDOW};

/// Takes a file in chunks, of which the first must hold its first four bytes.
#[derive(Default)]
pub struct Census {
    decoder: Option<Decoder>,
    rows: usize,
    quoted: bool,
    /// The current line has more than separators, and has been counted.
    counted: bool,
}

impl Census {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, ExtractError> {
        let mut census = Self::default();
        census.push(bytes)?;
        Ok(census)
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result<(), ExtractError> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => self.decoder.insert(Decoder::new(chunk, false)?),
        };
        for slice in chunk.chunks(WINDOW) {
            for byte in decoder.decode(slice).bytes() {
                match byte {
                    b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' if !self.counted => {
                        self.counted = true;
                        self.rows += 1;
                    }
                    b'"' => self.quoted = !self.quoted,
                    b'\r' | b'\n' if !self.quoted => self.counted = false,
                    _ => {}
                }
            }
        }
        // One of the lines is the header.
        if self.rows > MOST_ROWS + 1 { Err(ExtractError::TooManyRows) } else { Ok(()) }
    }

    pub(super) fn is_not_utf8(&self) -> bool {
        self.decoder.as_ref().is_some_and(Decoder::had_errors)
    }
}
