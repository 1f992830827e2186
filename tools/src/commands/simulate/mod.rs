//! `attestry simulate`

mod json;

use std::{
    collections::BTreeSet,
    fmt::Write as _,
    fs,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use attest::{encoding::to_json, schema::Schema, text::counted};
use indicatif::{ProgressBar, ProgressStyle};
use issuer::extract::{Choices, DayCount};
use screening::{findings::Findings, receipt::Receipt};
use site::Rules;

use super::ScenarioOption;
use crate::{
    households::{CASES_TABLE, Folder, Household, Households, Table},
    simulation::Simulation,
    stated::Statements,
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// A folder with cases.csv and an <agency>.csv for each agency
    dir: PathBuf,
    /// Print a line of JSON for each case, with its questions, in place of CSV
    #[arg(long)]
    json: bool,
    /// Screen as if this agency had granted nothing. May be repeated
    #[arg(long, value_name = "AGENCY")]
    without: Vec<String>,
    /// Take an agency's extract, CSV or XLSX, from another file. May be repeated
    #[arg(long, value_name = "AGENCY=FILE", value_parser = super::assignment)]
    extract: Vec<(String, String)>,
    /// What bare numbers in date columns count from, in every file or in one agency's:
    /// spreadsheet (1900), sas (1960), unix (1970) or 1904. May be repeated
    #[arg(long, value_name = "[AGENCY=]COUNT", value_parser = day_numbers)]
    day_numbers: Vec<(Option<String>, DayCount)>,
    /// The sheet to read of an agency's workbook. May be repeated
    #[arg(long, value_name = "AGENCY=NAME", value_parser = super::assignment)]
    sheet: Vec<(String, String)>,
    /// Write OUT/CASE.json for each case, and this run's public keys to OUT/keys
    #[arg(long, value_name = "OUT")]
    receipts: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioOption,
}

/// What is printed for one case.
struct Printed {
    lines: String,
    warnings: Vec<String>,
    /// Warnings about the rules, which many cases share.
    out_of_date: Vec<String>,
    asked: usize,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let project = self.scenario.project()?;
        let assigned = self.extract.iter().chain(&self.sheet).map(|(agency, _)| agency);
        let counted_by = self.day_numbers.iter().filter_map(|(agency, _)| agency.as_ref());
        let counted_by = counted_by.filter(|name| *name != CASES_TABLE);
        for agency in self.without.iter().chain(assigned).chain(counted_by) {
            project.config.agency(agency)?;
        }
        let rules = project.rules()?;
        let folder = Folder::Disk(self.dir.clone());
        let table = |agency: &str| self.table(&folder, agency);
        let households = Households::read_with(&folder, &rules, table, |name| self.choices(name))?;
        let statements = Statements::read(&self.dir, &rules)?;
        if let Some(warning) = rules.held_back() {
            eprintln!("warning: {warning}");
        }
        let simulation = Simulation::new(&rules).with_statements(&statements);
        if let Some(out) = &self.receipts {
            for (agency, keys) in &simulation.keys {
                save(&out.join("keys"), agency, &to_json(keys))?;
            }
        }

        let progress = progress_bar(households.count())?;
        let (mut out, mut asked) = (BufWriter::new(io::stdout().lock()), 0);
        let shares_the_screen = io::stdout().is_terminal();
        if !self.json {
            writeln!(out, "case_id,program,outcome")?;
        }
        let describe = |household: &Household, findings: &Findings| {
            if let Some(out) = &self.receipts {
                save(
                    out,
                    household.id.as_str(),
                    &Receipt::new(findings, simulation.now).to_json(),
                )?;
            }
            self.printed(&rules, household, findings, statements.of(&household.id).is_some())
        };
        let mut said = BTreeSet::new();
        simulation.run(&households, describe, |case| {
            let news = case.out_of_date.iter().filter(|it| said.insert((*it).clone()));
            for warning in case.warnings.iter().chain(news) {
                progress.suspend(|| eprintln!("warning: {warning}"));
            }
            out.write_all(case.lines.as_bytes())?;
            if shares_the_screen {
                progress.suspend(|| out.flush())?;
            }
            asked += case.asked;
            progress.inc(1);
            Ok(())
        })?;
        out.flush()?;
        progress.finish_and_clear();
        if io::stderr().is_terminal() {
            eprintln!(
                "{}, {} asked.",
                counted(households.count(), "case"),
                counted(asked, "question")
            );
        }
        Ok(())
    }

    fn table(&self, folder: &Folder, agency: &str) -> Result<Option<Table>> {
        if self.without.iter().any(|name| name == agency) {
            return Ok(None);
        }
        match self.extract.iter().rfind(|(name, _)| name == agency) {
            Some((_, file)) => Table::read(Path::new(file)).map(Some),
            None => folder.extract(agency).map(Some),
        }
    }

    fn choices(&self, table: &str) -> Choices {
        let count_for = |wanted: Option<&str>| {
            let given = self.day_numbers.iter().rfind(|(name, _)| name.as_deref() == wanted);
            given.map(|(_, count)| *count)
        };
        let mut choices = Choices::default();
        choices.day_count = count_for(Some(table)).or(count_for(None));
        choices.sheet = self.sheet.iter().rfind(|(name, _)| name == table).map(|it| it.1.clone());
        choices
    }

    fn printed(
        &self,
        rules: &Rules,
        household: &Household,
        findings: &Findings,
        has_statements: bool,
    ) -> Result<Printed> {
        let (book, case) = (findings.rules().book(), findings.case());
        let out_of_date = book.warnings(&case.programs, case.terms.screening_date);
        let out_of_date: Vec<_> = out_of_date.iter().map(|it| it.sentence(book).en).collect();
        let warnings: Vec<_> =
            rules.schemas().iter().filter_map(|schema| warning(household, schema)).collect();
        let mut lines = String::new();
        if self.json {
            let warnings = [&out_of_date[..], &warnings].concat();
            writeln!(lines, "{}", json::line(findings, has_statements, warnings))?;
        } else {
            // Ids and names are plain words, so no cell needs quoting or could be a formula.
            for (program, outcome) in findings.outcomes() {
                writeln!(lines, "{},{program},{outcome}", case.id)?;
            }
        }
        Ok(Printed { lines, warnings, out_of_date, asked: findings.ledger().crossings().len() })
    }
}

/// Why an agency answers less about this case than the extract's own problems would explain.
fn warning(household: &Household, schema: &Schema) -> Option<String> {
    let (case_id, agency) = (&household.id, &schema.agency);
    let row = match household.record(agency)? {
        Ok(row) => row,
        Err(why) => return Some(format!("{case_id} is screened without {agency}: {why:#}")),
    };
    let screening_date = household.terms.screening_date;
    let column = *schema.births_after(screening_date, &row.record()).first()?;
    Some(format!(
        "{case_id}: the {agency} extract, row {}, {}: a birth date is after the screening date, \
         {screening_date}, so that person's age answers nothing. Correct one of the two dates.",
        row.number(),
        column.name
    ))
}

fn day_numbers(text: &str) -> Result<(Option<String>, DayCount), String> {
    match text.split_once('=') {
        Some((agency, count)) => Ok((Some(agency.to_owned()), count.parse()?)),
        None => Ok((None, text.parse()?)),
    }
}

fn save(folder: &Path, name: &str, json: &str) -> Result<()> {
    let path = folder.join(format!("{name}.json"));
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, json));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// It draws only if standard error is a terminal.
fn progress_bar(cases: usize) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} cases, {eta} left")?;
    Ok(ProgressBar::new(cases as u64).with_style(style))
}
