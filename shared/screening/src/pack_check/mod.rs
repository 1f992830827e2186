//! Finds the mistakes in a rule pack, checks it against the agencies' schemas, and runs its examples.

mod examples;
mod guidance;
mod names;
mod release_size;

use std::collections::BTreeSet;

use attest::{
    calendar::Day,
    problem::{Place, Problem, Problems},
    request::Terms,
    schema::Schema,
    text::{Text, placeholders},
};

use crate::pack::{
    FORMAT, Figure, Limit, MOST_QUESTIONS, MOST_QUESTIONS_PER_AGENCY, Pack, Program, Requirement,
    Term, figures,
};

/// An assistant is told every outcome in one short reply.
const MOST_PROGRAMS: usize = 16;
/// Of each of terms, sources, figures, limits and examples. Names are looked up one by one.
const MOST_OF_A_KIND: usize = 500;
/// Evaluation is exact, and its cost grows quickly with the number of ways to meet a program.
const MOST_WAYS: usize = 2000;

impl Pack {
    /// Every problem, or none if the pack can be used with `schemas`.
    pub fn check(&self, schemas: &[Schema]) -> Vec<Problem> {
        let mut checker = Checker { pack: self, schemas, problems: Problems::default() };
        checker.run();
        checker.problems.0
    }
}

struct Checker<'a> {
    pack: &'a Pack,
    schemas: &'a [Schema],
    problems: Problems,
}

impl Checker<'_> {
    fn run(&mut self) {
        let pack = self.pack;
        let top = Place::default();
        self.heading(&top);
        if !self.is_within_counts(&top) {
            return;
        }
        self.names(&top);
        top.each("terms", &pack.terms).for_each(|(place, term)| self.term(&place, term));
        top.each("figures", &pack.figures).for_each(|(place, figure)| self.figure(&place, figure));
        self.limits(&top, &pack.limits);
        self.questions(&top);
        top.each("programs", &pack.programs)
            .for_each(|(place, program)| self.program(&place, program));
        if self.problems.0.is_empty() {
            self.release_sizes(&top);
            self.examples(&top);
        }
    }

    fn is_within_counts(&mut self, top: &Place) -> bool {
        let pack = self.pack;
        let counts = [
            ("questions", pack.questions.len(), MOST_QUESTIONS),
            ("terms", pack.terms.len(), MOST_OF_A_KIND),
            ("sources", pack.sources.len(), MOST_OF_A_KIND),
            ("figures", pack.figures.len(), MOST_OF_A_KIND),
            ("limits", pack.limits.len(), MOST_OF_A_KIND),
            ("examples", pack.examples.len(), MOST_OF_A_KIND),
        ];
        let mut is_within = pack.programs.len() <= MOST_PROGRAMS;
        for (key, _, most) in counts.into_iter().filter(|(_, count, most)| count > most) {
            self.problems.add(top.key(key), format!("A pack can have at most {most} {key}."));
            is_within = false;
        }
        is_within
    }

    fn release_sizes(&mut self, top: &Place) {
        let trials = self.trial_terms();
        for Schema { agency, .. } in self.schemas {
            if !release_size::always_fits(self.pack, agency, &trials) {
                self.problems.add(top.key("questions"), format!("The answers of {agency} do not fit in one release file of 8,192 bytes. Ask it fewer questions, or shorten the names of its predicates and their arguments."));
            }
        }
    }

    fn heading(&mut self, top: &Place) {
        let pack = self.pack;
        if pack.format != FORMAT {
            self.problems
                .add(top.key("format"), format!("This version of Attestry reads format {FORMAT}."));
        }
        if pack.review_by < pack.valid_from {
            self.problems.add(top.key("review_by"), "This is before valid_from.");
        }
        if !(1..=MOST_PROGRAMS).contains(&pack.programs.len()) {
            self.problems.add(
                top.key("programs"),
                format!("A pack has from 1 to {MOST_PROGRAMS} programs."),
            );
        }
        self.problems.check_name(top.key("name"), &pack.name, 32);
        self.texts(top, [("title", Some(&pack.title)), ("purpose", Some(&pack.purpose))]);
        for (place, source) in top.each("sources", &pack.sources) {
            // Pages link to it, and any other scheme could run a script there.
            if !source.url.starts_with("https://") {
                self.problems.add(place.key("url"), "A source's address starts with https://.");
            }
        }
    }

    fn term(&mut self, place: &Place, term: &Term) {
        self.texts(place, [("label", Some(&term.label)), ("help", Some(&term.help))]);
        if term.most < term.least {
            self.problems.add(place.key("most"), "This is less than least.");
        }
    }

    fn figure(&mut self, place: &Place, figure: &Figure) {
        let name = &figure.name;
        let gap = |from: Day| {
            format!(
                "There is a gap: \"{name}\" has no value from {from}. Add one, or correct the dates."
            )
        };
        if figure.values.first().is_none_or(|first| first.from > self.pack.valid_from) {
            self.problems.add(place.key("values"), gap(self.pack.valid_from));
        }
        for (index, (place, value)) in place.each("values", &figure.values).enumerate() {
            let next = figure.values.get(index + 1).map(|next| next.from);
            if next.is_some_and(|next| next <= value.until.unwrap_or(value.from)) {
                self.problems.add(
                    place.clone(),
                    format!("The values of \"{name}\" overlap. List them in order of date."),
                );
            } else if let Some(after) = value.until.and_then(|until| until.plus_days(1))
                && next.map_or(after <= self.pack.review_by, |next| after < next)
            {
                self.problems.add(place.key("until"), gap(after));
            }
            match &value.source {
                Some(source) => self.citation(place.key("source"), source),
                None if value.note.is_some() => {}
                None => self.problems.add(place, format!("This value of \"{name}\" has no citation. Name its source, or add a note if it is the pack's own choice.")),
            }
        }
    }

    fn limits(&mut self, top: &Place, limits: &[Limit]) {
        let terms = self.terms_on(self.pack.valid_from, |term| term.least);
        for (place, limit) in top.each("limits", limits) {
            if let Err(fault) = figures::try_out(self.pack, &terms, limit) {
                self.problems
                    .add(place.key("expression"), format!("In \"{}\", {fault}.", limit.expression));
            }
            if let Some(source) = &limit.source {
                self.citation(place.key("source"), source);
            }
        }
    }

    fn questions(&mut self, top: &Place) {
        let pack = self.pack;
        let trials = self.trial_terms();
        for (place, question) in top.each("questions", &pack.questions) {
            if let Some(prior) = &question.prior
                && let Some(fault) =
                    trials.iter().find_map(|terms| figures::percent(pack, terms, prior).err())
            {
                self.problems.add(place.key("prior"), format!("In \"{prior}\", {fault}."));
            }
            if let Some(premise) = &question.relies_on {
                self.question_name(place.key("relies_on"), premise);
            }
            let Some(schema) = self.schemas.iter().find(|schema| schema.agency == question.agency)
            else {
                self.problems.add(
                    place.key("agency"),
                    format!("There is no agency \"{}\".", question.agency),
                );
                continue;
            };
            let mistake =
                trials.iter().find_map(|terms| match figures::pose(pack, terms, &question.ask) {
                    Ok(posed) if schema.predicate(&posed).is_some() => None,
                    Ok(posed) => Some(format!(
                        "Unknown predicate: {} answers no question {posed}.",
                        schema.agency
                    )),
                    Err(fault) => Some(format!("In \"{}\", {fault}.", question.ask)),
                });
            if let Some(mistake) = mistake {
                self.problems.add(place.key("ask"), mistake);
            }
        }
        for schema in self.schemas {
            if pack.questions_of(&schema.agency).0.count_ones() as usize > MOST_QUESTIONS_PER_AGENCY
            {
                self.problems.add(top.key("questions"), format!("One release holds at most {MOST_QUESTIONS_PER_AGENCY} answers, and {} is asked for more.", schema.agency));
            }
        }
    }

    fn program(&mut self, place: &Place, program: &Program) {
        let Program { title, gives, apply, bring, condition, .. } = program;
        self.texts(
            place,
            [
                ("title", Some(title)),
                ("gives", Some(gives)),
                ("apply", Some(apply)),
                ("bring", Some(bring)),
                ("condition", condition.as_ref()),
            ],
        );
        if program.sources.is_empty() {
            self.problems.add(
                place.key("sources"),
                "The program has no citation. Name at least one source.",
            );
        }
        program.sources.iter().for_each(|source| self.citation(place.key("sources"), source));
        if let Some(name) = &program.enrolled {
            self.question_name(place.key("enrolled"), name);
        }
        if program.requirements.is_empty() {
            self.problems
                .add(place.key("requirements"), "A program needs at least one requirement.");
        }
        self.requirement_names(place, program);
        let problems_before = self.problems.0.len();
        for (place, requirement) in place.each("requirements", &program.requirements) {
            self.requirement(&place, requirement);
        }
        match self.pack.program_test(program) {
            Ok(test) if test.ways() > MOST_WAYS => self.problems.add(place.clone(), format!("There are over {MOST_WAYS} ways to meet or fail this program. Simplify its formulas, or split it.")),
            Err(fault) if self.problems.0.len() == problems_before => {
                self.problems.add(place.clone(), format!("In this program's formulas, {fault}."));
            }
            _ => {}
        }
    }

    fn requirement(&mut self, place: &Place, requirement: &Requirement) {
        let named: Vec<_> = placeholders(&requirement.text.en)
            .filter(|name| self.pack.position(name).is_some())
            .collect();
        self.problems.check_text(&place.key("text"), &requirement.text, &named);
        self.texts(place, [("review", requirement.review.as_ref())]);
        if requirement.possible.is_some() != requirement.review.is_some() {
            self.problems
                .add(place.clone(), "A requirement has both possible and review, or neither.");
        }
        let narrow = Requirement { possible: None, ..requirement.clone() };
        let fault = [("met", &narrow), ("possible", requirement)].into_iter().find_map(
            |(key, requirement)| Some((key, self.pack.requirement_test(requirement).err()?)),
        );
        if let Some((key, fault)) = fault {
            self.problems.add(place.key(key), format!("In this formula, {fault}."));
        }
    }

    /// Terms at both ends of their ranges, on every day that a figure changes.
    fn trial_terms(&self) -> Vec<Terms> {
        let first = self.pack.valid_from;
        let switches = self
            .pack
            .figures
            .iter()
            .flat_map(|figure| &figure.values)
            .map(|value| value.from.max(first));
        let days: BTreeSet<_> = switches.chain([first]).collect();
        let picks: [fn(&Term) -> u32; 3] = [
            |term| term.least,
            |term| term.least.saturating_add(1).min(term.most),
            |term| term.most,
        ];
        days.into_iter().flat_map(|day| picks.map(|pick| self.terms_on(day, pick))).collect()
    }

    fn terms_on(&self, screening_date: Day, pick: fn(&Term) -> u32) -> Terms {
        Terms {
            screening_date,
            declared: self.pack.terms.iter().map(|term| (term.name.clone(), pick(term))).collect(),
        }
    }

    fn texts<const N: usize>(&mut self, place: &Place, texts: [(&'static str, Option<&Text>); N]) {
        for (key, text) in texts {
            if let Some(text) = text {
                self.problems.check_text(&place.key(key), text, &[]);
            }
        }
    }

    fn citation(&mut self, place: Place, source: &str) {
        if self.pack.source(source).is_none() {
            self.problems
                .add(place, format!("The citation \"{source}\" is not among the pack's sources."));
        }
    }

    fn question_name(&mut self, place: Place, name: &str) {
        if self.pack.position(name).is_none() {
            self.problems.add(place, format!("There is no question \"{name}\"."));
        }
    }
}
