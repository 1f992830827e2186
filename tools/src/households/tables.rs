//! The files of a folder of households, and what to tell the user about how each was read.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use attest::{calendar::Day, schema::Schema, text::counted};
use issuer::extract::{Choices, Extract, ExtractError, MOST_BYTES, is_workbook};
use site::{Project, built_in::Scenario};

use crate::now;

/// Enough of a file's mistakes to see their pattern.
pub(super) const MISTAKES_SHOWN: usize = 20;

#[derive(Debug, Clone)]
pub enum Folder {
    Disk(PathBuf),
    BuiltIn(&'static Scenario),
}

/// A file's contents, with the name to call it by.
pub struct Table {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Folder {
    /// The households that a project's demo shows.
    pub fn of(project: &Project) -> Result<Self> {
        let demo = project.config.demo.as_ref().context(
            "This scenario has no households. Name a folder with --households, or under [demo].",
        )?;
        let on_disk = || Self::Disk(project.folder.join(&demo.households));
        Ok(project.scenario.map_or_else(on_disk, Self::BuiltIn))
    }

    pub fn extract(&self, agency: &str) -> Result<Table> {
        self.table(&format!("{agency}.csv"))
    }

    pub(super) fn table(&self, name: &str) -> Result<Table> {
        match self {
            Self::Disk(folder) => Table::read(&folder.join(name)),
            Self::BuiltIn(scenario) => {
                let text =
                    scenario.file(name).with_context(|| format!("{name} is not built in"))?;
                Ok(Table { name: name.to_owned(), bytes: text.as_bytes().into() })
            }
        }
    }
}

impl Table {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let size = fs::metadata(path).map_or(0, |about| about.len());
        ensure!(size <= MOST_BYTES, "{name}: {}", ExtractError::TooLarge);
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: bytes.into() })
    }

    /// Reads the table as a desk would.
    pub fn parse(&self, schema: &Schema) -> Result<Extract> {
        self.parse_with(schema, now().day(), &Choices::default())
    }

    /// Like [`Self::parse`] on a given day, with what the user has said about the file.
    pub fn parse_with(&self, schema: &Schema, today: Day, choices: &Choices) -> Result<Extract> {
        let name = &self.name;
        ensure!(
            choices.sheet.is_none() || is_workbook(&self.bytes),
            "{name} is not a workbook, so it has no sheets. Leave out --sheet."
        );
        Extract::read_with(schema, &self.bytes, today, choices).map_err(|error| match error {
            ExtractError::SeveralSheets(_) => anyhow!("{name}: {error} Name it with --sheet."),
            other => anyhow!(other).context(name.clone()),
        })
    }
}

/// How a file was read, and the option that reads it otherwise.
pub fn notices(extract: &Extract) -> Vec<String> {
    let mut notices = extract.notices();
    if extract.day_numbers().is_some_and(|numbers| numbers.count.is_none()) {
        notices.push("Run this again with --day-numbers sas or --day-numbers spreadsheet.".into());
    }
    notices
}

pub(super) fn warn_about(file: &str, extract: &Extract) {
    for notice in notices(extract) {
        eprintln!("warning: {file}: {notice}");
    }
    for problem in extract.problems().take(MISTAKES_SHOWN) {
        eprintln!("warning: {file}, {problem}");
    }
    if extract.problems().nth(MISTAKES_SHOWN).is_some() {
        let rows = counted(extract.flawed_rows(), "row");
        eprintln!("warning: {file} has problems in {rows}. `attestry check-extract` lists them.");
    }
}
