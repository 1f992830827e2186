//! The first pass over a file: bytes in, rows of text kept.

use attest::{calendar::Day, schema::Schema};

use super::{
    Checker, Extract, ExtractError, MOST_BYTES, MOST_ROWS, Mapping,
    encoding::{self, Decoder},
    header::{Layout, WINDOW},
    split::{RawRow, Splitter},
    table::Shape,
};

/// Reads delimited text in chunks of any size.
pub struct Reader {
    schema: Schema,
    mapping: Mapping,
    today: Day,
    from_sheet: bool,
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
    /// A reader for a file of `size` bytes. A schema's checks reckon ages on `today`.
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
        let schema = schema.clone();
        Self { schema, mapping, today, from_sheet: true, start: Vec::new(), body: None }
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result<(), ExtractError> {
        if let Some(Body { decoder, splitter, rows }) = &mut self.body {
            return splitter.push(&decoder.decode(chunk), &mut |row| rows.take(row));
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
        bytes.chunks(WINDOW).try_for_each(|chunk| self.push(chunk))?;
        Ok(self.finish()?.finish())
    }

    fn begin(&mut self) -> Result<Body, ExtractError> {
        let start = std::mem::take(&mut self.start);
        let (mut decoder, start) = Decoder::detect(&start)?;
        let start = decoder.decode(start);
        let layout = Layout::find(&start, &self.schema, &self.mapping)?;

        let columns = || self.schema.columns.iter().zip(&layout.columns);
        let headings = columns().map(|(_, place)| Some(place.as_ref()?.1.clone())).collect();
        let required = columns()
            .filter_map(|(column, place)| Some(place.as_ref().filter(|_| !column.optional)?.0 + 1));
        let mut splitter = Splitter::new(layout.separator);
        let mut rows = Rows {
            width: layout.header.filled(),
            required: required.max().unwrap_or(0),
            from_sheet: self.from_sheet,
            extract: Extract::empty(self.schema.clone(), headings, self.today),
            layout,
        };
        splitter.push(&start, &mut |row| rows.take(row))?;
        Ok(Body { decoder, splitter, rows })
    }
}

impl Rows {
    fn take(&mut self, row: &RawRow) -> Result<(), ExtractError> {
        let header = &self.layout.header;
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
        let (shape, columns) = (self.shape(row), &self.layout.columns);
        self.extract.add(row.number, shape, |column| {
            encoding::text(columns[column].as_ref().map_or(&[], |(at, _)| row.cell(*at)))
        });
        Ok(())
    }

    fn shape(&self, row: &RawRow) -> Shape {
        if self.from_sheet || row.len() == self.layout.header.len() {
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
        let read = self.layout.columns.iter().flatten().map(|(position, _)| row.cell(*position));
        read.chain(row.cells().filter(|_| row.len() != self.layout.header.len())).any(|cell| {
            cell.iter().any(|byte| matches!(byte, b'\r' | b'\n'))
                && cell.split(|&byte| byte == self.layout.separator).count() >= self.width
        })
    }
}
