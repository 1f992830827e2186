//! Which programs rest on a figure that is out of date.
#![warn(missing_docs)]

use attest::{calendar::Day, text::Text};

use super::Rulebook;
use crate::{logic::members, pack::figures, sentences};

/// A program is screened with a figure whose time has run out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The program's name.
    pub program: String,
    /// The last day on which all of its figures were known to hold.
    pub through: Day,
}

impl Warning {
    /// The warning, with the program's title.
    pub fn sentence(&self, book: &Rulebook) -> Text {
        let title = book.pack.program(&self.program).map(|program| &program.title);
        let date = self.through.to_string();
        Text::from_fn(|language| {
            let program = title.map_or(self.program.as_str(), |title| title.get(language));
            let values = [("program", program), ("date", &date)];
            sentences::OUT_OF_DATE.fill(book.guidance(), language, &values)
        })
    }
}

impl Rulebook {
    /// The last day on which every figure of `program` holds: the pack's `review_by` at the latest.
    pub fn holds_through(&self, program: &str) -> Option<Day> {
        Some(self.last_days()[self.pack.programs.iter().position(|it| it.name == program)?])
    }

    /// A warning if `program` has a figure that is out of date on `day`.
    pub fn warning(&self, program: &str, day: Day) -> Option<Warning> {
        let through = self.holds_through(program).filter(|through| day > *through)?;
        Some(Warning { program: program.to_owned(), through })
    }

    /// The warnings of `programs` on `day`.
    pub fn warnings(&self, programs: &[String], day: Day) -> Vec<Warning> {
        programs.iter().filter_map(|program| self.warning(program, day)).collect()
    }

    fn last_days(&self) -> &[Day] {
        self.last_days.get_or_init(|| {
            (0..self.pack.programs.len()).map(|program| self.last_day(program)).collect()
        })
    }

    fn last_day(&self, program: usize) -> Day {
        let pack = self.extended();
        let program = &pack.programs[program];
        let questions = pack.program_test(program).map_or(0, |test| test.questions());
        let asks = members(questions).map(|index| &pack.questions[index].ask);
        let values = self.guidance().program(&program.name).into_iter().flat_map(|it| &it.values);
        let used = figures::used_by(pack, asks.chain(values.flat_map(|it| [&it.least, &it.most])));
        let ends = self.guidance().ends.iter();
        ends.filter(|end| end.figures.iter().any(|name| used.contains(&name.as_str())))
            .fold(pack.review_by, |day, end| day.min(end.through))
    }
}
