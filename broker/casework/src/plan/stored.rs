//! A plan as fields of a case's history.
//!
//! Each weight, score and proposal is a field of its own, so colleagues who change different ones
//! have no conflict. Stored histories depend on these names.

use attest::encoding::{Hash, to_json};
use screening::ledger::Actor;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use vault::records::Records;

use super::scale::{Criterion, Score, Weight};
use crate::{
    StorageError,
    fields::{CurrentFields, values::split},
    history::{Fields, History},
    store::CaseWriter,
};

/// Starts the name of each of a plan's fields.
pub(crate) const PLAN: &str = "plan";
/// `plan/made`, which is `true` while the household has a plan.
pub(crate) const MADE: &str = "made";
/// `plan/weight/<criterion>`
pub(crate) const WEIGHT: &str = "weight";
/// `plan/score/<program>/<criterion>`
pub(crate) const SCORE: &str = "score";
/// `plan/proposal/<program>/<criterion>/<hash of the proposal>`
pub(crate) const PROPOSAL: &str = "proposal";

/// The most characters that an assistant may give as its reason.
pub const LONGEST_REASON: usize = 300;

/// What a household cares about, the scores that people have set, and those that wait for one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    weights: Vec<(Criterion, Weight)>,
    scores: Vec<(String, Criterion, Score)>,
    proposals: Vec<Proposal>,
}

/// A score that an assistant suggests. It counts for nothing until a person accepts it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proposal {
    /// The program's name in the pack.
    pub program: String,
    /// What the score is for.
    pub criterion: Criterion,
    /// The score.
    pub score: Score,
    /// As the assistant wrote it. Nothing has checked that it is true.
    pub reason: String,
}

/// What a person can do to a plan.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Starts afresh, with equal weights and the guidance's scores.
    Make,
    /// Removes the plan with its weights, scores and proposals.
    Remove,
    /// Sets a weight.
    Weigh(Criterion, Weight),
    /// Sets a program's score, or with `None` goes back to the guidance's.
    Score(String, Criterion, Option<Score>),
    /// Sets the proposed score.
    Accept(Proposal),
    /// Drops the proposal.
    Dismiss(Proposal),
}

/// Whether the household has a plan. This is cheap enough to ask after every change to a case.
pub fn exists(history: &History) -> bool {
    history.values_of(&made_field()).next_back().is_some_and(|made| made == true)
}

impl Plan {
    /// The household's plan, if it has one. A field in a form that is not known is passed over.
    pub fn of(history: &History) -> Option<Self> {
        if !exists(history) {
            return None;
        }
        let mut plan = Self { weights: Vec::new(), scores: Vec::new(), proposals: Vec::new() };
        for (name, candidate) in CurrentFields::of(history).starting_with(PLAN) {
            plan.read(name, candidate.value);
        }
        Some(plan)
    }

    fn read(&mut self, name: &str, value: &Value) -> Option<()> {
        match split(name) {
            (WEIGHT, criterion) => {
                self.weights.push((Criterion::named(criterion)?, Weight::deserialize(value).ok()?));
            }
            (SCORE, rest) => {
                let (program, criterion) = split(rest);
                let score = Score::deserialize(value).ok()?;
                self.scores.push((program.to_owned(), Criterion::named(criterion)?, score));
            }
            (PROPOSAL, _) => {
                // Only the field of that name is cleared when the proposal is decided.
                let is_its_field = |it: &Proposal| split(&it.field()).1 == name;
                self.proposals.push(Proposal::deserialize(value).ok().filter(is_its_field)?);
            }
            _ => {}
        }
        Some(())
    }

    /// How much the household cares about `criterion`.
    pub fn weight(&self, criterion: Criterion) -> Weight {
        self.weights.iter().find(|it| it.0 == criterion).map(|it| it.1).unwrap_or_default()
    }

    /// The score that a person has set.
    pub fn score(&self, program: &str, criterion: Criterion) -> Option<Score> {
        self.scores.iter().find(|it| it.0 == program && it.1 == criterion).map(|it| it.2)
    }

    /// The proposals that wait for a person, oldest first.
    pub fn proposals(&self) -> &[Proposal] {
        &self.proposals
    }

    /// The proposal that waits for one score.
    pub fn proposal(&self, program: &str, criterion: Criterion) -> Option<&Proposal> {
        self.proposals.iter().find(|it| it.program == program && it.criterion == criterion)
    }
}

impl Proposal {
    /// `reason` should have at most [`LONGEST_REASON`] characters.
    pub fn new(program: String, criterion: Criterion, score: Score, reason: String) -> Self {
        Self { program, criterion, score, reason }
    }

    /// The name holds a hash of the contents, so no proposal can take the place of one that a
    /// person is reading.
    fn field(&self) -> String {
        let hash = Hash::of(to_json(self));
        format!("{PLAN}/{PROPOSAL}/{}/{}/{hash}", self.program, self.criterion.name())
    }
}

/// Records a decision as the caseworker's.
pub async fn decide<R: Records + Clone>(
    writer: &CaseWriter<R>,
    decision: &Decision,
) -> Result<(), StorageError> {
    let fields = fields(decision, &writer.history());
    writer.set_fields(Actor::Caseworker, fields).await
}

/// Records a proposal as the assistant's.
pub async fn propose<R: Records + Clone>(
    writer: &CaseWriter<R>,
    proposal: &Proposal,
) -> Result<(), StorageError> {
    let fields = Fields::from([(proposal.field(), json!(proposal))]);
    writer.set_fields(Actor::Assistant, fields).await
}

fn fields(decision: &Decision, history: &History) -> Fields {
    let mut fields = Fields::new();
    let mut set = |name: String, value: Value| _ = fields.insert(name, value);
    match decision {
        // A merge can bring a colleague's scores after a plan is removed, so making one clears too.
        Decision::Make | Decision::Remove => {
            for (name, _) in CurrentFields::of(history).starting_with(PLAN) {
                set(format!("{PLAN}/{name}"), Value::Null);
            }
            set(made_field(), json!((*decision == Decision::Make).then_some(true)));
        }
        Decision::Weigh(criterion, weight) => {
            set(format!("{PLAN}/{WEIGHT}/{}", criterion.name()), json!(weight));
        }
        Decision::Score(program, criterion, score) => {
            set(score_field(program, *criterion), json!(score));
        }
        Decision::Accept(proposal) => {
            set(score_field(&proposal.program, proposal.criterion), json!(proposal.score));
            set(proposal.field(), Value::Null);
        }
        Decision::Dismiss(proposal) => set(proposal.field(), Value::Null),
    }
    fields
}

fn made_field() -> String {
    format!("{PLAN}/{MADE}")
}

fn score_field(program: &str, criterion: Criterion) -> String {
    format!("{PLAN}/{SCORE}/{program}/{}", criterion.name())
}
