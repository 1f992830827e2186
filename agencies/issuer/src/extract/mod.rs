//! An agency's extract, read as people really save it. The desk and the command line share this
//! one reader.
//!
//! An [`Extract`] keeps the text of the schema's columns and nothing else. A cell is parsed when
//! it is wanted, because what `3/4/2020` or `1.200` means depends on the rest of the file.

mod cell;
mod census;
mod check;
mod encoding;
mod gathering;
mod header;
mod joint;
mod marks;
mod people;
mod problem;
mod reader;
mod row;
mod search;
mod sheets;
mod split;
mod table;
#[cfg(feature = "workbook")]
pub mod workbook;

use attest::{
    calendar::Day,
    schema::{Range, RecordCheck, Schema},
};

pub use cell::{DayCount, DayNumbers, MOST_ITEMS, example, read_date};
pub use census::Census;
pub use check::Checker;
pub use encoding::is_workbook;
pub use gathering::MOST_ROWS_IN_A_RECORD;
pub use header::{Header, Mapping, MatchedBy, Unmapped};
pub use joint::{Adult, JoinError};
pub use people::{Candidate, Likeness};
pub use problem::{ExtractError, Problem};
pub use reader::{Choices, Reader};
pub use row::Row;
pub use search::{LookupError, NeedsBirthDate};
pub use sheets::{Sheet, Worksheet, choose_sheet, find_sheet};

use cell::{Conventions, Dates};
use gathering::Gathering;
use marks::Mark;
use search::IdIndex;
use table::{Shape, Table};

pub const MOST_ROWS: usize = 2_500_000;
/// The largest file, and the most that a workbook may inflate to.
pub const MOST_BYTES: u64 = 1 << 30;

/// Every record of one file.
pub struct Extract {
    /// Its checks are those that compare cells. The ranges are in `limits`, and its `[records]`
    /// table is in `gathering`.
    schema: Schema,
    /// For each of the schema's columns.
    limits: Vec<Limits>,
    today: Day,
    header: Header,
    conventions: Conventions,
    table: Table,
    ids: IdIndex,
    gathering: Option<Gathering>,
    birth_dates: Vec<Option<Day>>,
    /// The rows that have problems, which are worked out again when they are shown.
    flawed: Vec<usize>,
}

/// What the cells of one column can plausibly hold.
struct Limits {
    dates: Dates,
    ranges: Vec<Range>,
}

/// A cell as the file gives it.
enum Source<'a> {
    Text(&'a str),
    Marked(Mark),
}

impl Extract {
    /// Reads a whole file at once. A page uses a [`Reader`], to show progress.
    pub fn read(schema: &Schema, bytes: &[u8], today: Day) -> Result<Self, ExtractError> {
        Self::read_with(schema, bytes, today, &Choices::default())
    }

    /// Like [`Self::read`], with what staff have said about the file.
    pub fn read_with(
        schema: &Schema,
        bytes: &[u8],
        today: Day,
        choices: &Choices,
    ) -> Result<Self, ExtractError> {
        let remembered = Mapping::default();
        #[cfg(feature = "workbook")]
        if is_workbook(bytes) {
            let mut sheets = workbook::worksheets(bytes)?;
            let position = find_sheet(&sheets, choices.sheet.as_deref(), schema, &choices.mapping)?;
            let chosen = sheets.swap_remove(position);
            drop(sheets);
            let reader = Reader::of_worksheet(&chosen, schema, remembered, today);
            return reader.with_choices(choices).read_all(chosen.sheet.csv.as_bytes());
        }
        let reader = Reader::new(schema, remembered, today, bytes.len() as u64)?;
        reader.with_choices(choices).read_all(bytes)
    }

    /// One record that staff typed, with a cell for each of the schema's columns.
    pub fn typed(schema: &Schema, cells: &[String], today: Day) -> Self {
        let labels = schema.columns.iter().map(|it| Some((it.label.clone(), MatchedBy::Name)));
        let header = Header { columns: labels.collect(), ..Header::default() };
        let mut extract = Self::empty(schema.clone(), header, today);
        let text = |column| Source::Text(cells.get(column).map_or("", String::as_str));
        extract.add(1, Shape::Regular, text);
        Checker::new(extract).finish()
    }

    fn empty(mut schema: Schema, header: Header, today: Day) -> Self {
        let birth_dates = schema.birth_date_columns();
        let limits = schema.columns.iter().map(|column| {
            let ranges = schema.checks.iter().filter_map(RecordCheck::range);
            let dates = if birth_dates.contains(&column) {
                Dates::BirthsBy(today)
            } else if schema.holds_quarters(column) {
                Dates::QuartersBy(today)
            } else {
                Dates::Any
            };
            Limits { dates, ranges: ranges.filter(|range| range.column() == column.name).collect() }
        });
        let limits = limits.collect();
        let gathering = Gathering::of(&schema);
        schema.checks.retain(|check| check.range().is_none() && !check.declares_records());
        Self {
            schema,
            limits,
            today,
            header,
            conventions: Conventions::default(),
            table: Table::default(),
            ids: IdIndex::default(),
            gathering,
            birth_dates: Vec::new(),
            flawed: Vec::new(),
        }
    }

    fn add<'a>(&mut self, number: u32, shape: Shape, source: impl Fn(usize) -> Source<'a>) {
        // A table of cases has no birth dates, and its own dates are not decades ahead either.
        let has_births = self.limits.iter().any(|limits| limits.dates.born_by().is_some());
        let cells = self.schema.columns.iter().enumerate().map(|(index, column)| {
            let cell = match source(index) {
                Source::Text(text) => cell::clean(text.into(), column.kind),
                Source::Marked(mark) => return mark.text().into(),
            };
            let dates = self.limits[index].dates;
            if !(matches!(dates, Dates::QuartersBy(_)) && cell::is_quarter_notation(&cell)) {
                let latest = if has_births { dates.born_by() } else { Some(self.today) };
                self.conventions.observe(column.kind, &cell, latest);
            }
            cell
        });
        self.table.push(number, shape, cells);
    }

    /// The file's headings, and which of them each column is read from.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// How bare numbers in date columns are read, if the file has any.
    pub fn day_numbers(&self) -> Option<DayNumbers> {
        self.conventions.day_numbers.found()
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The row at `index`, counted from 0.
    pub fn get(&self, index: usize) -> Option<Row<'_>> {
        (index < self.len()).then(|| Row::new(self, index))
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| Row::new(self, index))
    }

    /// How many rows have at least one problem.
    pub fn flawed_rows(&self) -> usize {
        self.flawed.len()
    }

    /// Every problem, in the order of the file.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.flawed.iter().flat_map(|&index| Row::new(self, index).problems())
    }

    /// What staff should know about how the file as a whole was read.
    pub fn notices(&self) -> Vec<String> {
        let columns = self.schema.columns.iter().zip(&self.header.columns);
        let absent = columns.filter(|(_, heading)| heading.is_none()).map(|(column, _)| {
            format!(
                "The file has no column for \"{}\", so nothing is answered from it.",
                column.label
            )
        });
        absent.chain(self.conventions.notices()).chain(self.unplaced_notice()).collect()
    }
}

/// A file with the schema's headings and no rows.
pub fn template(schema: &Schema) -> String {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let names = schema.columns.iter().map(|column| &column.name);
    writer.write_record(names).expect("writing to memory cannot fail");
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("every name is text")
}
