//! A schema's `[records]` table: how an export's rows make up a record.
//!
//! [`Schema`] is released and takes no further field, so it keeps the table among its checks, as
//! calls of the functions that are named here.

use serde::Deserialize;

use super::{Column, ColumnType, IdentityColumns, Implication, Predicate, RecordCheck, Schema};
use crate::{
    expression::{Expression, Node},
    text::Text,
};

const ONE_ROW_PER: &str = "one_row_per";
const ONE_RECORD_PER_ADULT: &str = "one_record_per_adult";
const NO_RECORD_MEANS: &str = "no_record_means";

/// The term with which a pack has a household declare how many adults it has.
pub const ADULTS_TERM: &str = "adults";

/// How the rows that share an ID make up one record.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Records {
    /// The columns that tell a record's rows apart. Two rows that agree in them are duplicates.
    pub one_row_per: Vec<String>,
    /// A record is one person's, and a household's answers cover those of all its adults.
    pub one_record_per_adult: bool,
    /// What having no record means, in words for staff. With it, such a person has no rows.
    /// Without it, nothing is known about them.
    pub no_record_means: Option<String>,
}

/// A schema as its author writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Schema", expecting = "a schema")]
pub(super) struct Written {
    format: u32,
    agency: String,
    title: Text,
    identity: IdentityColumns,
    #[serde(default)]
    records: Option<Records>,
    columns: Vec<Column>,
    predicates: Vec<Predicate>,
    #[serde(default)]
    checks: Vec<RecordCheck>,
    #[serde(default)]
    implications: Vec<Implication>,
    #[serde(default)]
    control_tool: Option<String>,
}

impl From<Written> for Schema {
    fn from(written: Written) -> Self {
        let mut checks = written.checks;
        let mut declare = |function, columns: &[String], otherwise| {
            let holds = Expression::call_on_names(function, columns);
            checks.push(RecordCheck { holds, otherwise });
        };
        if let Some(records) = written.records {
            declare(ONE_ROW_PER, &records.one_row_per, String::new());
            if records.one_record_per_adult {
                declare(ONE_RECORD_PER_ADULT, &[], String::new());
            }
            if let Some(meaning) = records.no_record_means {
                declare(NO_RECORD_MEANS, &[], meaning);
            }
        }
        Self {
            format: written.format,
            agency: written.agency,
            title: written.title,
            identity: written.identity,
            columns: written.columns,
            predicates: written.predicates,
            checks,
            implications: written.implications,
            control_tool: written.control_tool,
        }
    }
}

impl Schema {
    /// The schema's `[records]` table. Without one, each row is a record.
    pub fn records(&self) -> Option<Records> {
        let declared = |function| self.checks.iter().find(|check| check.calls(function));
        let columns = declared(ONE_ROW_PER)?.holds.names();
        Some(Records {
            one_row_per: columns.into_iter().map(str::to_owned).collect(),
            one_record_per_adult: declared(ONE_RECORD_PER_ADULT).is_some(),
            no_record_means: declared(NO_RECORD_MEANS).map(|check| check.otherwise.clone()),
        })
    }

    /// Whether a column holds calendar quarters, such as `2026Q3`: a date column of which
    /// questions take `quarters_since`, and nothing that needs the day.
    pub fn holds_quarters(&self, column: &Column) -> bool {
        let is_given_to = |function| self.names_given_to(function).contains(&column.name.as_str());
        column.kind == ColumnType::Date
            && column.name != self.identity.birth_date
            && is_given_to("quarters_since")
            && !is_given_to("days_since")
            && !is_given_to("age")
    }
}

impl RecordCheck {
    /// Whether this is part of the `[records]` table, and not a test of one row.
    pub fn declares_records(&self) -> bool {
        [ONE_ROW_PER, ONE_RECORD_PER_ADULT, NO_RECORD_MEANS].iter().any(|name| self.calls(name))
    }

    fn calls(&self, function: &str) -> bool {
        matches!(self.holds.root(), Node::Call(name, _) if name == function)
    }
}
