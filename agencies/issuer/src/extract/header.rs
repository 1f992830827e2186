//! Finds the separator and the header row, and which heading is which of the schema's columns.

use std::{cmp::Reverse, collections::BTreeMap};

use attest::{
    collections::VecMap,
    schema::{Column, ColumnType, Schema},
};

use super::{
    ExtractError,
    cell::{clean, is_date, key},
    split::{RawRow, Splitter},
};

/// The header is looked for in this many bytes at the start of a file.
pub(super) const WINDOW: usize = 1 << 16;
const MOST_TITLE_ROWS: usize = 50;
const SEPARATORS: &[u8] = b",;\t|";

/// What staff have said about headings that the schema does not know: for a column's name, its
/// heading, or `None` if their files do not have the column.
pub type Mapping = VecMap<String, Option<String>>;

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

/// A file's header, and which heading each of the schema's columns is read from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// As a spreadsheet numbers it.
    pub row: u32,
    /// The file's headings, numbered as in [`Unmapped::headings`].
    pub headings: Vec<String>,
    /// For each of the schema's columns, its heading, if the file has one.
    pub columns: Vec<Option<(String, MatchedBy)>>,
}

/// Why a heading was taken for a column. An earlier reason outranks a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MatchedBy {
    /// Staff chose it for this file.
    Choice,
    /// It is the column's name or label.
    Name,
    /// Staff chose it for an earlier file.
    Memory,
    /// It is one of the column's aliases.
    Alias,
}

/// What staff have said about headings.
#[derive(Clone, Copy)]
pub(super) struct Mappings<'a> {
    pub for_this_file: &'a Mapping,
    pub earlier: &'a Mapping,
}

/// Where the schema's columns are in a file.
pub(super) struct Layout {
    pub separator: u8,
    pub row: RawRow,
    /// For each of the schema's columns, its position in a row.
    pub positions: Vec<Option<usize>>,
    pub header: Header,
}

/// How well a sheet's best row serves as the header.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rating {
    pub is_complete: bool,
    recognised: usize,
}

#[derive(Clone, Copy)]
enum Match {
    At(usize, MatchedBy),
    Absent,
    Missing,
    Doubled,
}

/// A row that may be the header.
struct PossibleHeader {
    separator: u8,
    row: RawRow,
    headings: Vec<String>,
    matches: Vec<Match>,
}

impl Layout {
    pub(super) fn find(
        start: &str,
        schema: &Schema,
        mappings: Mappings,
    ) -> Result<Self, ExtractError> {
        let best = PossibleHeader::best(start, schema, mappings).ok_or(ExtractError::Empty)?;
        if best.recognised() == 0 && !best.looks_like_headings() {
            return Err(ExtractError::NoHeader);
        }
        if best.is_complete() { Ok(best.into_layout()) } else { Err(best.into_unmapped(schema)) }
    }
}

/// An empty sheet has no rating.
pub(super) fn rate(csv: &str, schema: &Schema, earlier: &Mapping) -> Option<Rating> {
    let best =
        PossibleHeader::best(csv, schema, Mappings { for_this_file: &Mapping::new(), earlier })?;
    Some(Rating { is_complete: best.is_complete(), recognised: best.recognised() })
}

impl PossibleHeader {
    /// The row that names the most columns. Failing that, the first of the fullest.
    fn best(start: &str, schema: &Schema, mappings: Mappings) -> Option<Self> {
        let start = &start.as_bytes()[..start.len().min(WINDOW)];
        let spellings: Vec<_> = schema.columns.iter().map(spellings).collect();
        let rows = SEPARATORS.iter().flat_map(|&separator| {
            first_rows(start, separator).into_iter().map(move |row| (separator, row))
        });
        let candidates = rows.map(|(separator, row)| {
            let (headings, keys) = headings(&row);
            let locate = |(column, spellings): (&Column, &[Vec<String>; 2])| {
                locate(&column.name, spellings, mappings, &headings, &keys)
            };
            let matches: Vec<_> = schema.columns.iter().zip(&spellings).map(locate).collect();
            let matches = matches.iter().map(|found| uncontested(*found, &matches)).collect();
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
        self.matches.iter().filter(|found| matches!(found, Match::At(..) | Match::Doubled)).count()
    }

    fn is_complete(&self) -> bool {
        self.matches.iter().all(|found| matches!(found, Match::At(..) | Match::Absent))
    }

    fn looks_like_headings(&self) -> bool {
        self.headings.len() > 1 && !self.headings.iter().any(|heading| is_date(heading))
    }

    fn into_layout(mut self) -> Layout {
        let places = self.matches.iter().map(|found| match *found {
            Match::At(position, by) => {
                (Some(position), Some((self.headings[position].clone(), by)))
            }
            _ => (None, None),
        });
        let (positions, columns) = places.unzip();
        self.headings.retain(|heading| !heading.is_empty());
        let header = Header { row: self.row.number, headings: self.headings, columns };
        Layout { separator: self.separator, row: self.row, positions, header }
    }

    fn into_unmapped(mut self, schema: &Schema) -> ExtractError {
        let (mut found, mut missing, mut doubled) = (Mapping::new(), Vec::new(), Vec::new());
        for (column, matched) in schema.columns.iter().zip(&self.matches) {
            let name = column.name.clone();
            match *matched {
                Match::At(position, _) => {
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
        let text = clean(String::from_utf8_lossy(cell), ColumnType::Text).into_owned();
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

fn locate(
    column: &str,
    [names, aliases]: &[Vec<String>; 2],
    mappings: Mappings,
    headings: &[String],
    keys: &[String],
) -> Match {
    let spelled = |spellings: &[String], by| {
        let mut positions = (0..keys.len()).filter(|&at| spellings.contains(&keys[at]));
        let first = positions.next()?;
        Some(if positions.next().is_some() { Match::Doubled } else { Match::At(first, by) })
    };
    let named_in = |mapping: &Mapping, by| {
        let heading = mapping.get(column)?.as_ref()?;
        let wanted = key(heading);
        let alike = || headings.iter().position(|it| !wanted.is_empty() && key(it) == wanted);
        let position = headings.iter().position(|it| it == heading).or_else(alike)?;
        Some(Match::At(position, by))
    };
    let absent_in =
        |mapping: &Mapping| (mapping.get(column) == Some(&None)).then_some(Match::Absent);
    let by_name = spelled(names, MatchedBy::Name);
    named_in(mappings.for_this_file, MatchedBy::Choice)
        .or_else(|| absent_in(mappings.for_this_file))
        .or(by_name.filter(|found| matches!(found, Match::At(..))))
        .or_else(|| named_in(mappings.earlier, MatchedBy::Memory))
        .or(by_name)
        .or_else(|| spelled(aliases, MatchedBy::Alias))
        .or_else(|| absent_in(mappings.earlier))
        .unwrap_or(Match::Missing)
}

/// One heading is one column, so a column loses a heading to which another has a better claim.
/// Choices made for two earlier files can also collide, and then neither stands.
fn uncontested(found: Match, all: &[Match]) -> Match {
    let Match::At(position, by) = found else { return found };
    let claims = all.iter().filter_map(|other| match *other {
        Match::At(at, other_by) if at == position => Some(other_by),
        _ => None,
    });
    let is_outranked = claims.clone().any(|other| other < by);
    let collides = by == MatchedBy::Memory && claims.filter(|other| *other == by).count() > 1;
    if is_outranked || collides { Match::Missing } else { found }
}
