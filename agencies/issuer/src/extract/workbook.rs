//! Turns an XLSX workbook's sheets into CSV, so that one reader serves both.

use std::{
    fmt::Write,
    io::{Cursor, Read},
    pin::pin,
    task::{Context, Poll, Waker},
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{ExtractError, MOST_BYTES, Sheet};

/// Real sheets inflate about tenfold, and very repetitive ones a few times more.
const MOST_INFLATION: u64 = 100;
const ALWAYS_ALLOWED: u64 = 16 << 20;
const CELLS_BETWEEN_PAUSES: u32 = 2000;
const LAST_ROW: u32 = 1 << 20;
const LAST_COLUMN: u32 = 1 << 14;

/// The visible sheets.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, ExtractError> {
    let work = pin!(sheets_with_pauses(bytes, async |_| ()));
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(sheets) => sheets,
        Poll::Pending => unreachable!("no pause waits for anything"),
    }
}

/// Like [`sheets`], for a page that must not freeze. Every so often it awaits `pause` with the
/// share of the current sheet that is done.
pub async fn sheets_with_pauses(
    bytes: &[u8],
    mut pause: impl AsyncFnMut(f64),
) -> Result<Vec<Sheet>, ExtractError> {
    let allowed = (bytes.len() as u64 * MOST_INFLATION).clamp(ALWAYS_ALLOWED, MOST_BYTES);
    check_inflation(bytes, allowed, &mut pause).await?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let names: Vec<_> = visible.map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut room) = (Vec::new(), allowed);
    for name in names {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        let rows = f64::from(cells.dimensions().end.0) + 1.0;
        let (mut csv, mut count) = (Csv::default(), 0);
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            csv.put(cell.get_position(), cell.get_value())?;
            // One long shared string in many cells inflates too.
            if csv.text.len() as u64 > room {
                return Err(ExtractError::Inflates);
            }
            count += 1;
            if count % CELLS_BETWEEN_PAUSES == 0 {
                pause((f64::from(csv.row) / rows).min(1.0)).await;
            }
        }
        room -= csv.text.len() as u64;
        sheets.push(Sheet { name, csv: csv.text });
    }
    Ok(sheets)
}

/// Refuses at once on the sizes that the archive declares, then holds each part to its word.
async fn check_inflation(
    bytes: &[u8],
    allowed: u64,
    pause: &mut impl AsyncFnMut(f64),
) -> Result<(), ExtractError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = allowed;
    for index in 0..archive.len() {
        let declared = archive.by_index_raw(index).map_err(unreadable)?.size();
        room = room.checked_sub(declared).ok_or(ExtractError::Inflates)?;
    }
    let mut buffer = vec![0; 1 << 18];
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?;
        let mut left = part.size();
        while let read @ 1.. = part.read(&mut buffer).map_err(unreadable)? {
            left = left.checked_sub(read as u64).ok_or(ExtractError::Inflates)?;
            pause(0.0).await;
        }
    }
    Ok(())
}

fn unreadable(error: impl std::error::Error) -> ExtractError {
    ExtractError::Workbook(error.to_string())
}

#[derive(Default)]
struct Csv {
    text: String,
    row: u32,
    column: u32,
    /// The cell at `row` and `column` has been written.
    occupied: bool,
}

impl Csv {
    fn put(&mut self, (row, column): (u32, u32), value: &DataRef) -> Result<(), ExtractError> {
        if *value == DataRef::Empty {
            return Ok(());
        }
        let next = (self.row, self.column + u32::from(self.occupied));
        if (row, column) < next || row >= LAST_ROW || column >= LAST_COLUMN {
            return Err(ExtractError::Workbook("its cells are out of order".into()));
        }
        if row > self.row {
            self.text.extend((self.row..row).map(|_| '\n'));
            self.column = 0;
        }
        self.text.extend((self.column..column).map(|_| ','));
        (self.row, self.column, self.occupied) = (row, column, true);
        self.write(value).map_err(unreadable)
    }

    fn write(&mut self, value: &DataRef) -> std::fmt::Result {
        let mut quoted = |text: &str| write!(self.text, "\"{}\"", text.replace('"', "\"\""));
        match value {
            DataRef::SharedString(text) => quoted(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                quoted(text)
            }
            DataRef::Int(number) => write!(self.text, "{number}"),
            DataRef::Float(number) if number.fract() == 0.0 => write!(self.text, "{number}"),
            // Six places drop a float's noise, and keep 1.125 from looking like thousands.
            DataRef::Float(number) => write!(self.text, "{number:.6}"),
            DataRef::Bool(yes) => write!(self.text, "{yes}"),
            DataRef::DateTime(time)
                if time.is_datetime() && (1.0..2_958_466.0).contains(&time.as_f64()) =>
            {
                let (year, month, day, ..) = time.to_ymd_hms_milli();
                write!(self.text, "{year:04}-{month:02}-{day:02}")
            }
            DataRef::DateTime(_) => quoted("a time of day or a duration"),
            DataRef::Error(error) => write!(self.text, "{error}"),
            DataRef::Empty => Ok(()),
        }
    }
}
