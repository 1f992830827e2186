//! Finds the mistakes in a pack's guidance.

use attest::{
    expression::Expression,
    problem::{Place, Problem, Problems},
    question::Argument,
    schema::Schema,
    text::placeholders,
};

use super::{Checker, MOST_OF_A_KIND, MOST_WAYS};
use crate::{
    guidance::{
        CURRENT_INCOME, FORMAT, Guidance, HouseholdQuestion, IncomeQuestions, Joined, KEY,
        ProgramGuidance, ValueRule,
    },
    pack::{MOST_QUESTIONS, Pack, figures},
    sentences,
};

/// Each way to settle a joined question is a clause, and every evaluation reads all the clauses.
const MOST_WAYS_TO_JOIN: usize = 64;
/// A link is printed as a QR code, which must stay small enough to scan.
const LONGEST_LINK: usize = 200;

impl Guidance {
    /// Every problem, or none if this can be used with `pack`, which must itself be sound.
    pub fn check(&self, pack: &Pack, schemas: &[Schema]) -> Vec<Problem> {
        let top = Place::default().key(KEY);
        let mut checker = Checker { pack, schemas, problems: Problems::default() };
        checker.guidance_outline(&top, self);
        if !checker.problems.0.is_empty() {
            return checker.problems.0;
        }
        match self.extend(pack) {
            Ok(extended) => {
                let mut checker = Checker { pack: &extended, ..checker };
                checker.guidance_details(&top, self);
                checker.problems.0
            }
            Err(fault) => {
                checker.problems.add(top.key("questions"), format!("In the effects, {fault}."));
                checker.problems.0
            }
        }
    }
}

impl Checker<'_> {
    /// What must be right before the guidance can be written into the pack.
    fn guidance_outline(&mut self, top: &Place, guidance: &Guidance) {
        if guidance.format != FORMAT {
            let message = format!("This version of Attestry reads format {FORMAT} of guidance.");
            self.problems.add(top.key("format"), message);
        }
        if self.pack.questions.len() + guidance.questions.len() > MOST_QUESTIONS {
            self.problems.add(top.key("questions"), format!("A pack can have at most {MOST_QUESTIONS} questions, with those for the household alone."));
        }
        for (key, count) in [("figures", guidance.figures.len()), ("limits", guidance.limits.len())]
        {
            if count > MOST_OF_A_KIND {
                let message = format!("Guidance can have at most {MOST_OF_A_KIND} {key}.");
                self.problems.add(top.key(key), message);
            }
        }
        self.guidance_names(top, guidance);
        self.wording(top, guidance);
        for (place, question) in top.each("questions", &guidance.questions) {
            self.household_question(&place, question);
        }
        for (place, joined) in top.each("joined", &guidance.joined) {
            self.joined(&place, joined, guidance);
        }
        if let Some(income) = &guidance.income {
            self.income(&top.key("income"), income);
        }
        for (place, document) in top.each("documents", &guidance.documents) {
            for name in &document.answers {
                self.question_name(place.key("answers"), name);
            }
            for name in document.reviews.iter().filter(|name| self.pack.program(name).is_none()) {
                self.problems.add(place.key("reviews"), format!("There is no program \"{name}\"."));
            }
        }
    }

    /// What needs the guidance's own figures, sources and questions to be in `self.pack`.
    fn guidance_details(&mut self, top: &Place, guidance: &Guidance) {
        for (place, source) in top.each("sources", &guidance.sources) {
            self.link(place.key("url"), &source.url);
        }
        top.each("figures", &guidance.figures).for_each(|(place, it)| self.figure(&place, it));
        self.limits(top, &guidance.limits);
        for (place, end) in top.each("ends", &guidance.ends) {
            for name in &end.figures {
                match self.pack.figures.iter().find(|figure| figure.name == *name) {
                    None => self
                        .problems
                        .add(place.key("figures"), format!("There is no figure \"{name}\".")),
                    Some(figure) if figure.values.iter().any(|value| value.from > end.through) => {
                        self.problems.add(place.key("through"), format!("\"{name}\" has a value from a later day. Give the day through which its last value holds."));
                    }
                    Some(_) => {}
                }
            }
        }
        for program in &self.pack.programs {
            if !self.pack.program_test(program).is_ok_and(|test| test.ways() <= MOST_WAYS) {
                self.problems.add(top.key("questions"), format!("With these effects, the formulas of {} are circular or too involved. Simplify them.", program.name));
            }
        }
        for (place, program) in top.each("programs", &guidance.programs) {
            self.program_guidance(&place, program);
        }
    }

    fn wording(&mut self, top: &Place, guidance: &Guidance) {
        for (index, tag) in guidance.languages.iter().enumerate() {
            let is_subtag = |part: &str| {
                (2..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric())
            };
            if !tag.split('-').all(is_subtag) || guidance.languages[..index].contains(tag) {
                self.problems.add(top.key("languages"), format!("\"{tag}\" is not a language tag such as \"pt\" or \"zh-Hans\", or is listed twice."));
            }
        }
        if !guidance.languages.iter().any(|tag| tag == "en") {
            self.problems.add(top.key("languages"), "Staff read English, so list \"en\" too.");
        }
        if [&guidance.nouns.household, &guidance.nouns.program]
            .iter()
            .any(|it| it.trim().is_empty())
        {
            self.problems.add(top.key("nouns"), "A noun cannot be empty.");
        }
        for (name, text) in guidance.sentences.iter() {
            // Other names are those of the papers' sentences, which are checked where they live.
            let standard = sentences::ALL.iter().find(|sentence| sentence.name == name);
            let model = standard.map_or(text.en.as_str(), |sentence| sentence.en);
            let mut found = Problems::default();
            found.check_text(top, text, &placeholders(model).collect::<Vec<_>>());
            for problem in found.0 {
                self.problems
                    .add(top.key("sentences"), format!("In \"{name}\": {}", problem.message));
            }
        }
    }

    fn household_question(&mut self, place: &Place, question: &HouseholdQuestion) {
        if question.name == CURRENT_INCOME {
            self.problems
                .add(place.key("name"), "This name stands for today's income. Choose another.");
        }
        self.texts(
            place,
            [("question", Some(&question.question)), ("unless", Some(&question.unless))],
        );
        if question.effects.is_empty() {
            self.problems.add(place.key("effects"), "A question needs at least one effect.");
        }
        for (place, effect) in place.each("effects", &question.effects) {
            let program = self.pack.program(&effect.program);
            let mut requirements = program.into_iter().flat_map(|it| &it.requirements);
            if !requirements.any(|it| it.name == effect.requirement) {
                self.problems.add(
                    place.clone(),
                    format!(
                        "There is no program \"{}\" with a requirement \"{}\".",
                        effect.program, effect.requirement
                    ),
                );
            }
            self.texts(&place, [("review", effect.review.as_ref())]);
            if let Some(with) = &effect.with {
                self.formula(place.key("with"), with, MOST_WAYS);
            }
        }
    }

    fn joined(&mut self, place: &Place, joined: &Joined, guidance: &Guidance) {
        self.question_name(place.key("name"), &joined.name);
        for name in joined.means.names() {
            let question = self.pack.position(name).map(|index| &self.pack.questions[index]);
            if guidance.is_joined(name) || question.is_none_or(|it| it.relies_on.is_some()) {
                self.problems.add(place.key("means"), format!("\"{name}\" is not a single fact. Name questions that are not joined and rely on no other."));
                return;
            }
        }
        self.formula(place.key("means"), &joined.means, MOST_WAYS_TO_JOIN);
    }

    fn income(&mut self, place: &Place, income: &IncomeQuestions) {
        let trials = self.trial_terms();
        for (key, names) in [("at_most", &income.at_most), ("at_least", &income.at_least)] {
            for name in names {
                let has_amount = |index: usize| {
                    trials.iter().all(|terms| {
                        figures::pose(self.pack, terms, &self.pack.questions[index].ask).is_ok_and(
                            |it| matches!(it.arguments.first(), Some(Argument::Whole(_))),
                        )
                    })
                };
                if !self.pack.position(name).is_some_and(has_amount) {
                    self.problems.add(
                        place.key(key),
                        format!(
                            "There is no question \"{name}\" whose first argument is an amount."
                        ),
                    );
                }
            }
        }
        for (key, year) in [("year", &income.year), ("earlier_year", &income.earlier_year)] {
            let Some(year) = year else { continue };
            if let Some(fault) =
                trials.iter().find_map(|it| figures::whole(self.pack, it, year).err())
            {
                self.problems.add(place.key(key), format!("In \"{year}\", {fault}."));
            }
        }
        if let Some(name) = &income.which_year {
            self.question_name(place.key("which_year"), name);
            if income.year.is_none() || income.earlier_year.is_none() {
                self.problems.add(place.key("which_year"), "This needs year and earlier_year.");
            }
        }
    }

    fn program_guidance(&mut self, place: &Place, program: &ProgramGuidance) {
        if self.pack.program(&program.name).is_none() {
            self.problems
                .add(place.key("name"), format!("There is no program \"{}\".", program.name));
        }
        if let Some(link) = &program.link {
            self.link(place.key("link"), link);
            if link.len() > LONGEST_LINK {
                self.problems.add(place.key("link"), format!("A link is printed as a QR code, so it has at most {LONGEST_LINK} characters."));
            }
        }
        let ProgramGuidance { season, time_to_apply, wait, .. } = program;
        for (key, cited) in [("season", season), ("time_to_apply", time_to_apply), ("wait", wait)] {
            let Some(cited) = cited else { continue };
            self.texts(&place.key(key), [("text", Some(&cited.text))]);
            self.citation(place.key(key).key("source"), &cited.source);
        }
        place.each("values", &program.values).for_each(|(place, rule)| self.value(&place, rule));
    }

    fn value(&mut self, place: &Place, rule: &ValueRule) {
        if rule.sources.is_empty() {
            self.problems
                .add(place.key("sources"), "The value has no citation. Name at least one source.");
        }
        rule.sources.iter().for_each(|source| self.citation(place.key("sources"), source));
        if let Some(when) = &rule.when {
            self.formula(place.key("when"), when, MOST_WAYS);
        }
        let incomes = [[0, 0], [0, u32::MAX], [30_000, 30_000], [u32::MAX, u32::MAX]];
        let fault = self.trial_terms().iter().find_map(|terms| {
            incomes.iter().find_map(|income| rule.work_out(self.pack, terms, *income).err())
        });
        if let Some(fault) = fault {
            self.problems.add(place.clone(), format!("In this value, {fault}."));
        }
    }

    fn formula(&mut self, place: Place, formula: &Expression, most_ways: usize) {
        match self.pack.formula_test(formula) {
            Ok(test) if test.ways() <= most_ways => {}
            Ok(_) => self.problems.add(
                place,
                format!(
                    "There are over {most_ways} ways to meet or fail this formula. Simplify it."
                ),
            ),
            Err(fault) => self.problems.add(place, format!("In this formula, {fault}.")),
        }
    }

    /// Pages link to it, and any other scheme could run a script there.
    fn link(&mut self, place: Place, address: &str) {
        if !address.starts_with("https://") {
            self.problems.add(place, "An address starts with https://.");
        }
    }
}
