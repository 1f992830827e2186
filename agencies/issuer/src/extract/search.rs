//! Finds records by ID, or by name and birth date. Several matches are all returned.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hasher},
};

use attest::{calendar::Day, identity::Name, schema::ColumnType};
use hashbrown::HashTable;

use super::{
    Extract, Row,
    cell::{clean, is_id},
};

/// Comparing every name of a larger extract would freeze a page.
const MOST_ROWS_BY_NAME_ALONE: usize = 20_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LookupError {
    #[error("No row has this ID. Capitals and small letters count as different.")]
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
    /// For such a row, the later ones with the same ID. It is empty where rows are gathered.
    repeats: BTreeMap<usize, Vec<usize>>,
    /// The lengths of the shortest and the longest ID of digits alone.
    digits: Option<(usize, usize)>,
    has_leading_zeros: bool,
}

impl IdIndex {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self { first: HashTable::with_capacity(rows), ..Self::default() }
    }

    /// How the file would have an ID of digits if only a spreadsheet's dropping of leading zeros
    /// set the two apart. A file with IDs such as both `0042` and `43` gives zeros a meaning.
    fn with_the_files_zeros(&self, id: &str) -> Option<String> {
        let (shortest, longest) = self.digits.filter(|_| is_digits(id))?;
        if self.has_leading_zeros {
            (shortest == longest && !id.starts_with('0'))
                .then(|| format!("{}{id}", "0".repeat(longest.saturating_sub(id.len()))))
        } else {
            Some(id.trim_start_matches('0').to_owned())
        }
    }
}

fn is_digits(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}

fn hash(id: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(id.as_bytes());
    hasher.finish()
}

impl Extract {
    /// Adds a row to the index, and gives the first row with its ID, if it has an ID.
    pub(super) fn index_id(&mut self, index: usize) -> Option<usize> {
        let id = Row::new(self, index).id();
        if !is_id(id) {
            return None;
        }
        let (hash, first) = (hash(id), self.first_with_id(id));
        if is_digits(id) {
            let (length, is_padded) = (id.len(), id.len() > 1 && id.starts_with('0'));
            let (shortest, longest) = self.ids.digits.unwrap_or((length, length));
            self.ids.digits = Some((shortest.min(length), longest.max(length)));
            self.ids.has_leading_zeros |= is_padded;
        }
        match first {
            Some(first) if self.gathering.is_none() => {
                self.ids.repeats.entry(first).or_default().push(index);
            }
            Some(_) => {}
            None => {
                let no_growth = |_: &usize| unreachable!("there is room for every row");
                self.ids.first.insert_unique(hash, index, no_growth);
            }
        }
        first.or(Some(index))
    }

    pub(super) fn first_with_id(&self, id: &str) -> Option<usize> {
        let same = |&index: &usize| Row::new(self, index).id() == id;
        self.ids.first.find(hash(id), same).copied()
    }

    /// Another row with the same ID as the one at `index`.
    pub(super) fn twin(&self, index: usize) -> Option<Row<'_>> {
        let first = self.first_with_id(Row::new(self, index).id())?;
        let twin = if first == index { self.ids.repeats.get(&first)?[0] } else { first };
        Some(Row::new(self, twin))
    }

    fn with_exact_id(&self, id: &str) -> Vec<Row<'_>> {
        let Some(first) = self.first_with_id(id) else { return Vec::new() };
        if self.gathering.is_some() {
            return Row::new(self, first).record_rows();
        }
        let repeats = self.ids.repeats.get(&first).into_iter().flatten().copied();
        [first].into_iter().chain(repeats).map(|at| Row::new(self, at)).collect()
    }

    /// The rows with this ID, for staff to choose from. Case counts, since some systems give two
    /// people IDs that differ in nothing else. Where there is no such row, an ID of digits alone
    /// also finds those that differ in leading zeros, which spreadsheets drop.
    pub fn with_id(&self, id: &str) -> Vec<Row<'_>> {
        let id = clean(id.into(), ColumnType::Text);
        let exact = self.with_exact_id(&id);
        let digits = id.trim_start_matches('0');
        if !exact.is_empty() || !is_digits(digits) {
            return exact;
        }
        self.rows().filter(|row| row.id().trim_start_matches('0') == digits).collect()
    }

    /// The rows whose ID differs from this one in case alone. They may be other people's.
    pub fn with_id_in_another_case(&self, id: &str) -> Vec<Row<'_>> {
        let id = clean(id.into(), ColumnType::Text);
        let differs_in_case = |other: &str| other.eq_ignore_ascii_case(&id) && other != id;
        self.rows().filter(|row| differs_in_case(row.id())).collect()
    }

    /// The one row with this ID, for use with nobody to check it. Case counts, and so do leading
    /// zeros, unless one side has evidently lost them all. Where the schema gathers rows, it is
    /// the first row of the record.
    pub fn only(&self, id: &str) -> Result<Row<'_>, LookupError> {
        let id = clean(id.into(), ColumnType::Text);
        let mut rows = self.with_exact_id(&id);
        if rows.is_empty()
            && let Some(id) = self.ids.with_the_files_zeros(&id)
        {
            rows = self.with_exact_id(&id);
        }
        match rows[..] {
            [] => Err(LookupError::Missing),
            [row] => Ok(row),
            [first, ..] if self.gathering.is_some() => Ok(first),
            [first, second, ..] => Err(LookupError::Duplicate(first.number(), second.number())),
        }
    }

    /// The rows whose name [resembles](Name::resembles) `name`. With no name, all that were `born`
    /// on that day.
    pub fn with_name(&self, name: &str, born: Option<Day>) -> Result<Vec<Row<'_>>, NeedsBirthDate> {
        if born.is_none() && self.len() > MOST_ROWS_BY_NAME_ALONE {
            return Err(NeedsBirthDate);
        }
        let wanted = Name::new(name);
        let named = |row: &Row| wanted.is_empty() || wanted.resembles(&Name::new(&row.name()));
        let rows = (0..self.len()).filter(|&at| born.is_none() || self.birth_dates[at] == born);
        Ok(rows.map(|at| Row::new(self, at)).filter(named).collect())
    }
}
