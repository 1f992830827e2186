//! Turns an XLSX workbook's sheets into CSV, so that one reader serves both.

mod archive;
mod csv;

use std::{
    borrow::Cow,
    io::Cursor,
    pin::pin,
    task::{Context, Poll, Waker},
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{ExtractError, MOST_BYTES, Sheet, Worksheet};
use archive::Survey;
use csv::Csv;

/// Real sheets inflate about tenfold, and very repetitive ones a few times more.
const MOST_INFLATION: u64 = 100;
const ALWAYS_ALLOWED: u64 = 16 << 20;
const CELLS_BETWEEN_PAUSES: u32 = 2000;

type Workbook<'a> = Xlsx<Cursor<Cow<'a, [u8]>>>;

/// The visible sheets.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, ExtractError> {
    worksheets(bytes).map(visible)
}

/// Like [`sheets`], with the pauses of [`worksheets_with_pauses`].
pub async fn sheets_with_pauses(
    bytes: &[u8],
    pause: impl AsyncFnMut(f64),
) -> Result<Vec<Sheet>, ExtractError> {
    worksheets_with_pauses(bytes, pause).await.map(visible)
}

/// Every sheet, hidden or not.
pub fn worksheets(bytes: &[u8]) -> Result<Vec<Worksheet>, ExtractError> {
    let work = pin!(worksheets_with_pauses(bytes, async |_| ()));
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(sheets) => sheets,
        Poll::Pending => unreachable!("no pause waits for anything"),
    }
}

/// Like [`worksheets`], for a page that must not freeze. Every so often it awaits `pause` with the
/// share of the current sheet that is done.
pub async fn worksheets_with_pauses(
    bytes: &[u8],
    mut pause: impl AsyncFnMut(f64),
) -> Result<Vec<Worksheet>, ExtractError> {
    let mut room = (bytes.len() as u64 * MOST_INFLATION).clamp(ALWAYS_ALLOWED, MOST_BYTES);
    let survey = archive::survey(bytes, room, &mut pause).await?;
    let mut workbook = open(bytes)?;
    let mut sheets = Vec::new();
    for (name, hidden) in tables(&workbook) {
        let csv = match to_csv(&mut workbook, &name, survey, room, &mut pause).await {
            Ok(csv) => csv,
            // A damaged sheet that nobody sees should not keep staff from the others.
            Err(ExtractError::Workbook(_)) if hidden => continue,
            Err(error) => return Err(error),
        };
        room = room.saturating_sub(csv.len() as u64);
        let counts_from_1904 = workbook.has_1904_epoch();
        sheets.push(Worksheet { sheet: Sheet { name, csv }, hidden, counts_from_1904 });
    }
    Ok(sheets)
}

fn visible(sheets: Vec<Worksheet>) -> Vec<Sheet> {
    sheets.into_iter().filter(|it| !it.hidden).map(|it| it.sheet).collect()
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, ExtractError> {
    let mut workbook = Xlsx::new(Cursor::new(Cow::Borrowed(bytes))).map_err(unreadable)?;
    if tables(&workbook).iter().all(|(name, _)| workbook.worksheet_cells_reader(name).is_ok()) {
        return Ok(workbook);
    }
    drop(workbook);
    let mended = archive::without_size_hints(bytes).map_err(unreadable)?;
    Xlsx::new(Cursor::new(Cow::Owned(mended))).map_err(unreadable)
}

/// The name of each sheet that is not a chart, and whether it is hidden.
fn tables(workbook: &Workbook) -> Vec<(String, bool)> {
    let tables = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    tables.map(|it| (it.name.clone(), it.visible != SheetVisible::Visible)).collect()
}

async fn to_csv(
    workbook: &mut Workbook<'_>,
    name: &str,
    survey: Survey,
    room: u64,
    pause: &mut impl AsyncFnMut(f64),
) -> Result<String, ExtractError> {
    let merged = if survey.may_have_merged_cells {
        workbook.merge_cells_by_sheet_name(name).map_err(unreadable)?
    } else {
        Vec::new()
    };
    let mut csv = Csv::new(merged);
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let rows = f64::from(cells.dimensions().end.0) + 1.0;
    let mut count = 0;
    while let Some(cell) = cells.next_cell_with_formula().map_err(unreadable)? {
        let is_uncalculated = cell.formula.is_some() && !is_result(&cell.value, survey);
        csv.put(cell.pos, &cell.value, is_uncalculated)?;
        // One long shared string in many cells inflates too.
        if csv.text.len() as u64 > room {
            return Err(ExtractError::Inflates);
        }
        count += 1;
        if count % CELLS_BETWEEN_PAUSES == 0 {
            pause((f64::from(csv.row) / rows).min(1.0)).await;
        }
    }
    Ok(csv.finish())
}

/// Whether what is saved with a formula is its result. Programs that write workbooks cannot
/// calculate, so they save nothing, or save a zero and ask the next spreadsheet to recalculate.
fn is_result(saved: &DataRef, survey: Survey) -> bool {
    let may_be_placeholder = match saved {
        DataRef::Empty => return false,
        DataRef::Int(number) => *number == 0,
        DataRef::Float(number) => *number == 0.0,
        DataRef::DateTime(time) => time.as_f64() == 0.0,
        DataRef::Bool(yes) => !yes,
        DataRef::String(text) => text.is_empty() || text == "0",
        _ => false,
    };
    !(may_be_placeholder && survey.awaits_calculation)
}

fn unreadable(error: impl std::error::Error) -> ExtractError {
    ExtractError::Workbook(error.to_string())
}
