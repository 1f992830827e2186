//! All that is known about an open case at one moment.

mod conflicts;
mod documents;
mod estimate;
mod explanation;
mod grounds;
mod next_question;
mod own_word;
mod reason;
mod recap;
mod requirements;
mod results;
mod standing;

use std::{collections::BTreeMap, rc::Rc};

use attest::{envelope::Verified, question::Question, watch::Version};

pub use conflicts::Conflict;
pub use documents::NamedQuestion;
pub use explanation::{Estimate, Explanation, Ground, Ineligibility, MissedLimit};
pub use own_word::OwnWord;
pub use reason::{Obstacle, Reason};
pub use recap::Recap;
pub use requirements::{Basis, Evidence, RequirementResult, RequirementStatus};
pub use results::ProgramResult;
pub(crate) use standing::{Live, Standing};

pub use crate::release_state::ReleaseState;
use crate::{
    case::{Case, CaseError, Statement},
    income::CurrentIncome,
    ledger::{Crossing, Ledger, Sighting},
    logic::{Answers, Questions},
    rules::{Rulebook, Rules},
};

#[derive(Debug)]
pub struct Findings {
    pub(crate) case: Case,
    pub(crate) rules: Rules,
    pub(crate) ledger: Ledger,
    pub(crate) standings: BTreeMap<String, Standing>,
    pub(crate) income: Option<CurrentIncome>,
    /// Each agency's last sighting before a colleague's ledger came in. Two workbenches that see a
    /// release differently would otherwise take turns to log it for ever.
    pub(crate) own_sightings: BTreeMap<String, Sighting>,
}

impl Findings {
    /// What is known before any agency has been heard from. `book` must be the case's version.
    pub(crate) fn new(book: &Rc<Rulebook>, case: Case, ledger: Ledger) -> Result<Self, CaseError> {
        Ok(Self {
            rules: case.rules(book)?,
            case,
            ledger,
            standings: BTreeMap::new(),
            income: None,
            own_sightings: BTreeMap::new(),
        })
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Today's income, if it was entered. No agency, assistant or receipt may get the amount.
    pub fn current_income(&self) -> Option<CurrentIncome> {
        self.income
    }

    pub fn release(&self, agency: &str) -> ReleaseState {
        if !self.case.requests.contains_key(agency) {
            return ReleaseState::NotRequested;
        }
        let found = self.standing(agency).map(|standing| standing.state);
        self.case.ended(agency).or(found).unwrap_or(ReleaseState::Checking)
    }

    /// What is known of the case's current request to `agency`, while the case follows it.
    pub(crate) fn standing(&self, agency: &str) -> Option<&Standing> {
        let requested = self.case.followed(agency)?;
        self.standings.get(agency).filter(|standing| standing.request == requested.ticket.request)
    }

    pub(crate) fn live(&self, agency: &str) -> Option<&Live> {
        self.standing(agency)?.live.as_ref()
    }

    /// The version of `agency`'s release, while it is granted.
    pub fn granted(&self, agency: &str) -> Option<Version> {
        self.live(agency).map(|live| live.version)
    }

    /// What `agency` can be asked now.
    pub fn released(&self, agency: &str) -> &[Question] {
        self.live(agency).map_or(&[], |live| &live.released)
    }

    /// The verified answers that count now. None is from a release that has ended.
    pub fn answers(&self) -> impl Iterator<Item = &Verified> {
        self.standings
            .keys()
            .filter_map(|agency| self.live(agency))
            .flat_map(|live| live.answers.values())
    }

    /// Whether the release that `crossing` was made under is still in force.
    pub fn in_force(&self, crossing: &Crossing) -> bool {
        self.granted(&crossing.asked.agency) == Some(crossing.asked.release)
    }

    /// Whether some answers have stopped counting only because their agency cannot be reached.
    pub(crate) fn expects_answers_back(&self) -> bool {
        let is_out = |agency: &&String| self.release(agency) == ReleaseState::Unreachable;
        let has_answered = |agency: &String| {
            self.ledger
                .crossings()
                .iter()
                .any(|crossing| crossing.asked.agency == *agency && crossing.attested().is_some())
        };
        self.case.requests.keys().filter(is_out).any(has_answered)
    }

    /// Whether an agency has denied a term that the household declared, such as its size.
    pub fn has_size_mismatch(&self) -> bool {
        self.attested().contradicts(self.declared())
    }

    /// Whether screening the case's programs now would ask an agency anything.
    pub fn has_more_to_ask(&self) -> bool {
        self.next_question(self.rules.programs(&self.case.programs), Answers::NONE).is_some()
    }

    fn every_question(&self) -> Questions {
        (0..self.rules.pack().questions.len()).fold(0, |set, index| set | 1 << index)
    }

    /// The agencies' answers themselves.
    fn given(&self) -> Answers {
        self.answers().map(Verified::attestation).fold(Answers::NONE, |set, signed| {
            set | self.rules.answer(&signed.claims.agency, &signed.question, signed.attested)
        })
    }

    /// The agencies' answers and all that follows from them.
    fn attested(&self) -> Answers {
        self.rules.logic().absorb(Answers::NONE, self.given())
    }

    /// What is known once the household's word counts too. It fills only the questions in `gaps`.
    fn provisional(&self, gaps: Questions) -> Answers {
        self.provisional_on(self.given(), gaps)
    }

    /// Like [`Self::provisional`], with `given` as the agencies' answers.
    fn provisional_on(&self, given: Answers, gaps: Questions) -> Answers {
        self.provisional_by(&self.own_word(), given, gaps)
    }

    /// All that follows from `layers`. Where two disagree, the earlier one holds.
    fn layered<const N: usize>(&self, layers: [Answers; N]) -> Answers {
        let logic = self.rules.provisional_logic();
        layers.into_iter().fold(Answers::NONE, |known, layer| logic.absorb(known, layer))
    }

    fn income_answers(&self) -> Answers {
        self.income.map_or(Answers::NONE, |income| self.rules.answers_for(income))
    }

    fn stated(&self, disputing: bool) -> Answers {
        self.stated_in(&self.own_word(), disputing)
    }

    fn answer_of(&self, statement: &Statement) -> Answers {
        let Statement { agency, question, answer, .. } = statement;
        answer.map_or(Answers::NONE, |yes| self.rules.answer(agency, question, yes))
    }

    /// The yes to each enrolment that the household has mentioned.
    fn received(&self) -> Answers {
        let pack = self.rules.pack();
        let questions = self
            .case
            .receives
            .iter()
            .filter_map(|name| pack.position(pack.program(name)?.enrolled.as_ref()?));
        questions.fold(Answers::NONE, |set, index| set | Answers::one(index, true))
    }

    /// The yes that declaring a term amounts to.
    fn declared(&self) -> Answers {
        let questions = self
            .rules
            .pack()
            .questions
            .iter()
            .enumerate()
            .filter(|(_, question)| question.declared);
        questions.fold(Answers::NONE, |set, (index, _)| set | Answers::one(index, true))
    }
}
