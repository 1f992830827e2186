//! A workbook's zip archive: how far it inflates, and what calamine does not say about it.

use std::io::{self, Cursor, Read, Write};

use memchr::memmem;
use quick_xml::events::Event;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{ExtractError, unreadable};

/// Longer than any element name that the survey looks for.
const OVERLAP: usize = 16;
/// A sheet's `dimension` comes within this many bytes of its start.
const SHEET_HEAD: u64 = 4096;

/// What one pass over the archive found.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Survey {
    /// Finding a sheet's merged cells takes a second reading, which most workbooks can be spared.
    pub may_have_merged_cells: bool,
    /// Whoever wrote the workbook left its formulas for a spreadsheet to calculate.
    pub awaits_calculation: bool,
}

/// Refuses at once on the sizes that the archive declares, then holds each part to its word.
pub(super) async fn survey(
    bytes: &[u8],
    allowed: u64,
    pause: &mut impl AsyncFnMut(f64),
) -> Result<Survey, ExtractError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = allowed;
    for index in 0..archive.len() {
        let declared = archive.by_index_raw(index).map_err(unreadable)?.size();
        room = room.checked_sub(declared).ok_or(ExtractError::Inflates)?;
    }
    let mut survey = Survey::default();
    let mut buffer = vec![0; OVERLAP + (1 << 18)];
    let mut settings = None;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?;
        if part.name_raw().to_ascii_lowercase().ends_with(b"workbook.xml") {
            settings = Some(index);
        }
        let mut left = part.size();
        while let read @ 1.. = part.read(&mut buffer[OVERLAP..]).map_err(unreadable)? {
            left = left.checked_sub(read as u64).ok_or(ExtractError::Inflates)?;
            let has = |element: &[u8]| memmem::find(&buffer[..OVERLAP + read], element).is_some();
            survey.may_have_merged_cells |= has(b"mergeCell");
            // A sheet has this element only to ask for a full calculation.
            survey.awaits_calculation |= has(b"sheetCalcPr");
            buffer.copy_within(read..read + OVERLAP, 0);
            pause(0.0).await;
        }
    }
    if let Some(index) = settings {
        let part = archive.by_index(index).map_err(unreadable)?;
        survey.awaits_calculation |= asks_for_calculation(part)?;
    }
    Ok(survey)
}

/// Whether the `calcPr` element of `workbook.xml` says that the saved results are not to be trusted.
fn asks_for_calculation(settings: impl Read) -> Result<bool, ExtractError> {
    let mut reader = quick_xml::Reader::from_reader(io::BufReader::new(settings));
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) | Event::Empty(element)
                if element.local_name().as_ref() == "calcPr" =>
            {
                return Ok(element.attributes().flatten().any(|attribute| {
                    matches!(
                        (attribute.key.as_ref(), &*attribute.value),
                        ("fullCalcOnLoad", "1" | "true")
                            | ("calcCompleted" | "calcOnSave", "0" | "false")
                    )
                }));
            }
            Event::Eof => return Ok(false),
            _ => {}
        }
    }
}

/// A copy of a surveyed archive whose sheets have no `dimension` element. That element is only a
/// hint of a sheet's size, which spreadsheets ignore, but calamine refuses one such as `A1:J`.
pub(super) fn without_size_hints(bytes: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?;
        let mut head = Vec::new();
        part.by_ref().take(SHEET_HEAD).read_to_end(&mut head)?;
        if let Some(cells) = memmem::find(&head, b"worksheet")
            .map(|_| memmem::find(&head, b"sheetData").unwrap_or(head.len()))
        {
            while let Some(at) = memmem::find(&head[..cells], b"dimension") {
                head[at] = b'_';
            }
        }
        copy.start_file(String::from_utf8_lossy(part.name_raw()), stored)?;
        copy.write_all(&head)?;
        io::copy(&mut part, &mut copy)?;
    }
    Ok(copy.finish()?.into_inner())
}
