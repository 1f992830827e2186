//! Counts a file's rows many times faster than they can be read, to refuse too many at once.

use super::{ExtractError, MOST_ROWS, encoding::Decoder};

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
    pub fn push(&mut self, mut chunk: &[u8]) -> Result<(), ExtractError> {
        let decoder = if let Some(decoder) = &mut self.decoder {
            decoder
        } else {
            let (decoder, rest) = Decoder::detect(chunk)?;
            chunk = rest;
            self.decoder.insert(decoder)
        };
        for &byte in &*decoder.decode(chunk) {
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
        // One of the lines is the header.
        if self.rows > MOST_ROWS + 1 { Err(ExtractError::TooManyRows) } else { Ok(()) }
    }
}
