//! A folder of households: `cases.csv`, and an extract for each agency.

pub(crate) mod columns;
mod records;
mod tables;

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use attest::{
    calendar::{Day, Timestamp},
    record::{Record, Value},
    release::Decision,
    request::{CaseId, DEFAULT_DAYS, Request, Terms},
    schema::{Records, Schema},
};
use issuer::{
    answers,
    extract::{Choices, Extract, Row},
    register::Subject,
};
use screening::{
    case::{Case, Consent},
    pack::Pack,
    rules::Rulebook,
    site::Sample,
};
use site::Rules;

pub use self::tables::{Folder, Table, notices};
use self::{
    columns::{CASE_ID, CASES, SCREENING_DATE, cases_schema, declared_column, record_column},
    records::Listed,
    tables::{MISTAKES_SHOWN, warn_about},
};
use crate::now;

/// What options call `cases.csv`, beside the agencies' names.
pub const CASES_TABLE: &str = "cases";

/// Every case of a folder, and the extracts of the agencies that take part.
pub struct Households {
    pack: Pack,
    cases: Extract,
    extracts: BTreeMap<String, AgencyExtract>,
}

struct AgencyExtract {
    extract: Extract,
    /// Its schema's `[records]` table.
    records: Option<Records>,
}

/// One row of `cases.csv`.
pub struct Household<'a> {
    pub id: CaseId,
    pub terms: Terms,
    row: Row<'a>,
    extracts: &'a BTreeMap<String, AgencyExtract>,
}

impl Households {
    /// `table` gives an agency's extract, or nothing to leave the agency out. What is wrong with
    /// an extract's rows is only a warning, as at a desk. Anything wrong with a case is an error.
    pub fn read(
        folder: &Folder,
        rules: &Rules,
        table: impl Fn(&str) -> Result<Option<Table>>,
    ) -> Result<Self> {
        Self::read_with(folder, rules, table, |_| Choices::default())
    }

    /// Like [`Self::read`]. `choices` gives what the user has said about an agency's file, or
    /// about [`CASES_TABLE`].
    pub fn read_with(
        folder: &Folder,
        rules: &Rules,
        table: impl Fn(&str) -> Result<Option<Table>>,
        choices: impl Fn(&str) -> Choices,
    ) -> Result<Self> {
        let (name, cases) = {
            let table = folder.table(CASES)?;
            let cases =
                table.parse_with(&cases_schema(rules), now().day(), &choices(CASES_TABLE))?;
            (table.name, cases)
        };
        let mut households = Self { pack: rules.pack().clone(), cases, extracts: BTreeMap::new() };
        // Cases may be screened as of a day to come, by when more children are born.
        let today = households.check_cases(&name)?.max(now().day());
        for schema in rules.schemas() {
            let Some(table) = table(&schema.agency)? else { continue };
            let extract = table.parse_with(schema, today, &choices(&schema.agency))?;
            warn_about(&table.name, &extract);
            households.extracts.insert(
                schema.agency.clone(),
                AgencyExtract { extract, records: schema.records() },
            );
        }
        Ok(households)
    }

    pub fn count(&self) -> usize {
        self.cases.len()
    }

    /// The case at `index` in the order of the file.
    pub fn get(&self, index: usize) -> Option<Household<'_>> {
        self.household(self.cases.get(index)?).ok()
    }

    pub fn find(&self, id: &str) -> Option<Household<'_>> {
        self.household(self.cases.only(id).ok()?).ok()
    }

    /// Refuses cases that have a mistake, and gives the latest screening date.
    fn check_cases(&self, file: &str) -> Result<Day> {
        for notice in notices(&self.cases) {
            eprintln!("warning: {file}: {notice}");
        }
        let mut latest = self.pack.valid_from;
        // The reader's advice on a cell is to leave it empty if in doubt, which a case may not be.
        let of_rows = self.cases.problems().filter(|problem| problem.column.is_none());
        let of_cells = self.cases.rows().filter_map(|row| match self.household(row) {
            Ok(household) => {
                latest = latest.max(household.terms.screening_date);
                None
            }
            Err(mistake) => Some(format!("row {}, {mistake:#}", row.number())),
        });
        let mistakes = of_rows.map(|problem| problem.to_string()).chain(of_cells);
        let lines: Vec<_> =
            mistakes.take(MISTAKES_SHOWN).map(|it| format!("{file}, {it}")).collect();
        ensure!(lines.is_empty(), lines.join("\n"));
        Ok(latest)
    }

    fn household<'a>(&'a self, row: Row<'a>) -> Result<Household<'a>> {
        let record = row.record();
        let unusable = |column: &str, wanted: &str| {
            anyhow!("{column}: {:?} cannot be used. Type {wanted}.", row.text(column))
        };
        let Some(&Value::Day(screening_date)) = record.get(SCREENING_DATE) else {
            return Err(unusable(SCREENING_DATE, "a date such as 2026-12-25"));
        };
        let mut terms = Terms { screening_date, declared: BTreeMap::new().into() };
        for term in &self.pack.terms {
            let column = declared_column(&term.name);
            let value = match record.get(&column) {
                Some(Value::Number(number)) => number.whole().and_then(|it| it.try_into().ok()),
                _ => None,
            };
            let value = value.filter(|value| (term.least..=term.most).contains(value));
            let value = value.ok_or_else(|| {
                unusable(&column, &format!("a whole number from {} to {}", term.least, term.most))
            })?;
            terms.declared.insert(term.name.clone(), value);
        }
        self.pack.check_terms(&terms).context(SCREENING_DATE)?;
        let id = row.id().parse().map_err(|why| anyhow!("{CASE_ID}: {why}. Rename the case."))?;
        Ok(Household { id, terms, row, extracts: &self.extracts })
    }
}

impl<'a> Household<'a> {
    /// The household's row at `agency`, or why there is none to answer from. An agency that was
    /// left out gives nothing, and so does one at which having no record is itself an answer.
    /// Where the case lists a record for each adult, it is the first row of the first.
    pub fn record(&self, agency: &str) -> Option<Result<Row<'a>>> {
        self.listed(agency)?.map(|listed| listed.rows.first().copied()).transpose()
    }

    /// Whose records `agency` answers from.
    pub fn subjects(&self, agency: &str) -> Vec<Subject> {
        let rows = self.listed(agency).and_then(Result::ok).map(|listed| listed.rows);
        rows.into_iter().flatten().map(Subject::from).collect()
    }

    /// The record that `agency` answers from, with every row of every adult.
    pub(crate) fn answered_from(&self, agency: &str) -> Option<Record> {
        Some(self.listed(agency)?.ok()?.record())
    }

    fn listed(&self, agency: &str) -> Option<Result<Listed<'a>>> {
        let AgencyExtract { extract, records } = self.extracts.get(agency)?;
        let cell = self.row.text(&record_column(agency));
        Some(Listed::read(cell, agency, extract, records.as_ref(), &self.terms))
    }

    /// The name and birth date on the first of the agencies' records that has them.
    pub fn applicant(&self, schemas: &[Schema]) -> (String, Day) {
        let mut records = schemas.iter().filter_map(|schema| self.record(&schema.agency)?.ok());
        let named = records.find_map(|row| Some((row.name(), row.birth_date()?)));
        named.unwrap_or_else(|| (self.id.to_string(), self.terms.screening_date))
    }

    /// A new case for every program, with a request to each agency that takes part.
    pub fn requested(&self, book: &Rulebook, now: Timestamp) -> Result<Sample> {
        let (name, birth_date) = self.applicant(&book.schemas);
        let mut case = Case::new(self.id.clone(), book, self.terms.clone())?;
        let consent = Consent { name: &name, birth_date, now, days: DEFAULT_DAYS };
        for agency in case.agencies(book) {
            if self.extracts.contains_key(agency) {
                case.request(book, agency, consent, &mut rand::rng())?;
            }
        }
        Ok(Sample { case, name, birth_date })
    }

    /// What staff decide who grant all that they can.
    pub fn decision(&self, request: &Request, rules: &Rules, data_as_of: Day) -> Result<Decision> {
        let Some(Ok(listed)) = self.listed(&request.agency) else { return Ok(Decision::NoRecord) };
        let (questions, schema) =
            (rules.pack().requested(request)?, rules.schema(&request.agency)?);
        let answers =
            answers::answer(&questions, schema, &listed.record(), self.terms.screening_date);
        Ok(Decision::Granted(answers::grant(&answers, data_as_of)))
    }
}
