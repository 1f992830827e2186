//! `attestry check-extract`

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use attest::text::counted;

use super::ScenarioOption;
use crate::households::Table;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Whose extract it is, such as revenue
    agency: String,
    /// A CSV or XLSX file
    file: PathBuf,
    #[command(flatten)]
    scenario: ScenarioOption,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let project = self.scenario.project()?;
        project.config.agency(&self.agency)?;
        let extract = Table::read(&self.file)?.parse(project.rules()?.schema(&self.agency)?)?;
        let (file, flawed) = (self.file.display(), extract.flawed_rows());

        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{file}: {}, {flawed} with problems", counted(extract.len(), "row"))?;
        for notice in extract.notices() {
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
