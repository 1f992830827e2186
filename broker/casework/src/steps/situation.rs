//! The facts about a case that its steps and its next action depend on.

use attest::calendar::{Day, Timestamp};
use screening::{
    findings::{Findings, ReleaseState},
    logic::Outcome,
};

use crate::{
    caseload::FollowUp,
    documents::{Kind, Locker},
    fields::CurrentFields,
    folder::Folder,
    history::{History, Occurrence},
    paperless::Paperless,
    plan::Plan,
    summary::is_ending,
};

/// A case at one moment. It names nobody.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent of each other")]
pub struct Situation {
    /// One for each agency that the case's programs need.
    pub releases: Vec<Release>,
    /// When the first release ends or ended, once it is time to renew it.
    pub ending: Option<Timestamp>,
    /// Screening now would ask an agency something.
    pub has_more_to_ask: bool,
    /// An agency's record differs from what the household declared.
    pub has_mismatch: bool,
    /// How many programs the case has.
    pub programs: usize,
    /// How many of them the agencies' answers leave indeterminate.
    pub unattested: usize,
    /// How many are indeterminate even when the household's own word counts.
    pub undecided: usize,
    /// The interview has a question left whose answer could change a result.
    pub has_question: bool,
    /// Today's income has been entered.
    pub has_income: bool,
    /// How many documents the case has.
    pub documents: usize,
    /// The number of a pay stub whose pay could change a result.
    pub useful_pay_stub: Option<usize>,
    /// How many fields two people have given different values.
    pub conflicts: usize,
    /// How many answers an assistant has proposed.
    pub proposed_answers: usize,
    /// How many answers an assistant has challenged.
    pub challenges: usize,
    /// How many scores an assistant has proposed for the household's plan.
    pub proposed_scores: usize,
    /// The case is closed, or an assistant has handed it over to be closed.
    pub is_closing: bool,
    /// When to come back to the case.
    pub follow_up: Option<Day>,
    /// How far the review has come. [`Self::of`] leaves this to its caller.
    pub review: ReviewStage,
    /// This device has a packet's draft. [`Self::of`] leaves this to its caller.
    pub has_packet_draft: bool,
    /// How many packets have been exported.
    pub exported_packets: usize,
}

/// Where the request to one agency stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Release {
    /// The agency's id.
    pub agency: String,
    /// What the agency's site last said.
    pub state: ReleaseState,
    /// How far the form has come.
    pub sending: Sending,
}

/// How far a request's form has come on its way to the agency.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sending {
    /// It needs a signature.
    Unsigned,
    /// A signature covers it, and it has not gone out.
    Unsent,
    /// It has gone out, or there is nothing to send.
    Done,
}

/// How far a case's review has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ReviewStage {
    /// Nobody has opened one.
    #[default]
    NotOpened,
    /// It waits for a proposal or for votes.
    Open,
    /// A proposal has all the seconds that it needs.
    ReadyToRatify,
    /// A proposal is ratified, and none is open.
    Ratified,
}

impl Release {
    /// The request to `agency`.
    pub fn new(agency: &str, state: ReleaseState, sending: Sending) -> Self {
        Self { agency: agency.to_owned(), state, sending }
    }
}

impl Situation {
    /// The case at `now`. This runs the planner, so call it after a screening and not during one.
    pub fn of(findings: &Findings, folder: &Folder, history: &History, now: Timestamp) -> Self {
        let (case, book) = (findings.case(), findings.rules().book());
        let (attested, provisional) = (findings.outcomes(), findings.provisional_outcomes());
        let count = |outcomes: &[(&str, Outcome)], wanted| {
            outcomes.iter().filter(|(_, outcome)| *outcome == wanted).count()
        };
        let release = |agency| {
            Release::new(agency, findings.release(agency), sending(folder, history, agency, now))
        };
        let locker = Locker::of(history);
        let has_income = findings.current_income().is_some();
        let could_use_income = book.guidance().income.is_some()
            && !has_income
            && count(&attested, Outcome::Eligible) < attested.len();
        let pay_stub = locker.documents.iter().rfind(|document| document.kind == Kind::PayStub);
        let occurrences = history.entries().iter().filter_map(|it| it.act().occurrence.as_ref());
        Self {
            releases: case.agencies(book).into_iter().map(release).collect(),
            ending: first_end(findings).filter(|end| is_ending(*end, now)),
            has_more_to_ask: findings.has_more_to_ask(),
            has_mismatch: findings.has_size_mismatch(),
            programs: attested.len(),
            unattested: count(&attested, Outcome::Indeterminate),
            undecided: count(&provisional, Outcome::Indeterminate),
            has_question: findings.next_interview_question().is_some()
                || findings.next_household_question().is_some(),
            has_income,
            documents: locker.documents.len(),
            useful_pay_stub: pay_stub.filter(|_| could_use_income).map(|stub| stub.number),
            conflicts: CurrentFields::of(history).disputed().len(),
            proposed_answers: locker.proposals.len(),
            challenges: locker.challenges.len(),
            proposed_scores: Plan::of(history).map_or(0, |plan| plan.proposals().len()),
            is_closing: case.in_review || case.closed.is_some(),
            follow_up: FollowUp::of(history).due,
            review: ReviewStage::NotOpened,
            has_packet_draft: false,
            exported_packets: occurrences
                .filter(|it| matches!(it, Occurrence::PacketExported(_)))
                .count(),
        }
    }

    /// The agencies whose releases are in `state`.
    pub fn agencies_in(&self, state: ReleaseState) -> Vec<&str> {
        self.agencies_where(|release| release.state == state)
    }

    /// The agencies whose forms have come this far.
    pub fn agencies_with(&self, sending: Sending) -> Vec<&str> {
        self.agencies_where(|release| release.sending == sending)
    }

    fn agencies_where(&self, is_meant: impl Fn(&Release) -> bool) -> Vec<&str> {
        self.releases.iter().filter(|it| is_meant(it)).map(|it| it.agency.as_str()).collect()
    }

    /// Whether any release is in `state`.
    pub fn has_release(&self, state: ReleaseState) -> bool {
        self.releases.iter().any(|release| release.state == state)
    }
}

fn sending(folder: &Folder, history: &History, agency: &str, now: Timestamp) -> Sending {
    let paperless = Paperless::new(folder, history);
    let stands = paperless.standing(agency).is_some_and(|request| now < request.expires);
    if !stands || !folder.unsent().iter().any(|unsent| unsent == agency) {
        Sending::Done
    } else if paperless.needs_signature(agency, now) {
        Sending::Unsigned
    } else {
        Sending::Unsent
    }
}

/// The first end of the releases that a renewal would replace.
fn first_end(findings: &Findings) -> Option<Timestamp> {
    use ReleaseState::{Awaiting, Expired, Granted};
    let requests = findings.case().requests.iter();
    requests
        .filter(|(agency, _)| matches!(findings.release(agency), Granted | Awaiting | Expired))
        .map(|(_, requested)| requested.ticket.request.expires)
        .min()
}
