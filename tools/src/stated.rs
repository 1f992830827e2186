//! What the households of a `cases.csv` say for themselves: `current_monthly_income` and
//! `stated_<question>`.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, anyhow, bail, ensure};
use attest::{
    record::Value,
    request::CaseId,
    schema::{Column, ColumnType, Schema},
};
use issuer::extract::Row;
use screening::{
    case::{Case, Statement},
    income::{CurrentIncome, Frequency, Pay},
    rules::Rulebook,
};
use site::Rules;

use crate::households::{
    Table,
    columns::{self, CASE_ID, CASES, SCREENING_DATE, optional},
};

const INCOME: &str = "current_monthly_income";
const STATED: &str = "stated_";

/// What each case states, for those that state anything.
#[derive(Default)]
pub(crate) struct Statements(BTreeMap<String, Stated>);

#[derive(Default)]
pub(crate) struct Stated {
    pub income: Option<CurrentIncome>,
    /// By the question's name.
    answers: Vec<(String, bool)>,
}

impl Statements {
    pub(crate) fn read(folder: &Path, rules: &Rules) -> Result<Self> {
        let (table, book) = (Table::read(&folder.join(CASES))?, rules.book(rules.pack()));
        let headings = table.parse(&schema(&book, &[]))?.header().headings.clone();
        let columns = headings.iter().filter_map(|heading| column_for(heading, &book).transpose());
        let columns: Vec<_> =
            columns.collect::<Result<_>>().map_err(|why| anyhow!("{}: {why}", table.name))?;
        if columns.is_empty() {
            return Ok(Self::default());
        }
        let (cases, mut statements) = (table.parse(&schema(&book, &columns))?, BTreeMap::new());
        for row in cases.rows() {
            let stated = Stated::of(row, &columns)
                .map_err(|why| anyhow!("{}, row {}, {why}", table.name, row.number()))?;
            if stated.income.is_some() || !stated.answers.is_empty() {
                statements.insert(row.id().to_owned(), stated);
            }
        }
        Ok(Self(statements))
    }

    pub(crate) fn of(&self, case: &CaseId) -> Option<&Stated> {
        self.0.get(case.as_str())
    }
}

impl Stated {
    fn of(row: Row, columns: &[Column]) -> Result<Self> {
        let (record, mut stated) = (row.record(), Self::default());
        for Column { name, .. } in columns {
            let unusable = |wanted: &str| {
                let text = row.text(name);
                anyhow!("{name}: {text:?} cannot be used. Type {wanted}, or leave the cell empty.")
            };
            let not_an_amount = || unusable("an amount of 0 or more, such as 2500");
            match (record.get(name), name.strip_prefix(STATED)) {
                (Some(Value::Blank), _) => {}
                (Some(&Value::Flag(yes)), Some(question)) => {
                    stated.answers.push((question.to_owned(), yes));
                }
                (_, Some(_)) => return Err(unusable("yes or no")),
                (Some(Value::Number(dollars)), None) => {
                    let cents = dollars.checked_mul(100.into()).and_then(|it| it.ceil()?.whole());
                    let cents =
                        cents.and_then(|it| it.try_into().ok()).ok_or_else(not_an_amount)?;
                    stated.income = CurrentIncome::of([&Pay::new("", cents, Frequency::Monthly)]);
                }
                (_, None) => return Err(not_an_amount()),
            }
        }
        Ok(stated)
    }

    /// Notes the answers in `case`, as an interview would.
    pub(crate) fn note_in(&self, case: &mut Case, book: &Rulebook) -> Result<()> {
        let posed = book.pack.pose(&case.terms)?;
        for (name, yes) in &self.answers {
            if let Some(question) = book.guidance().question(name) {
                case.state(question.statement(Some(*yes)));
            } else if let Some(index) = book.pack.position(name) {
                case.state(Statement {
                    agency: book.pack.questions[index].agency.clone(),
                    question: posed[index].clone(),
                    answer: Some(*yes),
                    disputes: false,
                });
            }
        }
        Ok(())
    }
}

/// The column that `heading` names, if it is one of these. A misspelt question is an error, since
/// passing over it would refuse a household that had said why it qualifies.
fn column_for(heading: &str, book: &Rulebook) -> Result<Option<Column>> {
    let name = heading.trim().to_lowercase().replace([' ', '-'], "_");
    if name == INCOME {
        ensure!(
            book.guidance().income.is_some(),
            "{INCOME} cannot be used, because the pack does not say which of its questions are \
             income limits. List them under [guidance.income]."
        );
        return Ok(Some(optional(&name, ColumnType::Amount)));
    }
    let Some(question) = name.strip_prefix(STATED) else { return Ok(None) };
    let own = book.guidance().questions.iter().map(|it| it.name.as_str());
    let names: Vec<_> = own.chain(book.pack.questions.iter().map(|it| it.name.as_str())).collect();
    if !names.contains(&question) {
        bail!(
            "the column {heading:?} names no question of the pack. After {STATED} put one of: {}.",
            names.join(", ")
        );
    }
    Ok(Some(optional(&name, ColumnType::Flag)))
}

fn schema(book: &Rulebook, stated: &[Column]) -> Schema {
    // It takes two known headings to tell the header from a title above it.
    let always = [CASE_ID, SCREENING_DATE].map(|name| optional(name, ColumnType::Text));
    columns::schema(&book.pack, [&always, stated].concat())
}
