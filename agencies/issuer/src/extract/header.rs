//! Finds the separator and the header row, and which heading is which of the schema's columns.

use std::{cmp::Reverse, collections::BTreeMap};

use attest::{
    schema::{Column, ColumnType, Schema},
    short::Map,
};

use super::{
    ExtractError,
    cell::{clean, key, read_date},
    encoding,
    split::{RawRow, Splitter},
};

/// The header is looked for in this many bytes at the start of a file.
pub(super) const WINDOW: usize = 1 << 16;
const MOST_TITLE_ROWS: usize = 50;
const SEPARATORS: &[u8] = b",;\t|";

/// What staff have said about headings that the schema does not know: for a column's name, its
/// heading, or `None` if their files do not have the column.
pub type Mapping = Map<String, Option<String>>;

/// A header in which some of the schema's columns could not be found, or were found twice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unmapped {
    pub row: u32,
    /// The file's headings. One that repeats an earlier one is numbered: `Name (2)`.
    pub headings: Vec<String>,
    /// The columns that were recognised.
    pub found: Mapping,
    pub missing: Vec<String>,
    /// The columns that two headings could be.
    pub doubled: Vec<String>,
}

/// One sheet of a workbook.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    pub csv: String,
}

/// Where the schema's columns are in a file.
pub(super) struct Layout {
    pub separator: u8,
    pub header: RawRow,
    /// For each of the schema's columns, its position and heading.
    pub columns: Vec<Option<(usize, String)>>,
}

enum Match {
    At(usize),
    Absent,
    Missing,
    Doubled,
}

/// A row that may be the header.
struct Candidate {
    separator: u8,
    row: RawRow,
    headings: Vec<String>,
    matches: Vec<Match>,
}

impl Layout {
    pub(super) fn find(
        start: &[u8],
        schema: &Schema,
        mapping: &Mapping,
    ) -> Result<Self, ExtractError> {
        let best = Candidate::best(start, schema, mapping).ok_or(ExtractError::Empty)?;
        if best.recognised() == 0 && !best.looks_like_headings() {
            return Err(ExtractError::NoHeader);
        }
        if best.is_complete() { Ok(best.into_layout()) } else { Err(best.into_unmapped(schema)) }
    }
}

/// The one sheet that holds the extract.
pub fn choose_sheet(
    sheets: Vec<Sheet>,
    schema: &Schema,
    mapping: &Mapping,
) -> Result<Sheet, ExtractError> {
    let rate = |sheet: Sheet| {
        let best = Candidate::best(sheet.csv.as_bytes(), schema, mapping)?;
        Some(((best.is_complete(), best.recognised(), sheet.csv.len()), sheet))
    };
    let rated: Vec<_> = sheets.into_iter().filter_map(rate).collect();
    let complete = rated.iter().filter(|((complete, ..), _)| *complete);
    let names: Vec<_> = complete.map(|(_, sheet)| sheet.name.clone()).collect();
    if names.len() > 1 {
        return Err(ExtractError::SeveralSheets(names));
    }
    let best = rated.into_iter().max_by_key(|(rating, _)| *rating);
    best.map(|(_, sheet)| sheet).ok_or(ExtractError::Empty)
}

impl Candidate {
    /// The row that names the most columns. Failing that, the first of the fullest.
    fn best(start: &[u8], schema: &Schema, mapping: &Mapping) -> Option<Self> {
        let start = &start[..start.len().min(WINDOW)];
        let spellings: Vec<_> = schema.columns.iter().map(spellings).collect();
        let rows = SEPARATORS.iter().flat_map(|&separator| {
            first_rows(start, separator).into_iter().map(move |row| (separator, row))
        });
        let candidates = rows.map(|(separator, row)| {
            let (headings, keys) = headings(&row);
            let locate = |(column, spellings): (&Column, &[Vec<String>; 2])| {
                locate(mapping.get(&column.name).map(Option::as_deref), spellings, &headings, &keys)
            };
            let matches = schema.columns.iter().zip(&spellings).map(locate).collect();
            Self { separator, row, headings, matches }
        });
        candidates.min_by_key(|candidate| {
            let filled = candidate.headings.iter().filter(|heading| !heading.is_empty()).count();
            // A line such as "Name: quarterly export" above the table names one column by chance.
            let recognised = Some(candidate.recognised()).filter(|&count| count > 1);
            (Reverse((recognised, filled)), candidate.row.number)
        })
    }

    fn recognised(&self) -> usize {
        self.matches.iter().filter(|found| matches!(found, Match::At(_) | Match::Doubled)).count()
    }

    fn is_complete(&self) -> bool {
        self.matches.iter().all(|found| matches!(found, Match::At(_) | Match::Absent))
    }

    fn looks_like_headings(&self) -> bool {
        self.headings.len() > 1 && self.headings.iter().all(|heading| read_date(heading).is_err())
    }

    fn into_layout(self) -> Layout {
        let place = |found: &Match| match *found {
            Match::At(position) => Some((position, self.headings[position].clone())),
            _ => None,
        };
        let columns = self.matches.iter().map(place).collect();
        Layout { separator: self.separator, header: self.row, columns }
    }

    fn into_unmapped(mut self, schema: &Schema) -> ExtractError {
        let (mut found, mut missing, mut doubled) = (Mapping::new(), Vec::new(), Vec::new());
        for (column, matched) in schema.columns.iter().zip(&self.matches) {
            let name = column.name.clone();
            match *matched {
                Match::At(position) => {
                    _ = found.insert(name, Some(self.headings[position].clone()));
                }
                Match::Absent => _ = found.insert(name, None),
                Match::Missing => missing.push(name),
                Match::Doubled => doubled.push(name),
            }
        }
        self.headings.retain(|heading| !heading.is_empty());
        let Self { row: RawRow { number: row, .. }, headings, .. } = self;
        ExtractError::Unmapped(Box::new(Unmapped { row, headings, found, missing, doubled }))
    }
}

fn first_rows(start: &[u8], separator: u8) -> Vec<RawRow> {
    let mut rows = Vec::new();
    let mut keep = |row: &RawRow| {
        rows.push(row.clone());
        if rows.len() > MOST_TITLE_ROWS { Err(ExtractError::TooManyRows) } else { Ok(()) }
    };
    let mut splitter = Splitter::new(separator);
    // Whatever stops the splitter, the rows before it are the ones to choose from.
    _ = splitter.push(start, &mut keep).and_then(|()| splitter.finish(&mut keep));
    rows
}

/// The row's cells as headings to show, and as keys to compare.
fn headings(row: &RawRow) -> (Vec<String>, Vec<String>) {
    let mut seen = BTreeMap::new();
    let heading = |cell| {
        let text = clean(encoding::text(cell), ColumnType::Text).into_owned();
        let key = key(&text);
        let times = *seen.entry(key.clone()).and_modify(|times| *times += 1).or_insert(1_u32);
        (if times > 1 && !text.is_empty() { format!("{text} ({times})") } else { text }, key)
    };
    row.cells().take(row.filled()).map(heading).unzip()
}

/// The column's own name and label, which outrank its aliases.
fn spellings(column: &Column) -> [Vec<String>; 2] {
    [
        vec![key(&column.name), key(&column.label)],
        column.aliases.iter().map(|alias| key(alias)).collect(),
    ]
}

#[expect(clippy::option_option, reason = "staff said nothing, said it is absent, or named it")]
fn locate(
    chosen: Option<Option<&str>>,
    spellings: &[Vec<String>; 2],
    headings: &[String],
    keys: &[String],
) -> Match {
    if let Some(chosen) = chosen.flatten().map(key)
        && let Some(position) = headings.iter().position(|heading| key(heading) == chosen)
    {
        return Match::At(position);
    }
    for (tier, spellings) in spellings.iter().enumerate() {
        // Staff who said that a column is absent have already turned down its look-alikes.
        if tier > 0 && chosen == Some(None) {
            return Match::Absent;
        }
        let mut positions = (0..keys.len()).filter(|&at| spellings.contains(&keys[at]));
        match (positions.next(), positions.next()) {
            (Some(position), None) => return Match::At(position),
            (Some(_), Some(_)) => return Match::Doubled,
            _ => {}
        }
    }
    Match::Missing
}
