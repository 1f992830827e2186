//! What the broker keeps about one screening, apart from its ledger. It holds no name.

use std::rc::Rc;

use attest::{
    calendar::{Day, Timestamp},
    collections::{VecMap, VecSet},
    protocol::Ticket,
    question::Question,
    request::{CaseId, LONGEST_DAYS, PackId, Request, RequestSecret, Terms},
    text::Language,
    watch::Memory,
};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::{
    guidance::{HOUSEHOLD, HouseholdQuestion},
    pack::PackError,
    release_state::ReleaseState,
    rules::{Rulebook, Rules},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub id: CaseId,
    /// A case keeps the version of the pack that its requests were made under.
    pub pack: PackId,
    pub terms: Terms,
    /// The programs to screen for, which set the scope of new requests.
    pub programs: Vec<String>,
    /// The language of the household's forms and handout.
    pub language: Language,
    /// The current request to each agency that has one.
    pub requests: VecMap<String, Requested>,
    pub statements: Vec<Statement>,
    /// Programs that the household says it already receives.
    pub receives: VecSet<String>,
    /// What an assistant was unsure of.
    pub flags: Vec<Flag>,
    /// An assistant has handed the case to the caseworker, who has not reopened it.
    pub in_review: bool,
    /// When the caseworker closed the case after that review.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closed: Option<Timestamp>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Requested {
    pub ticket: Ticket,
    pub made: Timestamp,
    /// When the household withdrew at the caseworker's desk.
    pub withdrawn_here: Option<Timestamp>,
}

/// The household's own reply to one of the questions. It counts only provisionally.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub agency: String,
    pub question: Question,
    /// `None` is "don't know".
    pub answer: Option<bool>,
    /// It stands in for the attested answer. Otherwise it only fills a gap.
    pub disputes: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub program: String,
    pub note: String,
    pub at: Timestamp,
}

/// Whom a request is for, and for how long. Only two salted bytes of this enter the request.
#[derive(Debug, Clone, Copy)]
pub struct Consent<'a> {
    pub name: &'a str,
    pub birth_date: Day,
    pub now: Timestamp,
    pub days: i32,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CaseError {
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("The chosen programs need nothing from {0}.")]
    NothingToAsk(String),
    #[error("A release lasts from 1 day to a year.")]
    Duration,
    #[error("This case uses the rule pack {0}, which this site does not have.")]
    OtherPack(PackId),
}

/// A screening date that is further ahead than any release can last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("That is more than a year from today. Check the year.")]
#[non_exhaustive]
pub struct TooFarAhead;

/// Refuses a newly entered screening date that is more than a year after `today`. Stored cases
/// are not held to this, so that each of them still opens.
pub fn check_screening_date(date: Day, today: Day) -> Result<(), TooFarAhead> {
    match today.plus_days(LONGEST_DAYS) {
        Some(latest) if date > latest => Err(TooFarAhead),
        _ => Ok(()),
    }
}

impl HouseholdQuestion {
    /// The household's reply, for [`Case::state`]. `None` is "don't know".
    pub fn statement(&self, answer: Option<bool>) -> Statement {
        let question = Question { predicate: self.name.clone(), arguments: Vec::new() };
        Statement { agency: HOUSEHOLD.to_owned(), question, answer, disputes: false }
    }

    /// The reply that `case` holds.
    pub fn stated<'a>(&self, case: &'a Case) -> Option<&'a Statement> {
        let is_reply =
            |it: &&Statement| it.agency == HOUSEHOLD && it.question.predicate == self.name;
        case.statements.iter().find(is_reply)
    }
}

impl Case {
    /// A case for every program of the pack, with no request yet.
    pub fn new(id: CaseId, book: &Rulebook, terms: Terms) -> Result<Self, CaseError> {
        book.pack.check_terms(&terms)?;
        Ok(Self {
            id,
            pack: book.id.clone(),
            terms,
            programs: book.pack.program_names(),
            language: Language::default(),
            requests: VecMap::new(),
            statements: Vec::new(),
            receives: VecSet::new(),
            flags: Vec::new(),
            in_review: false,
            closed: None,
        })
    }

    /// The case's questions under `book`, which must be the version that it was made with.
    pub fn rules(&self, book: &Rc<Rulebook>) -> Result<Rules, CaseError> {
        self.check_pack(book)?;
        Ok(book.rules(&self.terms)?)
    }

    fn check_pack(&self, book: &Rulebook) -> Result<(), CaseError> {
        if book.id == self.pack { Ok(()) } else { Err(CaseError::OtherPack(self.pack.clone())) }
    }

    /// The agencies that the chosen programs need, in the order of the schemas.
    pub fn agencies<'a>(&self, book: &'a Rulebook) -> Vec<&'a str> {
        let agencies = book.schemas.iter().map(|schema| schema.agency.as_str());
        agencies.filter(|agency| book.pack.scope(agency, &self.programs).0 != 0).collect()
    }

    /// How the request to `agency` ended, if the case no longer follows its release.
    ///
    /// That is so after a withdrawal here. It is also so for a request that had ended before the
    /// case moved to other terms or rules: a new grant of it would answer the wrong questions.
    pub fn ended(&self, agency: &str) -> Option<ReleaseState> {
        let Requested { ticket, withdrawn_here, .. } = self.requests.get(agency)?;
        let is_current = ticket.request.pack == self.pack && ticket.request.terms == self.terms;
        if is_current && withdrawn_here.is_none() {
            None
        } else if ticket.memory.latest.is_some_and(|latest| latest.withdrawn) {
            Some(ReleaseState::Withdrawn)
        } else if withdrawn_here.is_some() {
            Some(ReleaseState::WithdrawnHere)
        } else {
            Some(ReleaseState::Expired)
        }
    }

    /// The request to `agency`, unless it has [ended](Self::ended).
    pub fn followed(&self, agency: &str) -> Option<&Requested> {
        self.requests.get(agency).filter(|_| self.ended(agency).is_none())
    }

    /// Makes a request for the chosen programs, with a new key pair, in place of any earlier one.
    pub fn request(
        &mut self,
        book: &Rulebook,
        agency: &str,
        consent: Consent,
        rng: &mut impl CryptoRng,
    ) -> Result<&Request, CaseError> {
        let programs = self.programs.clone();
        self.request_for(book, agency, &programs, consent, rng)
    }

    /// Like [`Self::request`], with the scope of `programs` alone.
    pub fn request_for(
        &mut self,
        book: &Rulebook,
        agency: &str,
        programs: &[String],
        consent: Consent,
        rng: &mut impl CryptoRng,
    ) -> Result<&Request, CaseError> {
        self.check_pack(book)?;
        if !(1..=LONGEST_DAYS).contains(&consent.days) {
            return Err(CaseError::Duration);
        }
        let scope = book.scope(agency, programs, &self.terms);
        if scope.0 == 0 {
            return Err(CaseError::NothingToAsk(
                book.agency_title(agency, Language::En).to_owned(),
            ));
        }
        let (secret, key) = RequestSecret::generate(rng);
        let request = Request {
            key,
            case_id: self.id.clone(),
            agency: agency.to_owned(),
            pack: self.pack.clone(),
            terms: self.terms.clone(),
            scope,
            expires: consent.now.plus_days(consent.days),
            check: key.identity_check(consent.name, consent.birth_date),
        };
        let ticket = Ticket { request, secret, memory: Memory::default() };
        self.requests.insert(
            agency.to_owned(),
            Requested { ticket, made: consent.now, withdrawn_here: None },
        );
        Ok(&self.requests[agency].ticket.request)
    }

    /// Moves the case to other terms or another version of the pack. Its requests were for the old
    /// ones, so they end, and new ones must be made.
    pub fn amend(&mut self, book: &Rulebook, terms: Terms) -> Result<(), CaseError> {
        book.pack.check_terms(&terms)?;
        if (&self.pack, &self.terms) != (&book.id, &terms) {
            self.pack = book.id.clone();
            self.terms = terms;
            self.programs.retain(|name| book.pack.program(name).is_some());
            self.requests.clear();
        }
        Ok(())
    }

    /// Notes a statement, in place of any earlier one on the same question.
    pub fn state(&mut self, statement: Statement) {
        self.retract(&statement.agency, &statement.question);
        self.statements.push(statement);
    }

    pub fn retract(&mut self, agency: &str, question: &Question) {
        self.statements
            .retain(|statement| statement.agency != agency || statement.question != *question);
    }
}
