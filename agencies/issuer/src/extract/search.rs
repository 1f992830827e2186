//! Finds records by ID, or by name and birth date. Several matches are all returned.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hasher},
};

use attest::{calendar::Day, identity::name_words, schema::ColumnType};
use hashbrown::HashTable;

use super::{Extract, Row, cell::clean};

/// Comparing every name of a larger extract would freeze a page.
const MOST_ROWS_BY_NAME_ALONE: usize = 20_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("No row has this ID.")]
    Missing,
    #[error("Rows {0} and {1} both have this ID. Remove or correct one of them.")]
    Duplicate(u32, u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("This extract is too large to search by name alone. Give the birth date too.")]
pub struct NeedsBirthDate;

#[derive(Default)]
pub(super) struct IdIndex {
    /// The first row with each ID.
    first: HashTable<usize>,
    /// For such a row, the later ones with the same ID.
    repeats: BTreeMap<usize, Vec<usize>>,
}

impl IdIndex {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self { first: HashTable::with_capacity(rows), repeats: BTreeMap::new() }
    }
}

fn hash(id: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(id.to_ascii_uppercase().as_bytes());
    hasher.finish()
}

impl Extract {
    /// Adds a row to the index, and says whether an earlier row has its ID.
    pub(super) fn index_id(&mut self, index: usize) -> bool {
        let id = Row::new(self, index).id();
        if id.is_empty() {
            return false;
        }
        let (hash, first) = (hash(id), self.first_with_id(id));
        if let Some(first) = first {
            self.ids.repeats.entry(first).or_default().push(index);
        } else {
            self.ids
                .first
                .insert_unique(hash, index, |_| unreachable!("there is room for every row"));
        }
        first.is_some()
    }

    fn first_with_id(&self, id: &str) -> Option<usize> {
        let same = |&index: &usize| Row::new(self, index).id().eq_ignore_ascii_case(id);
        self.ids.first.find(hash(id), same).copied()
    }

    /// Another row with the same ID as the one at `index`.
    pub(super) fn twin(&self, index: usize) -> Option<Row<'_>> {
        let first = self.first_with_id(Row::new(self, index).id())?;
        let twin = if first == index { self.ids.repeats.get(&first)?[0] } else { first };
        Some(Row::new(self, twin))
    }

    /// The rows with this ID, in either case. Where there is none, an ID of digits alone also
    /// finds those that differ in leading zeros, which spreadsheets drop.
    pub fn with_id(&self, id: &str) -> Vec<Row<'_>> {
        let id = clean(id.into(), ColumnType::Text);
        if let Some(first) = self.first_with_id(&id) {
            let repeats = self.ids.repeats.get(&first).into_iter().flatten().copied();
            return [first].into_iter().chain(repeats).map(|at| Row::new(self, at)).collect();
        }
        let digits = id.trim_start_matches('0');
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Vec::new();
        }
        self.rows().filter(|row| row.id().trim_start_matches('0') == digits).collect()
    }

    /// The one row with this ID.
    pub fn only(&self, id: &str) -> Result<Row<'_>, LookupError> {
        match self.with_id(id)[..] {
            [] => Err(LookupError::Missing),
            [row] => Ok(row),
            [first, second, ..] => Err(LookupError::Duplicate(first.number(), second.number())),
        }
    }

    /// The rows whose name has every word of `name`, or the other way round, so that a middle name
    /// on one side does no harm. Accents, case and word order are forgiven.
    pub fn with_name(&self, name: &str, born: Option<Day>) -> Result<Vec<Row<'_>>, NeedsBirthDate> {
        if born.is_none() && self.len() > MOST_ROWS_BY_NAME_ALONE {
            return Err(NeedsBirthDate);
        }
        let wanted = name_words(name);
        let within = |some: &[String], all: &[String]| some.iter().all(|word| all.contains(word));
        let named = |row: &Row| {
            let words = name_words(&row.name());
            within(&wanted, &words) || (!words.is_empty() && within(&words, &wanted))
        };
        let rows = (0..self.len()).filter(|&at| born.is_none() || self.birth_dates[at] == born);
        Ok(rows.map(|at| Row::new(self, at)).filter(named).collect())
    }
}
