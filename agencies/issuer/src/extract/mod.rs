//! An agency's extract, read as people really save it. The desk and the command line share this
//! one reader.
//!
//! An [`Extract`] keeps the text of the schema's columns and nothing else. A cell is parsed when
//! it is wanted, because what `3/4/2020` or `1.200` means depends on the rest of the file.

mod cell;
mod census;
mod check;
mod encoding;
mod header;
mod problem;
mod reader;
mod row;
mod search;
mod split;
mod table;
#[cfg(feature = "workbook")]
pub mod workbook;

use attest::{calendar::Day, schema::Schema};

pub use cell::{example, read_date};
pub use census::Census;
pub use check::Checker;
pub use encoding::is_workbook;
pub use header::{Mapping, Sheet, Unmapped, choose_sheet};
pub use problem::{ExtractError, Problem};
pub use reader::Reader;
pub use row::Row;
pub use search::{LookupError, NeedsBirthDate};

use cell::Conventions;
use search::IdIndex;
use table::{Shape, Table};

pub const MOST_ROWS: usize = 2_500_000;
/// The largest file, and the most that a workbook may inflate to.
pub const MOST_BYTES: u64 = 1 << 30;

/// Every record of one file.
pub struct Extract {
    schema: Schema,
    today: Day,
    /// For each of the schema's columns, its heading in the file, if the file has it.
    headings: Vec<Option<String>>,
    conventions: Conventions,
    table: Table,
    ids: IdIndex,
    birth_dates: Vec<Option<Day>>,
    /// The rows that have problems, which are worked out again when they are shown.
    flawed: Vec<usize>,
}

impl Extract {
    /// Reads a whole file at once. A page uses a [`Reader`], to show progress.
    pub fn read(schema: &Schema, bytes: &[u8], today: Day) -> Result<Self, ExtractError> {
        let mapping = Mapping::default();
        #[cfg(feature = "workbook")]
        if is_workbook(bytes) {
            let sheet = choose_sheet(workbook::sheets(bytes)?, schema, &mapping)?;
            return Reader::of_sheet(schema, mapping, today).read_all(sheet.csv.as_bytes());
        }
        let reader = Reader::new(schema, mapping, today, bytes.len() as u64)?;
        Census::default().push(bytes)?;
        reader.read_all(bytes)
    }

    /// One record that staff typed, with a cell for each of the schema's columns.
    pub fn typed(schema: &Schema, cells: &[String], today: Day) -> Self {
        let headings = schema.columns.iter().map(|column| Some(column.label.clone())).collect();
        let mut extract = Self::empty(schema.clone(), headings, today);
        extract.add(1, Shape::Regular, |column| cells.get(column).map_or("", |cell| cell).into());
        Checker::new(extract).finish()
    }

    fn empty(schema: Schema, headings: Vec<Option<String>>, today: Day) -> Self {
        Self {
            schema,
            today,
            headings,
            conventions: Conventions::default(),
            table: Table::default(),
            ids: IdIndex::default(),
            birth_dates: Vec::new(),
            flawed: Vec::new(),
        }
    }

    fn add<'a>(
        &mut self,
        number: u32,
        shape: Shape,
        text: impl Fn(usize) -> std::borrow::Cow<'a, str>,
    ) {
        let cells = self.schema.columns.iter().enumerate().map(|(index, column)| {
            let cell = cell::clean(text(index), column.kind);
            self.conventions.observe(column.kind, &cell);
            cell
        });
        self.table.push(number, shape, cells);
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
        let columns = self.schema.columns.iter().zip(&self.headings);
        let absent = columns.filter(|(_, heading)| heading.is_none()).map(|(column, _)| {
            format!(
                "The file has no column for \"{}\", so nothing is answered from it.",
                column.label
            )
        });
        absent.chain(self.conventions.notices().map(str::to_owned)).collect()
    }
}

/// A file with the schema's headings and no rows.
pub fn template(schema: &Schema) -> String {
    let names: Vec<_> = schema.columns.iter().map(|column| column.name.as_str()).collect();
    names.join(",") + "\r\n"
}
