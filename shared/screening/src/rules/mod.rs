//! A rule pack applied to one case's terms.

mod income;
mod joined;
mod warning;

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use attest::{
    calendar::Day,
    question::Question,
    request::{PackId, Scope, Terms},
    schema::Schema,
    text::{Language, Text, placeholders},
};

use income::IncomeYears;
use joined::Definition;
pub use warning::Warning;

use crate::{
    guidance::{Guidance, HOUSEHOLD, HouseholdQuestion},
    logic::{Answers, Goal, Implications, Logic, Questions, members},
    pack::{Pack, PackError, Source},
    planner::Planner,
};

/// One version of a pack with the agencies' schemas. Keep it: cases share the work it has done.
#[derive(Debug)]
pub struct Rulebook {
    pub pack: Pack,
    pub id: PackId,
    pub schemas: Vec<Schema>,
    guidance: Guidance,
    /// See [`Guidance::extend`].
    extended: Pack,
    definitions: Vec<Definition>,
    /// For each program, the last day on which its figures hold.
    last_days: OnceCell<Vec<Day>>,
    /// Terms matter to the logic only through the order of the limits, and there are few orders.
    planners: RefCell<BTreeMap<Implications, PlannersByPriors>>,
}

type PlannersByPriors = BTreeMap<Vec<u8>, Planners>;

#[derive(Debug, Clone)]
struct Planners {
    attested: Rc<Planner>,
    /// It also knows the household-only questions and the parts of the joined ones. For a pack
    /// that has neither, it is the same planner.
    provisional: Rc<Planner>,
}

/// The concrete questions of one case, and the logic between them.
#[derive(Debug, Clone)]
pub struct Rules {
    book: Rc<Rulebook>,
    questions: Vec<Question>,
    income_years: Option<IncomeYears>,
    planners: Planners,
}

impl Rulebook {
    /// The pack must have passed [`Pack::check`] against these schemas.
    pub fn new(pack: Pack, schemas: Vec<Schema>) -> Rc<Self> {
        Self::with_guidance(pack, Guidance::default(), schemas)
    }

    /// Like [`Self::new`]. The guidance must have passed [`Guidance::check`] against the pack.
    pub fn with_guidance(pack: Pack, guidance: Guidance, schemas: Vec<Schema>) -> Rc<Self> {
        let mut book = Self {
            id: pack.id(),
            extended: guidance.extend(&pack).unwrap_or_else(|_| pack.clone()),
            pack,
            schemas,
            guidance,
            definitions: Vec::new(),
            last_days: OnceCell::new(),
            planners: RefCell::default(),
        };
        book.definitions = book.define_joined().unwrap_or_default();
        Rc::new(book)
    }

    /// What the pack says beside its rules.
    pub fn guidance(&self) -> &Guidance {
        &self.guidance
    }

    /// A source that the pack or its guidance cites.
    pub fn source(&self, name: &str) -> Option<&Source> {
        self.extended.source(name)
    }

    pub(crate) fn extended(&self) -> &Pack {
        &self.extended
    }

    pub(crate) fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// What to request of `agency` for `programs`: [`Pack::scope`], with the questions that a
    /// household-only answer brings into play, and the one that tells two tax years apart.
    pub fn scope(&self, agency: &str, programs: &[String], terms: &Terms) -> Scope {
        if self.pack.scope(agency, programs).0 == 0 {
            return Scope(0);
        }
        let scope = self.extended.scope(agency, programs);
        let mut limits =
            self.guidance.income.iter().flat_map(|it| it.at_most.iter().chain(&it.at_least));
        let covers_income =
            limits.any(|name| self.pack.position(name).is_some_and(|index| scope.contains(index)));
        match self.income_years(terms).and_then(|years| years.which) {
            Some(which) if covers_income => Scope(scope.0 | 1 << which),
            _ => scope,
        }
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
        if let Some(own) =
            self.guidance.question(&question.predicate).filter(|_| agency == HOUSEHOLD)
        {
            return own.question.get(language).to_owned();
        }
        self.schema(agency)
            .map_or_else(|| question.to_string(), |schema| schema.wording(question, language))
    }

    pub fn rules(self: &Rc<Self>, terms: &Terms) -> Result<Rules, PackError> {
        let questions = self.pack.pose(terms)?;
        let implications = self.implications(&questions);
        let priors = self.extended.priors(terms);
        let mut cache = self.planners.borrow_mut();
        let sharing = cache.entry(implications.clone()).or_default();
        let planners = match sharing.get(&priors) {
            Some(planners) => planners.clone(),
            None => self.new_planners(implications, &priors, sharing.values().next())?,
        };
        sharing.insert(priors, planners.clone());
        Ok(Rules {
            book: self.clone(),
            questions,
            income_years: self.income_years(terms),
            planners,
        })
    }

    /// `sibling` has the same implications, and so the same logic.
    fn new_planners(
        &self,
        mut implications: Implications,
        priors: &[u8],
        sibling: Option<&Planners>,
    ) -> Result<Planners, PackError> {
        let logic = match sibling {
            Some(sibling) => sibling.attested.logic.clone(),
            None => Rc::new(logic_of(&self.pack, implications.clone())?),
        };
        let attested = Rc::new(Planner::new(logic, &priors[..self.pack.questions.len()]));
        if self.guidance.questions.is_empty() && self.definitions.is_empty() {
            return Ok(Planners { provisional: attested.clone(), attested });
        }
        implications.clauses.extend(self.definitions.iter().flat_map(Definition::clauses));
        Answers::sort(&mut implications.clauses);
        implications.clauses.dedup();
        let logic = match sibling {
            Some(sibling) => sibling.provisional.logic.clone(),
            None => Rc::new(logic_of(&self.extended, implications)?),
        };
        Ok(Planners { attested, provisional: Rc::new(Planner::new(logic, priors)) })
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
}

fn logic_of(pack: &Pack, implications: Implications) -> Result<Logic, PackError> {
    let (mut programs, mut requirements) = (Vec::new(), Vec::new());
    for program in &pack.programs {
        programs.push(Goal::new(pack.program_test(program)?, &implications));
        let goals = program
            .requirements
            .iter()
            .map(|requirement| Ok(Goal::new(pack.requirement_test(requirement)?, &implications)));
        requirements.push(goals.collect::<Result<_, PackError>>()?);
    }
    Ok(Logic { implications, programs, requirements })
}

impl Rules {
    pub fn book(&self) -> &Rc<Rulebook> {
        &self.book
    }

    pub fn pack(&self) -> &Pack {
        &self.book.pack
    }

    pub fn logic(&self) -> &Logic {
        &self.planners.attested.logic
    }

    pub fn planner(&self) -> &Planner {
        &self.planners.attested
    }

    pub(crate) fn provisional_planner(&self) -> &Planner {
        &self.planners.provisional
    }

    pub(crate) fn provisional_logic(&self) -> &Logic {
        &self.planners.provisional.logic
    }

    /// Whether provisional results follow other formulas than attested ones.
    pub(crate) fn has_provisional_logic(&self) -> bool {
        !Rc::ptr_eq(&self.planners.attested, &self.planners.provisional)
    }

    /// Each household-only question, with its position after the pack's own questions.
    pub(crate) fn household_questions(&self) -> impl Iterator<Item = (usize, &HouseholdQuestion)> {
        (self.questions.len()..self.book.extended.questions.len())
            .zip(&self.book.guidance.questions)
    }

    /// An answer to every household-only question.
    pub(crate) fn household_answers(&self, is_yes: impl Fn(&HouseholdQuestion) -> bool) -> Answers {
        self.household_questions().fold(Answers::NONE, |set, (index, question)| {
            set | Answers::one(index, is_yes(question))
        })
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
