//! Gathers the rows that share an ID into one record, wherever they stand in the file.
//!
//! A row that is lost would lower a sum, and one that is repeated would raise it. A record in which
//! either may have happened answers nothing.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use attest::{
    calendar::Day,
    identity::name_words,
    record::Value,
    schema::{ColumnType, Gathered, Records, Schema},
    text::counted_as,
};
use hashbrown::HashTable;

use super::{Extract, Problem, Row, cell};

/// A record with more rows answers nothing: its ID is more likely a placeholder than one person's.
pub const MOST_ROWS_IN_A_RECORD: usize = 1000;

/// A row's index, at half the size of a native `usize`.
type Link = u32;

pub(super) struct Gathering {
    pub records: Records,
    /// The positions of the columns that tell a record's rows apart.
    key_columns: Vec<usize>,
    /// For each date column, its position and its first and last date.
    spans: Vec<(usize, Option<(Day, Day)>)>,
    /// For each row, another row of its record. Following these leads round the whole record.
    next: Vec<Link>,
    /// While the file is checked, one row for each ID and key.
    keys: HashTable<Link>,
    conflicts: BTreeMap<usize, Conflict>,
    /// The rows that hold data and have no ID to trust, in the order of the file.
    unplaced: Vec<usize>,
    /// The first of them for each birth date and name, either of which may be missing.
    unplaced_people: BTreeMap<(Option<Day>, String), usize>,
}

/// How a row contradicts an earlier one of its record.
#[derive(Clone, Copy)]
enum Conflict {
    Repeats(usize),
    OtherPerson(usize),
}

impl Gathering {
    pub(super) fn of(schema: &Schema) -> Option<Self> {
        let records = schema.records()?;
        let columns = || schema.columns.iter().enumerate();
        let keys = columns().filter(|(_, column)| records.one_row_per.contains(&column.name));
        let dated = columns().filter(|(_, column)| column.kind == ColumnType::Date);
        Some(Self {
            key_columns: keys.map(|(position, _)| position).collect(),
            spans: dated.map(|(position, _)| (position, None)).collect(),
            records,
            next: Vec::new(),
            keys: HashTable::new(),
            conflicts: BTreeMap::new(),
            unplaced: Vec::new(),
            unplaced_people: BTreeMap::new(),
        })
    }

    pub(super) fn begin(&mut self, rows: usize) {
        self.next = (0..rows).map(link).collect();
        self.keys = HashTable::with_capacity(rows);
    }

    pub(super) fn end(&mut self) {
        self.keys = HashTable::new();
    }

    fn widen_spans(&mut self, row: Row) {
        for (position, span) in &mut self.spans {
            if let Some(Value::Day(day)) = row.value(*position) {
                let (earliest, latest) = span.unwrap_or((day, day));
                *span = Some((earliest.min(day), latest.max(day)));
            }
        }
    }

    /// What tells a row from the others of its record, if those cells can be read. Case and
    /// punctuation are ignored: "Ace Temp, Inc." repeats "ACE TEMP INC".
    fn key(&self, row: Row) -> Option<Vec<Value>> {
        let part = |position: &usize| match row.value(*position)? {
            Value::Word(word) => Some(Value::Word(cell::key(&word))),
            other => Some(other),
        };
        self.key_columns.iter().map(part).collect()
    }

    /// An earlier row that this one repeats. If there is none, the row is noted for later ones.
    fn repeated(&mut self, row: Row, first: usize) -> Option<usize> {
        let key = self.key(row)?;
        let mut hasher = DefaultHasher::new();
        (first, &key).hash(&mut hasher);
        let hash = hasher.finish();
        let is_same = |&other: &Link| {
            let other = Row::new(row.extract, other as usize);
            other.id() == row.id() && self.key(other).as_ref() == Some(&key)
        };
        let earlier = self.keys.find(hash, is_same).map(|&earlier| earlier as usize);
        if earlier.is_none() {
            let no_growth = |_: &Link| unreachable!("there is room for every row");
            self.keys.insert_unique(hash, link(row.index()), no_growth);
        }
        earlier
    }

    fn add(&mut self, row: Row, first: usize) {
        let (index, births) = (row.index(), &row.extract.birth_dates);
        self.next.swap(first, index);
        self.widen_spans(row);
        let is_other_person = self.records.one_record_per_adult
            && births[first].zip(births[index]).is_some_and(|(one, other)| one != other);
        let conflict = self.repeated(row, first).map(Conflict::Repeats);
        if let Some(conflict) = conflict.or(is_other_person.then_some(Conflict::OtherPerson(first)))
        {
            self.conflicts.insert(index, conflict);
        }
    }

    /// Whether a row with no ID is part of some record, and not a note or a line of totals.
    fn holds_data(&self, row: Row) -> bool {
        let is_filled = |at: &usize| row.value(*at).is_some_and(|value| value != Value::Blank);
        row.birth_date().is_some()
            || (!self.key_columns.is_empty() && self.key_columns.iter().all(is_filled))
    }

    /// A row with no ID that may be this person's.
    pub(super) fn unplaced_of(&self, name: &str, born: Option<Day>) -> Option<usize> {
        if self.unplaced_people.is_empty() {
            return None;
        }
        let name = name_key(name);
        let people = [(born, name.clone()), (None, name), (born, String::new())];
        people.iter().find_map(|person| self.unplaced_people.get(person)).copied()
    }

    /// A row with no ID that may belong with `row`: it is the same person's, or stands beside it,
    /// as in a report that gives an ID only on a record's first row.
    fn unplaced_with(&self, row: Row) -> Option<usize> {
        let (index, births) = (row.index(), &row.extract.birth_dates);
        let may_belong = |other: &usize| {
            let is_other_person = self.records.one_record_per_adult
                && births[index].zip(births[*other]).is_some_and(|(one, other)| one != other);
            !is_other_person
        };
        let neighbours = [index + 1, index.saturating_sub(1)].into_iter();
        let mut unplaced = neighbours.filter(|other| self.unplaced.binary_search(other).is_ok());
        unplaced.find(may_belong).or_else(|| self.unplaced_of(&row.name(), births[index]))
    }
}

fn link(index: usize) -> Link {
    index.try_into().expect("an extract has far fewer rows")
}

fn name_key(name: &str) -> String {
    name_words(name).join(" ")
}

impl Extract {
    /// Adds a row to the record whose `first` row is given, and says whether it contradicts that
    /// record. A row with no ID has no such record.
    pub(super) fn place(&mut self, index: usize, first: Option<usize>) -> bool {
        let Some(mut gathering) = self.gathering.take() else { return false };
        let row = Row::new(self, index);
        let is_unplaced = first.is_none() && gathering.holds_data(row);
        if let Some(first) = first {
            gathering.add(row, first);
        }
        if is_unplaced {
            gathering.unplaced.push(index);
        }
        // Where cells have slipped, the ID may be another column's cell.
        if is_unplaced || row.misalignment().is_some() {
            let person = (self.birth_dates[index], name_key(&row.name()));
            if person.0.is_some() || !person.1.is_empty() {
                gathering.unplaced_people.entry(person).or_insert(index);
            }
        }
        let clashes = is_unplaced || gathering.conflicts.contains_key(&index);
        self.gathering = Some(gathering);
        clashes
    }

    /// The first row of each record. Where the schema does not gather rows, that is every row.
    pub fn records(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows().filter(|row| {
            self.gathering.is_none() || self.first_with_id(row.id()) == Some(row.index())
        })
    }

    /// One record from `rows`, which are all those of one or more IDs.
    pub(super) fn gather(&self, rows: &[Row]) -> Gathered<'_> {
        let mut gathered = Gathered::new(&self.schema);
        for (position, span) in self.gathering.iter().flat_map(|gathering| &gathering.spans) {
            gathered.set_span(&self.schema.columns[*position].name, *span);
        }
        if rows.len() > MOST_ROWS_IN_A_RECORD {
            let most = counted_as(MOST_ROWS_IN_A_RECORD, "row", "rows");
            gathered.refuse(format!("The record has more than {most}. Check its ID."));
            return gathered;
        }
        for row in rows {
            if let Some(flaw) = row.flaw() {
                gathered.refuse(format!("Row {}: {}", flaw.row, flaw.message));
            }
            gathered.add_row(&row.own_cells(), self.today);
        }
        gathered
    }

    pub(super) fn unplaced_notice(&self) -> Option<String> {
        let unplaced = &self.gathering.as_ref()?.unplaced;
        let first = Row::new(self, *unplaced.first()?).number();
        Some(format!(
            "{} data but no ID, starting at row {first}. A record with the same person or a \
             neighbouring row answers nothing. Any other could still be short of a row.",
            counted_as(unplaced.len(), "row has", "rows have")
        ))
    }
}

impl Row<'_> {
    /// Every row of this row's record, in the order of the file.
    pub fn record_rows(self) -> Vec<Self> {
        let Some(gathering) = &self.extract.gathering else { return vec![self] };
        let start = self.index();
        let onwards =
            |&index: &usize| Some(gathering.next[index] as usize).filter(|it| *it != start);
        let mut indices: Vec<_> = std::iter::successors(Some(start), onwards).collect();
        indices.sort_unstable();
        indices.into_iter().map(|index| Row::new(self.extract, index)).collect()
    }

    /// The problems of every row of this row's record, and any row that it may be short of.
    pub fn record_problems(self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for row in self.record_rows().into_iter().take(MOST_ROWS_IN_A_RECORD) {
            problems.extend(row.problems());
            problems.extend(row.lost_row().filter(|lost| !problems.contains(lost)));
        }
        problems
    }

    /// How this row contradicts an earlier one of its record.
    pub(super) fn conflict(self) -> Option<String> {
        let Extract { gathering, schema, .. } = self.extract;
        let gathering = gathering.as_ref()?;
        let number = |index| Row::new(self.extract, index).number();
        let id = self.id();
        if gathering.unplaced.binary_search(&self.index()).is_ok() {
            return Some("The row has no ID, so it is missing from its record. Fill it in.".into());
        }
        Some(match *gathering.conflicts.get(&self.index())? {
            Conflict::Repeats(earlier) => {
                let labels = gathering.key_columns.iter().map(|at| &*schema.columns[*at].label);
                let same: Vec<_> = ["ID"].into_iter().chain(labels).collect();
                format!(
                    "The row repeats row {} (the same {}), so the record \"{id}\" answers nothing. \
                     Remove one of the two, or make them one row.",
                    number(earlier),
                    same.join(", "),
                )
            }
            Conflict::OtherPerson(first) => format!(
                "The ID \"{id}\" has another birth date in row {}, so its record answers nothing. \
                 Correct the ID or the date.",
                number(first)
            ),
        })
    }

    /// A row without a trustworthy ID that may belong to this row's record.
    fn lost_row(self) -> Option<Problem> {
        let lost = Row::new(self.extract, self.extract.gathering.as_ref()?.unplaced_with(self)?);
        let message = format!(
            "The row has no usable ID and may belong to the record \"{}\", which therefore answers \
             nothing. Correct the row.",
            self.id()
        );
        let is_placed = cell::is_id(lost.id()) && lost.id() == self.id();
        (!is_placed).then(|| Problem { row: lost.number(), column: None, message })
    }

    /// Why this row keeps its whole record from answering.
    fn flaw(self) -> Option<Problem> {
        let gathering = self.extract.gathering.as_ref()?;
        let unreadable_key = || {
            let position = gathering.key_columns.iter().find(|at| self.value(**at).is_none())?;
            let label = &self.extract.schema.columns[*position].label;
            Some(format!("\"{label}\" is empty or unreadable, so the row may repeat another."))
        };
        let own = self.misalignment().map(str::to_owned).or_else(|| self.conflict());
        let own = own.or_else(unreadable_key);
        own.map(|message| Problem { row: self.number(), column: None, message })
            .or_else(|| self.lost_row())
    }
}
