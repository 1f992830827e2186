//! One record for a whole household, from that of each adult.

use attest::{calendar::Day, record::Record, text::counted};

use super::{Extract, Row};

/// How staff account for one adult of a household.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Adult<'a> {
    /// The adult signed, and this is a row of their record.
    Recorded(Row<'a>),
    /// The adult signed, and the extract has no record of them.
    Unrecorded,
    /// The adult did not sign, so their record may not be read.
    Unsigned,
}

/// Why some adults' records cannot be answered from together.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// One record, whose ID this is, was given for two adults.
    #[error("The record \"{0}\" is given twice, and would count twice.")]
    Twice(String),
    /// More or fewer adults were accounted for than the household has.
    #[error("The household has {}, and the list accounts for {given}.", counted(*.adults, "adult"))]
    Count {
        /// How many the household has.
        adults: usize,
        /// How many were accounted for.
        given: usize,
    },
    /// The schema does not have `one_record_per_adult`.
    #[error("This agency keeps one record for a household, so its records cannot be joined.")]
    NotPerAdult,
}

impl Extract {
    /// The record that covers a household of `adults` adults, each of whom must be `accounted`
    /// for. It answers nothing if one did not sign, or has no record and the schema does not say
    /// what that means. Where a record is a whole household's, there is one to account for.
    pub fn joint_record(&self, accounted: &[Adult], adults: usize) -> Result<Record, JoinError> {
        let records = self.gathering.as_ref().map(|gathering| &gathering.records);
        let records = records.filter(|it| it.one_record_per_adult || adults == 1);
        let records = records.ok_or(JoinError::NotPerAdult)?;
        if accounted.len() != adults || adults == 0 {
            return Err(JoinError::Count { adults, given: accounted.len() });
        }
        let (mut rows, mut gap): (Vec<Row>, _) = (Vec::new(), None);
        for adult in accounted {
            match adult {
                Adult::Recorded(row) if rows.iter().any(|other| other.id() == row.id()) => {
                    return Err(JoinError::Twice(row.id().to_owned()));
                }
                Adult::Recorded(row) => rows.extend(row.record_rows()),
                Adult::Unrecorded if records.no_record_means.is_some() => {}
                Adult::Unrecorded => gap = Some("An adult has no record here."),
                Adult::Unsigned => gap = Some("An adult did not sign."),
            }
        }
        let mut gathered = self.gather(&rows);
        if let Some(gap) = gap {
            gathered.refuse(format!("{gap} An answer would leave them out."));
        }
        Ok(gathered.finish())
    }

    /// The rows that may be this person's, whatever their ID: those with the birth date and a like
    /// name, and one that has lost its ID. They contradict a claim that the person has no record,
    /// or no other.
    pub fn rows_of_person(&self, name: &str, born: Day) -> Vec<Row<'_>> {
        let mut rows = self.with_name(name, Some(born)).unwrap_or_default();
        let unplaced = self.gathering.as_ref().and_then(|it| it.unplaced_of(name, Some(born)));
        let unlisted = unplaced.filter(|index| rows.iter().all(|row| row.index() != *index));
        rows.extend(unlisted.map(|index| Row::new(self, index)));
        rows
    }
}
