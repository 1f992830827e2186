//! Describes `cases.csv` as an extract, so that the desks' forgiving reader can read it too.

use attest::{
    collections::VecMap,
    schema::{Column, ColumnType, FORMAT, IdentityColumns, Schema},
};
use screening::pack::Pack;
use site::Rules;

pub(crate) const CASES: &str = "cases.csv";
pub(crate) const CASE_ID: &str = "case_id";
pub(crate) const SCREENING_DATE: &str = "screening_date";

pub(super) fn declared_column(term: &str) -> String {
    format!("declared_{term}")
}

pub(super) fn record_column(agency: &str) -> String {
    format!("{agency}_record_id")
}

pub(crate) fn optional(name: &str, kind: ColumnType) -> Column {
    Column {
        name: name.to_owned(),
        label: name.to_owned(),
        kind,
        aliases: Vec::new(),
        optional: true,
        choices: VecMap::new(),
    }
}

fn required(name: &str, kind: ColumnType) -> Column {
    Column { optional: false, ..optional(name, kind) }
}

/// The columns that make a case: its id, its terms and its record at each agency.
pub(super) fn cases_schema(rules: &Rules) -> Schema {
    let mut columns =
        vec![required(CASE_ID, ColumnType::Text), required(SCREENING_DATE, ColumnType::Date)];
    columns.extend(rules.pack().terms.iter().map(|term| {
        let kind = if term.dollars { ColumnType::Amount } else { ColumnType::Whole };
        Column { aliases: vec![term.name.clone()], ..required(&declared_column(&term.name), kind) }
    }));
    let agencies = rules.schemas().iter().map(|schema| record_column(&schema.agency));
    columns.extend(agencies.map(|name| optional(&name, ColumnType::Text)));
    schema(rules.pack(), columns)
}

pub(crate) fn schema(pack: &Pack, columns: Vec<Column>) -> Schema {
    Schema {
        format: FORMAT,
        agency: String::new(),
        title: pack.title.clone(),
        identity: IdentityColumns {
            id: CASE_ID.to_owned(),
            name: Vec::new(),
            birth_date: String::new(),
        },
        columns,
        predicates: Vec::new(),
        checks: Vec::new(),
        implications: Vec::new(),
        control_tool: None,
    }
}
