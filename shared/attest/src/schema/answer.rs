//! Answers one question from one record.

use super::{Predicate, RecordCheck, Schema};
use crate::{
    calendar::Day,
    expression::{Fault, Scope},
    question::{Argument, Question},
    record::{Record, Value},
};

/// Why a record gives neither yes nor no. The reason stays at the desk.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unanswerable {
    #[error("This agency does not answer that question.")]
    UnknownQuestion,
    #[error("The cell {0} is empty or unreadable.")]
    MissingCell(String),
    #[error("{0}")]
    Unfit(String),
    #[error("The record's cells leave the answer open.")]
    Open,
    #[error("The schema has a mistake: {0}.")]
    Fault(#[from] Fault),
}

impl Schema {
    /// Ages are reckoned on `screening_date`.
    pub fn answer(
        &self,
        question: &Question,
        record: &Record,
        screening_date: Day,
    ) -> Result<bool, Unanswerable> {
        let (predicate, expression) = self.rule(question).ok_or(Unanswerable::UnknownQuestion)?;
        let fields = self.fields(question);
        if let Some(column) = fields.iter().find(|column| !record.contains_key(&column.name)) {
            return Err(Unanswerable::MissingCell(column.name.clone()));
        }
        let touches =
            |check: &&RecordCheck| fields.iter().any(|column| check.distrusts(&column.name));
        if let Some(check) = self.failed_checks(record, screening_date).find(touches) {
            return Err(Unanswerable::Unfit(check.otherwise.clone()));
        }
        let scope = Row { record, screening_date, asked: Some((predicate, &question.arguments)) };
        if let Some(check) = &predicate.only_if
            && check.holds.holds(&scope)? != Some(true)
        {
            return Err(Unanswerable::Unfit(check.otherwise.clone()));
        }
        expression.holds(&scope)?.ok_or(Unanswerable::Open)
    }

    /// The checks that `record` contradicts. A check that reads a missing cell is passed over.
    pub fn failed_checks<'a>(
        &'a self,
        record: &'a Record,
        screening_date: Day,
    ) -> impl Iterator<Item = &'a RecordCheck> {
        let scope = Row { record, screening_date, asked: None };
        self.checks.iter().filter(move |check| check.holds.holds(&scope) == Ok(Some(false)))
    }
}

impl RecordCheck {
    fn distrusts(&self, column: &str) -> bool {
        self.holds.names().contains(column)
    }
}

/// The scope of a schema's expressions: a record's cells, `$parameters` and `age(date)`.
pub(super) struct Row<'a> {
    pub record: &'a Record,
    pub screening_date: Day,
    pub asked: Option<(&'a Predicate, &'a [Argument])>,
}

impl Scope for Row<'_> {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        let value = match (name.strip_prefix('$'), self.asked) {
            (Some(name), Some((predicate, arguments))) => {
                let mut given = predicate.parameters.iter().zip(arguments);
                given
                    .find(|(parameter, _)| parameter.name == name)
                    .map(|(_, argument)| argument.into())
            }
            _ => self.record.get(name).cloned(),
        };
        value.ok_or_else(|| Fault::UnknownName(name.to_owned()))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        match (name, arguments) {
            ("age", [Value::Day(born)]) => {
                Ok(Value::Number(i64::from(born.age_on(self.screening_date)).into()))
            }
            ("age", [Value::Blank]) => Ok(Value::Blank),
            _ => Err(Fault::UnknownCall(name.to_owned())),
        }
    }
}
