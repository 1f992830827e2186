//! Checks that names are well formed, and that those which can stand in one expression differ.

use attest::{problem::Place, tool::LONGEST_NAME as LONGEST_TOOL_NAME};

use super::Checker;
use crate::{
    guidance::{Guidance, INCOME_BOUNDS},
    pack::{Pack, Program},
};

const LONGEST_NAME: usize = 40;
/// A program's tool is `check_<name>`. Formulas mix programs with questions, which share the limit.
const LONGEST_PROGRAM_NAME: usize = LONGEST_TOOL_NAME - "check_".len();

impl Checker<'_> {
    pub(super) fn names(&mut self, top: &Place) {
        self.problems.check_names(numbers(top, self.pack), LONGEST_NAME);
        self.problems.check_names(in_formulas(top, self.pack), LONGEST_PROGRAM_NAME);
        self.problems.check_names(sources(top, self.pack), LONGEST_NAME);
    }

    pub(super) fn requirement_names(&mut self, place: &Place, program: &Program) {
        let names = named(place, "requirements", &program.requirements, |it| &it.name);
        self.problems.check_names(names, LONGEST_NAME);
    }

    /// The pack's names are sound and come first, so a clash is reported in the guidance.
    pub(super) fn guidance_names(&mut self, top: &Place, guidance: &Guidance) {
        let has_values = guidance.programs.iter().any(|program| !program.values.is_empty());
        let bounds = INCOME_BOUNDS.into_iter().filter(|_| has_values).map(|it| (top.clone(), it));
        let taken = numbers(top, self.pack).chain(bounds);
        let figures = named(top, "figures", &guidance.figures, |it| &it.name);
        let limits = named(top, "limits", &guidance.limits, |it| &it.name);
        self.problems.check_names(taken.chain(figures).chain(limits), LONGEST_NAME);

        let own = named(top, "questions", &guidance.questions, |it| &it.name);
        self.problems.check_names(in_formulas(top, self.pack).chain(own), LONGEST_PROGRAM_NAME);
        let own = named(top, "sources", &guidance.sources, |it| &it.name);
        self.problems.check_names(sources(top, self.pack).chain(own), LONGEST_NAME);

        let joined = named(top, "joined", &guidance.joined, |it| &it.name);
        self.problems.check_names(joined, LONGEST_NAME);
        let programs = named(top, "programs", &guidance.programs, |it| &it.name);
        self.problems.check_names(programs, LONGEST_NAME);
    }
}

fn numbers<'a>(top: &Place, pack: &'a Pack) -> impl Iterator<Item = (Place, &'a str)> {
    named(top, "terms", &pack.terms, |it| &it.name)
        .chain(named(top, "figures", &pack.figures, |it| &it.name))
        .chain(named(top, "limits", &pack.limits, |it| &it.name))
}

fn in_formulas<'a>(top: &Place, pack: &'a Pack) -> impl Iterator<Item = (Place, &'a str)> {
    let questions = named(top, "questions", &pack.questions, |it| &it.name);
    questions.chain(named(top, "programs", &pack.programs, |it| &it.name))
}

fn sources<'a>(top: &Place, pack: &'a Pack) -> impl Iterator<Item = (Place, &'a str)> {
    named(top, "sources", &pack.sources, |it| &it.name)
}

/// The place and the name of each of the `items` that are listed under `key`.
fn named<'a, T>(
    place: &Place,
    key: &'static str,
    items: &'a [T],
    name: fn(&T) -> &str,
) -> impl Iterator<Item = (Place, &'a str)> {
    place.each(key, items).map(move |(place, item)| (place, name(item)))
}
