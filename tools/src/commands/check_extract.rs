//! `attestry check-extract`

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use attest::{calendar::Day, text::counted};
use issuer::{
    coverage::uncovered,
    extract::{Choices, DayCount},
};

use super::ScenarioOption;
use crate::{
    households::{Table, notices},
    now,
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Whose extract it is, such as revenue
    agency: String,
    /// A CSV or XLSX file
    file: PathBuf,
    /// What bare numbers in date columns count from: spreadsheet (1900), sas (1960), unix (1970)
    /// or 1904
    #[arg(long, value_name = "COUNT")]
    day_numbers: Option<DayCount>,
    /// The sheet of a workbook to read, if not the one that has the columns
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The day for which to try the pack's questions on the records, if not today
    #[arg(long, value_name = "DATE")]
    screening_date: Option<Day>,
    #[command(flatten)]
    scenario: ScenarioOption,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let project = self.scenario.project()?;
        project.config.agency(&self.agency)?;
        let mut choices = Choices::default();
        choices.day_count = self.day_numbers;
        choices.sheet = self.sheet;
        let rules = project.rules()?;
        let schema = rules.schema(&self.agency)?;
        let today = now().day();
        let screening_date = self.screening_date.unwrap_or(today.max(rules.pack().valid_from));
        let read_on = self.screening_date.map_or(today, |day| day.max(today));
        let extract = Table::read(&self.file)?.parse_with(schema, read_on, &choices)?;
        let uncovered = uncovered(&extract, schema, rules.pack(), screening_date)?;
        let (file, flawed) = (self.file.display(), extract.flawed_rows());

        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{file}: {}, {flawed} with problems", counted(extract.len(), "row"))?;
        if schema.records().is_some() {
            writeln!(
                out,
                "{file}: the rows make {}",
                counted(extract.records().count(), "record")
            )?;
        }
        for records in uncovered {
            writeln!(out, "{file}: warning: on {screening_date}, {records}")?;
        }
        for notice in notices(&extract) {
            writeln!(out, "{file}: {notice}")?;
        }
        for problem in extract.problems() {
            writeln!(out, "{file}, {problem}")?;
        }
        out.flush()?;
        ensure!(
            flawed == 0,
            "{file} has problems in {}. A desk would load it, and answer nothing from those cells.",
            counted(flawed, "row")
        );
        Ok(())
    }
}
