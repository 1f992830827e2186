//! A rule pack applied to one case's terms.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use attest::{
    question::Question,
    request::{PackId, Terms},
    schema::Schema,
    text::{Language, Text, placeholders},
};

use crate::{
    logic::{Answers, Goal, Implications, Logic, Questions, members},
    pack::{Pack, PackError},
    planner::Planner,
};

/// One version of a pack with the agencies' schemas. Keep it: cases share the work it has done.
#[derive(Debug)]
pub struct Rulebook {
    pub pack: Pack,
    pub id: PackId,
    pub schemas: Vec<Schema>,
    /// Terms matter to the logic only through the order of the limits, and there are few orders.
    planners: RefCell<BTreeMap<Implications, PlannersByPriors>>,
}

type PlannersByPriors = BTreeMap<Vec<u8>, Rc<Planner>>;

/// The concrete questions of one case, and the logic between them.
#[derive(Debug, Clone)]
pub struct Rules {
    book: Rc<Rulebook>,
    questions: Vec<Question>,
    planner: Rc<Planner>,
}

impl Rulebook {
    /// The pack must have passed [`Pack::check`] against these schemas.
    pub fn new(pack: Pack, schemas: Vec<Schema>) -> Rc<Self> {
        Rc::new(Self { id: pack.id(), pack, schemas, planners: RefCell::default() })
    }

    pub fn schema(&self, agency: &str) -> Option<&Schema> {
        self.schemas.iter().find(|schema| schema.agency == agency)
    }

    /// The agency's name for people.
    pub fn agency_title<'a>(&'a self, agency: &'a str, language: Language) -> &'a str {
        self.schema(agency).map_or(agency, |schema| schema.title.get(language))
    }

    /// The question in plain words.
    pub fn wording(&self, agency: &str, question: &Question, language: Language) -> String {
        self.schema(agency)
            .map_or_else(|| question.to_string(), |schema| schema.wording(question, language))
    }

    pub fn rules(self: &Rc<Self>, terms: &Terms) -> Result<Rules, PackError> {
        let questions = self.pack.pose(terms)?;
        let (implications, priors) = (self.implications(&questions), self.pack.priors(terms));
        let mut planners = self.planners.borrow_mut();
        let sharing = planners.entry(implications.clone()).or_default();
        let logic = match sharing.values().next() {
            Some(planner) => planner.logic.clone(),
            None => Rc::new(self.logic(implications)?),
        };
        let planner = sharing
            .entry(priors)
            .or_insert_with_key(|priors| Rc::new(Planner::new(logic, priors)))
            .clone();
        Ok(Rules { book: self.clone(), questions, planner })
    }

    fn implications(&self, questions: &[Question]) -> Implications {
        let mut clauses = Vec::new();
        for schema in &self.schemas {
            let positions: Vec<_> = members(self.pack.questions_of(&schema.agency).0).collect();
            let theirs: Vec<_> = positions.iter().map(|&index| &questions[index]).collect();
            for clause in schema.clauses(&theirs) {
                clauses.push(clause.into_iter().fold(Answers::NONE, |set, (index, yes)| {
                    set | Answers::one(positions[index], yes)
                }));
            }
        }
        Answers::sort(&mut clauses);
        clauses.dedup();
        Implications { clauses }
    }

    fn logic(&self, implications: Implications) -> Result<Logic, PackError> {
        let pack = &self.pack;
        let (mut programs, mut requirements) = (Vec::new(), Vec::new());
        for program in &pack.programs {
            programs.push(Goal::new(pack.program_test(program)?, &implications));
            let goals = program.requirements.iter().map(|requirement| {
                Ok(Goal::new(pack.requirement_test(requirement)?, &implications))
            });
            requirements.push(goals.collect::<Result<_, PackError>>()?);
        }
        Ok(Logic { implications, programs, requirements })
    }
}

impl Rules {
    pub fn book(&self) -> &Rc<Rulebook> {
        &self.book
    }

    pub fn pack(&self) -> &Pack {
        &self.book.pack
    }

    pub fn logic(&self) -> &Logic {
        &self.planner.logic
    }

    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    /// The pack's question at `index`, with its arguments worked out.
    pub fn question(&self, index: usize) -> &Question {
        &self.questions[index]
    }

    pub fn agency(&self, index: usize) -> &str {
        &self.pack().questions[index].agency
    }

    /// Where `question` stands in the pack: twice if two limits happen to be equal.
    pub fn positions(&self, agency: &str, question: &Question) -> Questions {
        let matching = (0..self.questions.len())
            .filter(|&index| self.questions[index] == *question && self.agency(index) == agency);
        matching.fold(0, |set, index| set | 1 << index)
    }

    /// One answer as a set. It is empty if the pack does not ask that question under these terms.
    pub fn answer(&self, agency: &str, question: &Question, yes: bool) -> Answers {
        members(self.positions(agency, question))
            .fold(Answers::NONE, |set, index| set | Answers::one(index, yes))
    }

    pub fn program_index(&self, name: &str) -> Option<usize> {
        self.pack().programs.iter().position(|program| program.name == name)
    }

    /// The set of the named programs.
    pub fn programs(&self, names: &[String]) -> u64 {
        names
            .iter()
            .filter_map(|name| self.program_index(name))
            .fold(0, |set, index| set | 1 << index)
    }

    /// A requirement's wording with this case's limits filled in.
    pub fn fill(&self, text: &Text) -> Text {
        Text::from_fn(|language| {
            let template = text.get(language);
            placeholders(template).fold(template.to_owned(), |filled, name| {
                filled.replace(
                    &format!("{{{name}}}"),
                    &self.first_argument(name, language).unwrap_or_default(),
                )
            })
        })
    }

    fn first_argument(&self, name: &str, language: Language) -> Option<String> {
        let index = self.pack().position(name)?;
        let question = self.question(index);
        let predicate = self.book.schema(self.agency(index))?.predicate(question)?;
        Some(predicate.parameters.first()?.word(question.arguments.first()?, language))
    }
}
