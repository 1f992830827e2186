//! From a file's bytes to text: UTF-8, UTF-16 or Windows-1252.

use std::borrow::Cow;

use super::ExtractError;

/// What Windows-1252 has at 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', ' ', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', ' ', 'Ž', ' ', //
    ' ', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', ' ', 'ž', 'Ÿ',
];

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

/// Brings a file to bytes in which separators, quotes and line ends are ASCII.
pub(super) enum Decoder {
    Bytes,
    Utf16 { unit: fn([u8; 2]) -> u16, pending: Vec<u8> },
}

impl Decoder {
    /// The decoder for a file that begins with `start`, and what follows any byte-order mark.
    pub(super) fn detect(start: &[u8]) -> Result<(Self, &[u8]), ExtractError> {
        if let Some((_, kind)) = OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(ExtractError::OtherFormat(kind));
        }
        let utf16 = |unit| Self::Utf16 { unit, pending: Vec::new() };
        Ok(match start {
            [0xEF, 0xBB, 0xBF, rest @ ..] => (Self::Bytes, rest),
            [0xFF, 0xFE, rest @ ..] => (utf16(u16::from_le_bytes), rest),
            [0xFE, 0xFF, rest @ ..] => (utf16(u16::from_be_bytes), rest),
            [1..=0xFF, 0, 1..=0xFF, 0, ..] => (utf16(u16::from_le_bytes), start),
            [0, 1..=0xFF, 0, 1..=0xFF, ..] => (utf16(u16::from_be_bytes), start),
            _ => (Self::Bytes, start),
        })
    }

    pub(super) fn decode<'a>(&mut self, chunk: &'a [u8]) -> Cow<'a, [u8]> {
        let Self::Utf16 { unit, pending } = self else { return chunk.into() };
        pending.extend(chunk);
        let mut units: Vec<u16> = pending.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        // A chunk may end between the two halves of a surrogate pair.
        units.pop_if(|last| (0xD800..0xDC00).contains(last));
        pending.drain(..units.len() * 2);
        String::from_utf16_lossy(&units).into_bytes().into()
    }
}

/// A cell is UTF-8 if it can be, and otherwise Windows-1252. Deciding cell by cell also reads a
/// file that was pasted together from both.
pub(super) fn text(cell: &[u8]) -> Cow<'_, str> {
    let from_windows = |&byte: &u8| match byte {
        0x80..0xA0 => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    str::from_utf8(cell).map_or_else(|_| cell.iter().map(from_windows).collect(), Cow::Borrowed)
}
