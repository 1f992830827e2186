//! Finds the records of the people on a signed form. Anything short of one exact match is left to
//! a clerk.

use std::collections::BTreeMap;

use attest::{
    calendar::Day,
    record::Record,
    schema::{ADULTS_TERM, Schema},
    submission::Submission,
    text::counted,
};

use super::triage::{Exception, Reason};
use crate::{
    extract::{Adult, Candidate, Extract, Likeness, Row},
    register::Subject,
};

/// How many rows or problems an exception names.
const MOST_NAMED: usize = 3;

/// The name and birth date of the applicant, and then of any other adult who signed.
pub fn people(submission: &Submission) -> Vec<(&str, Day)> {
    let identity = &submission.identity;
    let other = identity.other_adult.iter().map(|adult| (adult.name.as_str(), adult.birth_date));
    [(identity.name.as_str(), identity.birth_date)].into_iter().chain(other).collect()
}

/// The rows of one extract that may be each person's, kept so that nobody is looked for twice.
#[derive(Debug, Default)]
pub struct Matches(BTreeMap<(String, Day), Vec<Candidate>>);

impl Matches {
    /// Looks for those of `people` who are new, all in one pass. Always give the same extract.
    pub fn look_for(&mut self, extract: &Extract, mut people: Vec<(&str, Day)>) {
        people.retain(|&(name, born)| !self.0.contains_key(&(name.to_owned(), born)));
        if !people.is_empty() {
            let keys = people.iter().map(|&(name, born)| (name.to_owned(), born));
            self.0.extend(keys.zip(extract.candidates(&people)));
        }
    }

    /// The rows that [`Self::look_for`] found for a person, the closest first.
    pub fn of(&self, (name, born): (&str, Day)) -> &[Candidate] {
        self.0.get(&(name.to_owned(), born)).map_or(&[], Vec::as_slice)
    }
}

/// What a request would be answered from.
pub(super) struct Found {
    pub record: Record,
    pub subjects: Vec<Subject>,
}

pub(super) struct Matcher<'a> {
    pub schema: &'a Schema,
    pub extract: &'a Extract,
    pub matches: &'a Matches,
}

impl<'a> Matcher<'a> {
    pub(super) fn find(&self, submission: &Submission) -> Result<Found, Exception> {
        if self.schema.records().is_some_and(|records| records.one_record_per_adult) {
            self.record_of_each_adult(submission)
        } else {
            self.record_of_household(&people(submission))
        }
    }

    /// The record may be in either adult's name, but there must be only one between them.
    fn record_of_household(&self, people: &[(&str, Day)]) -> Result<Found, Exception> {
        let row = self.only_record(people)?;
        let mut subjects = vec![Subject::from(row)];
        let (name, born) = people[0];
        let applicants = self.matches.of(people[0]);
        if !applicants.iter().any(|it| it.likeness == Likeness::Exact && it.row == row.index()) {
            if let Some(near) = applicants.first().and_then(|it| self.extract.get(it.row)) {
                return Err(near_match(near));
            }
            // The release must be found under the applicant too, when they phone to withdraw.
            let record_id = String::new();
            subjects.push(Subject { record_id, name: name.to_owned(), birth_date: Some(born) });
        }
        Ok(Found { record: row.record(), subjects })
    }

    fn record_of_each_adult(&self, submission: &Submission) -> Result<Found, Exception> {
        let people = people(submission);
        let declared = submission.request.terms.declared.get(ADULTS_TERM);
        let declared = declared.ok_or_else(|| {
            Reason::Adults.because("The request does not say how many adults the household has.")
        })?;
        let adults = (*declared as usize).max(1);
        if adults != people.len() {
            let (adults, signed) = (counted(adults, "adult"), people.len());
            return Err(
                Reason::Adults.because(format!("The household has {adults}, and {signed} signed."))
            );
        }
        let rows = people.chunks(1).map(|person| self.only_record(person));
        let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
        let accounted: Vec<_> = rows.iter().copied().map(Adult::Recorded).collect();
        let record = self.extract.joint_record(&accounted, adults);
        Ok(Found {
            record: record.map_err(|error| Reason::Adults.because(error.to_string()))?,
            subjects: rows.into_iter().map(Subject::from).collect(),
        })
    }

    /// The row that matches exactly, if its record is sound and no other may be one of `people`'s.
    fn only_record(&self, people: &[(&str, Day)]) -> Result<Row<'a>, Exception> {
        let candidates = people.iter().flat_map(|person| self.matches.of(*person));
        let mut candidates: Vec<_> =
            candidates.filter_map(|it| Some((it.likeness, self.extract.get(it.row)?))).collect();
        candidates.sort_by_key(|(likeness, _)| *likeness);
        let Some(&(likeness, best)) = candidates.first() else {
            let names: Vec<_> = people.iter().map(|(name, _)| *name).collect();
            let detail = format!("The extract has nobody like {}.", names.join(" or "));
            return Err(Reason::NoMatch.because(detail));
        };
        if likeness != Likeness::Exact {
            return Err(near_match(best));
        }
        let gathers_rows = self.schema.records().is_some();
        let is_rival = |(likeness, row): &&(Likeness, Row)| {
            let is_same_record =
                row.index() == best.index() || (gathers_rows && row.id() == best.id());
            *likeness != Likeness::Faint && !is_same_record
        };
        let rivals = candidates.iter().filter(is_rival).map(|(_, row)| *row);
        let rows: Vec<_> =
            [best].into_iter().chain(rivals).take(MOST_NAMED).map(describe).collect();
        if rows.len() > 1 {
            return Err(Reason::SeveralMatches.because(rows.join(" ")));
        }
        let problems = best.record_problems();
        let problems: Vec<_> = problems.iter().take(MOST_NAMED).map(ToString::to_string).collect();
        if problems.is_empty() {
            Ok(best)
        } else {
            Err(Reason::BadCell.because(format!("In {}", problems.join(" In "))))
        }
    }
}

fn near_match(row: Row) -> Exception {
    Reason::NearMatch.because(describe(row))
}

fn describe(row: Row) -> String {
    let born = row.birth_date();
    let born =
        born.map_or_else(|| "with no readable birth date".into(), |day| format!("born {day}"));
    format!("Row {} is {}, {born}.", row.number(), row.name())
}
