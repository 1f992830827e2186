//! Finds the records that are sound and still answer none of a pack's questions of some kind,
//! such as those for a tax year that the pack does not ask about.

use std::collections::{BTreeMap, BTreeSet};

use attest::{
    calendar::Day,
    question::Question,
    request::Terms,
    schema::{Predicate, RecordCheck, Schema},
    text::counted_as,
};
use screening::pack::{Pack, PackError};

use crate::extract::{Extract, Row};

/// A question's arguments depend on what a household declares. This many values are tried.
const TERMS_TRIED: u32 = 12;

/// Records that fail a predicate's `only_if` for every question that a pack asks with it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Uncovered {
    /// The predicate's name.
    pub predicate: String,
    /// The cells that the condition reads, such as `tax_year 2026`. Empty where rows are gathered.
    pub cells: String,
    /// The condition's `otherwise`.
    pub reason: String,
    /// How many records.
    pub records: usize,
    /// The first of their rows, as a spreadsheet numbers it.
    pub first_row: u32,
}

impl std::fmt::Display for Uncovered {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { predicate, cells, reason, records, first_row } = self;
        let with = if cells.is_empty() { String::new() } else { format!(" with {cells}") };
        write!(
            f,
            "{}{with} (first in row {first_row}) can answer none of the pack's {predicate} \
             questions. {reason}",
            counted_as(*records, "record", "records"),
        )
    }
}

/// What `extract` cannot answer for anyone who is screened under `pack` on `screening_date`.
pub fn uncovered(
    extract: &Extract,
    schema: &Schema,
    pack: &Pack,
    screening_date: Day,
) -> Result<Vec<Uncovered>, PackError> {
    let asked = asked(pack, &schema.agency, screening_date)?;
    let mut found = Vec::new();
    for predicate in &schema.predicates {
        let questions: Vec<_> = asked.iter().filter(|it| it.predicate == predicate.name).collect();
        if let Some(condition) = predicate.only_if.as_ref().filter(|_| !questions.is_empty()) {
            let fails_all = |row: Row| {
                let record = row.record();
                let fails =
                    |it: &&Question| schema.unmet_condition(it, &record, screening_date).is_some();
                questions.iter().all(fails)
            };
            found.extend(tally(extract, schema, (predicate, condition), fails_all));
        }
    }
    Ok(found)
}

/// Counts the records that `fail`, by the cells that the condition reads.
fn tally(
    extract: &Extract,
    schema: &Schema,
    (predicate, condition): (&Predicate, &RecordCheck),
    fails: impl Fn(Row) -> bool,
) -> Vec<Uncovered> {
    let (names, gathers) = (condition.holds.names(), schema.records().is_some());
    let columns: Vec<_> = names.into_iter().filter(|name| schema.column(name).is_some()).collect();
    let mut groups: BTreeMap<String, Uncovered> = BTreeMap::new();
    for row in extract.records().filter(|row| fails(*row)) {
        let cells = columns.iter().filter(|_| !gathers).map(|it| format!("{it} {}", row.text(it)));
        let cells = cells.collect::<Vec<_>>().join(" and ");
        let group = groups.entry(cells).or_insert_with_key(|cells| Uncovered {
            predicate: predicate.name.clone(),
            cells: cells.clone(),
            reason: condition.otherwise.clone(),
            records: 0,
            first_row: row.number(),
        });
        group.records += 1;
    }
    groups.into_values().collect()
}

/// The questions that `pack` puts to `agency`, for the smallest values of its terms and the largest.
fn asked(pack: &Pack, agency: &str, screening_date: Day) -> Result<BTreeSet<Question>, PackError> {
    let mut asked = BTreeSet::new();
    for step in (0..TERMS_TRIED).chain([u32::MAX]) {
        let declared = pack
            .terms
            .iter()
            .map(|term| (term.name.clone(), term.least.saturating_add(step).min(term.most)));
        let posed = pack.pose(&Terms { screening_date, declared: declared.collect() })?;
        let theirs = pack.questions.iter().zip(posed).filter(|(it, _)| it.agency == agency);
        asked.extend(theirs.map(|(_, question)| question));
    }
    Ok(asked)
}
