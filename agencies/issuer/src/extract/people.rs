//! Looks for many people at once, in one pass over the rows.

use std::collections::BTreeMap;

use attest::{
    calendar::Day,
    identity::{Name, name_words},
};

use super::{Extract, Row};

/// How closely a row's name and birth date agree with a person's. The closest sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Likeness {
    /// The same birth date, and the same words in the name apart from case, accents and order.
    Exact,
    /// The same birth date and a name that [resembles](Name::resembles) the person's, or the same
    /// name and no readable birth date. It may well be the same person.
    Close,
    /// The same birth date and one word of the name, or the same name and a birth date that one
    /// slip would explain. In a large extract, strangers are this alike.
    Faint,
}

/// A row that may be a person's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Candidate {
    /// How closely it agrees.
    pub likeness: Likeness,
    /// Its place for [`Extract::get`].
    pub row: usize,
}

struct Sought {
    name: Name,
    words: Vec<String>,
    born: Day,
}

impl Sought {
    fn compare(&self, name: &str, born: Option<Day>) -> Option<Likeness> {
        let words = name_words(name);
        let is_namesake = words == self.words && !words.is_empty();
        match born {
            None => is_namesake.then_some(Likeness::Close),
            Some(born) if born != self.born => {
                (is_namesake && is_one_slip(born, self.born)).then_some(Likeness::Faint)
            }
            Some(_) if is_namesake => Some(Likeness::Exact),
            Some(_) if self.name.resembles(&Name::new(name)) => Some(Likeness::Close),
            Some(_) => {
                let is_shared = |word: &String| word.len() > 1 && self.words.contains(word);
                words.iter().any(is_shared).then_some(Likeness::Faint)
            }
        }
    }
}

impl Extract {
    /// For each name and birth date, the rows that may be that person's, the closest first.
    pub fn candidates(&self, people: &[(&str, Day)]) -> Vec<Vec<Candidate>> {
        let mut sought = Vec::new();
        let mut by_birth: BTreeMap<Day, Vec<usize>> = BTreeMap::new();
        let mut by_letters: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (position, &(name, born)) in people.iter().enumerate() {
            sought.push(Sought { name: Name::new(name), words: name_words(name), born });
            by_birth.entry(born).or_default().push(position);
            by_letters.entry(letter_counts(name)).or_default().push(position);
        }
        let name_columns = self.name_columns();
        let mut found = vec![Vec::new(); people.len()];
        for (row, &born) in self.birth_dates.iter().enumerate() {
            let cells = name_columns.iter().filter_map(|&at| self.table.cells(row).nth(at));
            let letters = cells.map(letter_counts).fold(0, u64::wrapping_add);
            let same_day = born.and_then(|born| by_birth.get(&born)).into_iter().flatten();
            let may_be_a_slip = |position: &&usize| {
                born.is_none_or(|born| is_one_slip(born, sought[**position].born))
            };
            let namesakes = by_letters.get(&letters).into_iter().flatten().filter(may_be_a_slip);
            for &position in same_day.chain(namesakes) {
                let likeness = sought[position].compare(&Row::new(self, row).name(), born);
                found[position].extend(likeness.map(|likeness| Candidate { likeness, row }));
            }
        }
        for candidates in &mut found {
            candidates.sort_unstable();
        }
        found
    }

    fn name_columns(&self) -> Vec<usize> {
        let position = |name: &String| self.schema.columns.iter().position(|it| it.name == *name);
        self.schema.identity.name.iter().filter_map(position).collect()
    }
}

/// How often each letter occurs, in two bits a letter. Names with the same [`name_words`] have the
/// same counts, and counting is quick enough to do for every row.
fn letter_counts(name: &str) -> u64 {
    let count = |text: &str| {
        let letters = text.bytes().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        letters.map(|letter| 1_u64 << (2 * (letter % 32))).fold(0, u64::wrapping_add)
    };
    if name.is_ascii() { count(name) } else { count(&name_words(name).concat()) }
}

/// Whether two dates differ in just one of year, month and day, or by a swap of month and day.
fn is_one_slip(one: Day, other: Day) -> bool {
    let (year, month, day) = one.parts();
    let (other_year, other_month, other_day) = other.parts();
    match (year == other_year, month == other_month, day == other_day) {
        (false, true, true) | (true, false, true) | (true, true, false) => true,
        (true, false, false) => (month, day) == (other_day, other_month),
        _ => false,
    }
}
