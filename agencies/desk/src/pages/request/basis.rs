//! What a grant would be made from: records of an extract, or an earlier grant in the register.

use std::collections::BTreeSet;

use attest::{
    calendar::Day,
    question::Question,
    release::Grant,
    request::Request,
    schema::{Column, Schema, Unanswerable},
};
use issuer::{
    answers::{Answer, answer, grant},
    extract::Row,
    register::{Release, Subject},
};
use yew::Html;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Basis {
    pub subject: Subject,
    /// The further adults whom the answers cover.
    pub others: Vec<Subject>,
    pub answers: Vec<Answer>,
    pub as_of: Day,
    /// Where the answers come from, in words.
    pub source: String,
    /// The row's labels and cells, for staff to check.
    pub cells: Vec<(String, String)>,
    /// What a record of several rows holds, and what else staff should read about it.
    pub details: Html,
    pub problems: Vec<String>,
}

/// A request's questions, as one agency answers them.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    pub schema: &'a Schema,
    pub request: &'a Request,
    pub questions: &'a [Question],
}

impl Basis {
    pub(super) fn of_row(asked: Asked, row: Row, as_of: Day, source: String) -> Self {
        let Asked { schema, request, questions } = asked;
        let cell = |column: &Column| (column.label.clone(), row.text(&column.name).to_owned());
        Self {
            subject: row.into(),
            others: Vec::new(),
            details: Html::default(),
            answers: answer(questions, schema, &row.record(), request.terms.screening_date),
            as_of,
            source,
            cells: schema.columns.iter().map(cell).collect(),
            problems: row.problems().iter().map(ToString::to_string).collect(),
        }
    }

    pub(super) fn subjects(&self) -> impl Iterator<Item = &Subject> {
        std::iter::once(&self.subject).chain(&self.others)
    }

    pub(super) fn grant(&self, withheld: &BTreeSet<Question>) -> Grant {
        grant(self.answers.iter().filter(|answer| !withheld.contains(&answer.question)), self.as_of)
    }

    /// The answers that were last granted, so that a release can be narrowed or granted again
    /// with no extract loaded.
    pub(super) fn of_release(release: &Release, questions: &[Question]) -> Option<Self> {
        let (entry, grant) = release.last_grant()?;
        let answers =
            questions.iter().filter(|question| grant_covers(release, question)).map(|question| {
                let given = grant.answers.iter().find(|(other, _)| other == question);
                Answer {
                    question: question.clone(),
                    attested: given.map(|(_, yes)| *yes).ok_or(Unanswerable::Open),
                }
            });
        Some(Self {
            subject: entry.subject.clone()?,
            others: entry.subjects().skip(1).cloned().collect(),
            details: Html::default(),
            answers: answers.collect(),
            as_of: grant.data_as_of,
            source: "The answers that were last granted, from the register".into(),
            cells: Vec::new(),
            problems: Vec::new(),
        })
    }
}

/// Whether the last grant, if there was one, released `question`.
pub(super) fn grant_covers(release: &Release, question: &Question) -> bool {
    release.last_grant().is_none_or(|(_, grant)| {
        grant.answers.iter().any(|(other, _)| other == question)
            || grant.not_on_record.contains(question)
    })
}

/// Whether the schema says what having no record means.
pub(super) fn answers_without_a_record(schema: &Schema) -> bool {
    schema.records().is_some_and(|records| records.no_record_means.is_some())
}
