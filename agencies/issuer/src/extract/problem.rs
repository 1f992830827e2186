//! Why a file is refused, and what is wrong with a row of one that is not.

use std::fmt;

use super::Unmapped;

/// Something wrong with one row. It blocks only the answers that read the cells concerned.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// As a spreadsheet numbers it.
    pub row: u32,
    /// The column's heading in the file, unless the problem is with the row as a whole.
    pub column: Option<String>,
    /// The cause and the remedy.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.column {
            Some(column) => write!(f, "row {}, {column}: {}", self.row, self.message),
            None => write!(f, "row {}: {}", self.row, self.message),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExtractError {
    #[error("The file is empty. Export it again.")]
    Empty,
    #[error("The file has a header but no rows below it. Export it again.")]
    NoRows,
    #[error(
        "The file has no header row. Put the columns' names above the data, separated by commas, \
         semicolons or tabs."
    )]
    NoHeader,
    #[error("{0}")]
    Unmapped(Box<Unmapped>),
    #[error("The file is {0}. Save the table as CSV (UTF-8), or as XLSX without a password.")]
    OtherFormat(&'static str),
    #[error(
        "Row {0} has a quotation mark that is not closed, so the rows after it cannot be told \
         apart. Remove or close it."
    )]
    UnclosedQuote(u32),
    #[error("Row {0} does not end, so this is not a table. Save it as CSV or XLSX.")]
    EndlessRow(u32),
    #[error("The file is larger than 1 GB. Export fewer rows or columns.")]
    TooLarge,
    #[error("The file has more than 2,500,000 rows. Export it in parts, by town or by surname.")]
    TooManyRows,
    #[error(
        "The workbook inflates to far more than a table of its size would. Save the sheet as CSV."
    )]
    Inflates,
    #[error("The file cannot be opened as an XLSX workbook ({0}). Save the sheet as CSV.")]
    Workbook(String),
    #[error(
        "Several sheets have the extract's columns: {}. Choose the right one.",
        .0.join(", ")
    )]
    SeveralSheets(Vec<String>),
}

impl fmt::Display for Unmapped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The header (row {})", self.row)?;
        if !self.missing.is_empty() {
            write!(f, " has no column for {}", self.missing.join(", "))?;
        }
        if !self.doubled.is_empty() {
            let and = if self.missing.is_empty() { "" } else { ", and" };
            write!(f, "{and} has more than one column for {}", self.doubled.join(", "))?;
        }
        f.write_str(". Rename the headings, or match the columns at the desk.")
    }
}
