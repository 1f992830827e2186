//! From a file's bytes to text: UTF-8, UTF-16 or Windows-1252.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ExtractError;

const OTHER_FORMATS: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a zip archive or a workbook"),
    (b"\xD0\xCF\x11\xE0", "an old Excel file (.xls) or a workbook with a password"),
    (b"%PDF", "a PDF document"),
    (b"\x1F\x8B", "a compressed archive"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"\xFF\xFE\0\0", "UTF-32 text"),
    (b"\0\0\xFE\xFF", "UTF-32 text"),
];

/// Whether a file that starts with these bytes is to be opened as XLSX, whatever its name says.
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(OTHER_FORMATS[0].0)
}

/// Decodes a file in chunks. A byte-order mark overrides the encoding that it was made with.
pub(super) struct Decoder {
    inner: encoding_rs::Decoder,
    text: String,
    had_errors: bool,
}

impl Decoder {
    /// The decoder for a file that begins with `start`. Text of single bytes is Windows-1252 if a
    /// [`super::Census`] found that it is `not_utf8`.
    pub(super) fn new(start: &[u8], not_utf8: bool) -> Result<Self, ExtractError> {
        if let Some((_, kind)) = OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(ExtractError::OtherFormat(kind));
        }
        let encoding: &'static Encoding = match start {
            [1..=0xFF, 0, 1..=0xFF, 0, ..] => UTF_16LE,
            [0, 1..=0xFF, 0, 1..=0xFF, ..] => UTF_16BE,
            _ if not_utf8 => WINDOWS_1252,
            _ => UTF_8,
        };
        Ok(Self { inner: encoding.new_decoder(), text: String::new(), had_errors: false })
    }

    pub(super) fn decode(&mut self, chunk: &[u8]) -> &str {
        self.text.clear();
        let longest = self.inner.max_utf8_buffer_length(chunk.len());
        self.text.reserve(longest.expect("a chunk is far smaller than the address space"));
        let (_, _, had_errors) = self.inner.decode_to_string(chunk, &mut self.text, false);
        self.had_errors |= had_errors;
        &self.text
    }

    /// Whether some bytes so far were not text in this encoding.
    pub(super) fn had_errors(&self) -> bool {
        self.had_errors
    }
}
