//! The first pass over a file: bytes in, rows of text kept.

use attest::{calendar::Day, schema::Schema};

use super::{
    Census, Checker, DayCount, Extract, ExtractError, MOST_BYTES, MOST_ROWS, Mapping, Source,
    Worksheet,
    encoding::Decoder,
    header::{Layout, Mappings, WINDOW},
    marks::Mark,
    split::{RawRow, Splitter},
    table::Shape,
};

/// What staff have said about one file, where the file itself leaves room for doubt.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// Headings for columns. These outrank even a heading that has a column's own name.
    pub mapping: Mapping,
    /// What bare numbers in date columns count from.
    pub day_count: Option<DayCount>,
    /// The sheet of a workbook to read.
    pub sheet: Option<String>,
}

/// Reads delimited text in chunks of any size.
pub struct Reader {
    schema: Schema,
    remembered: Mapping,
    choices: Choices,
    today: Day,
    from_sheet: bool,
    /// How a spreadsheet that wrote this file counted its days.
    spreadsheet: DayCount,
    /// What a [`Census`] of the whole file found. Without one, the file's start has to tell.
    not_utf8: Option<bool>,
    /// The start of the file, until there is enough of it to find the header in.
    start: Vec<u8>,
    body: Option<Body>,
}

struct Body {
    decoder: Decoder,
    splitter: Splitter,
    rows: Rows,
}

struct Rows {
    layout: Layout,
    /// The number of cells up to the header's last heading.
    width: usize,
    /// The number of cells up to the last of the columns that may not be empty.
    required: usize,
    from_sheet: bool,
    extract: Extract,
}

impl Reader {
    /// A reader for a file of `size` bytes. A schema's checks reckon ages on `today`. `mapping` is
    /// what staff said about earlier files, and gives way to a heading with a column's own name.
    pub fn new(
        schema: &Schema,
        mapping: Mapping,
        today: Day,
        size: u64,
    ) -> Result<Self, ExtractError> {
        if size > MOST_BYTES {
            return Err(ExtractError::TooLarge);
        }
        Ok(Self { from_sheet: false, ..Self::of_sheet(schema, mapping, today) })
    }

    /// A reader for a [`super::Sheet`], in which a cell cannot slip into another column.
    pub fn of_sheet(schema: &Schema, mapping: Mapping, today: Day) -> Self {
        Self {
            schema: schema.clone(),
            remembered: mapping,
            choices: Choices::default(),
            today,
            from_sheet: true,
            spreadsheet: DayCount::Spreadsheet,
            not_utf8: None,
            start: Vec::new(),
            body: None,
        }
    }

    /// Like [`Self::of_sheet`], in the calendar of the sheet's workbook.
    pub fn of_worksheet(sheet: &Worksheet, schema: &Schema, mapping: Mapping, today: Day) -> Self {
        let spreadsheet =
            if sheet.counts_from_1904 { DayCount::Spreadsheet1904 } else { DayCount::Spreadsheet };
        Self { spreadsheet, ..Self::of_sheet(schema, mapping, today) }
    }

    /// Follows what staff have said about this file's headings and day numbers.
    #[must_use]
    pub fn with_choices(self, choices: &Choices) -> Self {
        Self { choices: choices.clone(), ..self }
    }

    /// Decodes the file in the encoding that a census of all of it found.
    #[must_use]
    pub fn with_census(self, census: &Census) -> Self {
        Self { not_utf8: Some(census.is_not_utf8()), ..self }
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result<(), ExtractError> {
        if let Some(Body { decoder, splitter, rows }) = &mut self.body {
            return splitter.push(decoder.decode(chunk).as_bytes(), &mut |row| rows.take(row));
        }
        self.start.extend(chunk);
        // UTF-16 takes two bytes for each that the header is looked for in.
        if self.start.len() >= 2 * WINDOW + 2 {
            self.body = Some(self.begin()?);
        }
        Ok(())
    }

    /// Ends the file. The rows are still to be checked.
    pub fn finish(mut self) -> Result<Checker, ExtractError> {
        let Body { mut splitter, mut rows, .. } =
            self.body.take().map_or_else(|| self.begin(), Ok)?;
        splitter.finish(&mut |row| rows.take(row))?;
        if rows.extract.is_empty() {
            return Err(ExtractError::NoRows);
        }
        Ok(Checker::new(rows.extract))
    }

    pub fn read_all(mut self, bytes: &[u8]) -> Result<Extract, ExtractError> {
        if !self.from_sheet {
            self = self.with_census(&Census::of(bytes)?);
        }
        bytes.chunks(WINDOW).try_for_each(|chunk| self.push(chunk))?;
        Ok(self.finish()?.finish())
    }

    fn begin(&mut self) -> Result<Body, ExtractError> {
        let start = std::mem::take(&mut self.start);
        let not_utf8 = match self.not_utf8 {
            Some(known) => known,
            None => Census::of(&start)?.is_not_utf8(),
        };
        let mut decoder = Decoder::new(&start, not_utf8)?;
        let start = decoder.decode(&start);
        let mappings = Mappings { for_this_file: &self.choices.mapping, earlier: &self.remembered };
        let layout = Layout::find(start, &self.schema, mappings)?;

        let mut extract = Extract::empty(self.schema.clone(), layout.header.clone(), self.today);
        extract.conventions.day_numbers.chosen = self.choices.day_count;
        extract.conventions.day_numbers.spreadsheet = Some(self.spreadsheet);
        let columns = self.schema.columns.iter().zip(&layout.positions);
        let required = columns
            .filter_map(|(column, position)| Some(position.filter(|_| !column.optional)? + 1));
        let mut splitter = Splitter::new(layout.separator);
        let mut rows = Rows {
            width: layout.row.filled(),
            required: required.max().unwrap_or(0),
            from_sheet: self.from_sheet,
            extract,
            layout,
        };
        splitter.push(start.as_bytes(), &mut |row| rows.take(row))?;
        Ok(Body { decoder, splitter, rows })
    }
}

impl Rows {
    fn take(&mut self, row: &RawRow) -> Result<(), ExtractError> {
        let header = &self.layout.row;
        // Reports repeat their header on every page.
        if row.number <= header.number || row.cells().eq(header.cells()) {
            return Ok(());
        }
        if self.extract.len() == MOST_ROWS {
            return Err(ExtractError::TooManyRows);
        }
        if row.spans_lines && !self.from_sheet && self.has_swallowed_rows(row) {
            return Err(ExtractError::UnclosedQuote(row.number));
        }
        let shape = self.shape(row);
        let positions = &self.layout.positions;
        self.extract.add(row.number, shape, |column| {
            let Some(position) = positions[column] else { return Source::Text("") };
            let mark = if self.from_sheet { mark(row, position, positions) } else { None };
            // The splitter cuts decoded text only at ASCII characters.
            let text = || Source::Text(str::from_utf8(row.cell(position)).unwrap_or_default());
            mark.map_or_else(text, Source::Marked)
        });
        Ok(())
    }

    fn shape(&self, row: &RawRow) -> Shape {
        if self.from_sheet || row.len() == self.layout.row.len() {
            Shape::Regular
        } else if row.filled() > self.width {
            Shape::TooLong
        } else if row.len() < if row.unterminated { self.width } else { self.required } {
            Shape::TooShort
        } else {
            Shape::Uneven
        }
    }

    /// Whether a quoted cell holds a line break and a whole row's worth of separators, which is
    /// what two stray quotes make of the rows between them.
    fn has_swallowed_rows(&self, row: &RawRow) -> bool {
        let read = self.layout.positions.iter().flatten().map(|position| row.cell(*position));
        read.chain(row.cells().filter(|_| row.len() != self.layout.row.len())).any(|cell| {
            cell.iter().any(|byte| matches!(byte, b'\r' | b'\n'))
                && cell.split(|&byte| byte == self.layout.separator).count() >= self.width
        })
    }
}

/// Why a sheet's cell holds no value of its own. Reports often merge a cell with empty columns to
/// widen it, which does no harm unless it covers another of the `columns` that are read.
fn mark(row: &RawRow, position: usize, columns: &[Option<usize>]) -> Option<Mark> {
    let is_covered = |at: &usize| Mark::of(row.cell(*at)) == Some(Mark::MergedColumns);
    let mut covered = (position + 1..).take_while(is_covered);
    Mark::of(row.cell(position))
        .or_else(|| covered.any(|at| columns.contains(&Some(at))).then_some(Mark::MergedColumns))
}
