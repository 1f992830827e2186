//! Changing a case's details, and which requests that replaces.

use attest::{
    calendar::{Day, Timestamp},
    request::Terms,
};
use rand_core::CryptoRng;
use screening::{
    case::{CaseError, Consent, Requested, Statement},
    findings::ReleaseState,
    pack::Pack,
    rules::Rulebook,
};

use super::{Folder, Holder};
use crate::{applicant::Applicant, intake::Intake};

/// What saving changed details does to a case's requests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Consequence {
    None,
    /// The requests are replaced, under the forms that are already signed.
    Corrected,
    /// Some are replaced by requests that the household has not signed for.
    NewForms,
}

/// What a change does to each agency's request and to the interview, to tell the caseworker first.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes {
    /// The agencies whose requests are corrected under a signed form.
    pub corrected: Vec<String>,
    /// The agencies whose forms are replaced before they were known to be signed.
    pub unsigned: Vec<String>,
    /// The agencies for which the household must sign again, or for the first time.
    pub to_sign: Vec<String>,
    /// The household's own answers about limits that no longer apply.
    pub dropped: Vec<Statement>,
}

impl Changes {
    /// Compares a folder with its revised copy.
    pub fn between(before: &Folder, after: &Folder) -> Self {
        let mut changes = Self::default();
        for agency in after.case.requests.keys() {
            let earlier = before.locator(agency);
            if earlier == after.locator(agency) {
                continue;
            }
            if after.is_corrected(agency) {
                changes.corrected.push(agency.clone());
            } else if earlier.is_some() && !before.is_signed(agency) {
                changes.unsigned.push(agency.clone());
            } else {
                changes.to_sign.push(agency.clone());
            }
        }
        let stated = before.case.statements.iter();
        changes.dropped =
            stated.filter(|it| !after.case.statements.contains(it)).cloned().collect();
        changes
    }

    /// Whether there will be new forms to print.
    pub fn makes_requests(&self) -> bool {
        !(self.corrected.is_empty() && self.unsigned.is_empty() && self.to_sign.is_empty())
    }
}

/// Whether a signed form covers a corrected number. It does only where an agency confirms the
/// number: otherwise an office could try one amount after another on a single signature.
pub fn allows_corrections(pack: &Pack) -> bool {
    pack.questions.iter().any(|question| question.declared)
}

impl Folder {
    /// Takes in changed details.
    ///
    /// A signed form covers the same questions for a corrected number, until its own expiry. It
    /// does not cover another person or date, or more programs. A form that is not known to be
    /// signed is replaced by an ordinary one. Where the permission has ended or was never given,
    /// no request is made.
    pub fn revise(
        &mut self,
        intake: Intake,
        book: &Rulebook,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<Consequence, CaseError> {
        let before = self.clone();
        let person = |applicant: &Applicant| (applicant.name.clone(), applicant.birth_date);
        let same_form = person(&before.applicant) == person(&intake.applicant)
            && before.case.terms.screening_date == intake.terms.screening_date
            && (before.case.terms == intake.terms || allows_corrections(&book.pack));
        self.set_other_adult(intake.applicant.other_adult.clone(), now);
        self.applicant = intake.applicant;
        self.form_days = Some(intake.days);
        self.case.programs = intake.programs;
        self.case.language = intake.language;
        self.amend(book, intake.terms)?;

        let under_way = !before.case.requests.is_empty();
        let needed_before = before.case.agencies(book);
        let mut consequence = Consequence::None;
        for agency in self.case.agencies(book) {
            let needed = book.scope(agency, &self.case.programs, &self.case.terms).0;
            let earlier = before.case.requests.get(agency);
            let holder = before.holder(agency);
            let same_holder = holder == Holder::Applicant
                || before.applicant.other_adult == self.applicant.other_adult;
            let covering = earlier.filter(|earlier| {
                same_form && same_holder && needed & !earlier.ticket.request.scope.0 == 0
            });
            if let Some(ended) = earlier.filter(|_| before.has_ended(agency, now)) {
                self.keep_ended(ended);
            } else if covering.is_some() && before.case.terms == self.case.terms {
                // The request stands as it is.
            } else if let Some(signed) = covering.filter(|_| before.is_signed(agency)) {
                self.request_after(&before, book, agency, holder, now, rng)?;
                self.make_correction_of(signed);
                consequence = consequence.max(Consequence::Corrected);
            } else if earlier.is_some() || (under_way && !needed_before.contains(&agency)) {
                self.request_after(&before, book, agency, holder, now, rng)?;
                consequence = Consequence::NewForms;
            }
        }
        Ok(consequence)
    }

    /// Starts again as of `today` under `book`, which may be a newer version of the pack, with a
    /// new form for each agency that the household has not withdrawn from.
    pub fn renew(
        &mut self,
        book: &Rulebook,
        today: Day,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<(), CaseError> {
        let before = self.clone();
        self.form_days = Some(before.form_days());
        self.amend(book, Terms { screening_date: today, ..before.case.terms.clone() })?;
        for agency in self.case.agencies(book) {
            match before.case.requests.get(agency).filter(|_| before.is_withdrawn(agency)) {
                Some(withdrawn) => self.keep_ended(withdrawn),
                None => {
                    self.request_after(&before, book, agency, before.holder(agency), now, rng)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_withdrawn(&self, agency: &str) -> bool {
        matches!(self.last_seen(agency), ReleaseState::Withdrawn | ReleaseState::WithdrawnHere)
    }

    fn amend(&mut self, book: &Rulebook, terms: Terms) -> Result<(), CaseError> {
        self.case.amend(book, terms)?;
        // A statement about a limit that no longer applies would be listed, and count for nothing.
        let posed = book.pack.pose(&self.case.terms)?;
        self.case.statements.retain(|statement| {
            posed.contains(&statement.question)
                || book.guidance().question(&statement.question.predicate).is_some()
        });
        Ok(())
    }

    fn has_ended(&self, agency: &str, now: Timestamp) -> bool {
        let expired = |requested: &Requested| now >= requested.ticket.request.expires;
        self.is_withdrawn(agency) || self.case.requests.get(agency).is_some_and(expired)
    }

    /// Keeps an ended request on record, so that no later change takes it for one never made. If
    /// it was for other terms, the case stops following it: see [`screening::case::Case::ended`].
    fn keep_ended(&mut self, ended: &Requested) {
        self.case.requests.insert(ended.ticket.request.agency.clone(), ended.clone());
    }

    /// Puts the request that has just replaced `signed` under that one's form.
    fn make_correction_of(&mut self, signed: &Requested) {
        let earlier = &signed.ticket.request;
        if let Some(Requested { ticket, made, .. }) = self.case.requests.get_mut(&earlier.agency) {
            *made = signed.made;
            ticket.request.expires = earlier.expires;
            self.corrected.insert(ticket.request.locator());
        }
        self.record_form(&earlier.agency, None, true);
    }
}

impl Applicant {
    /// Permission from this person for `days` from `now`.
    pub fn consent(&self, days: i32, now: Timestamp) -> Consent<'_> {
        Consent { name: &self.name, birth_date: self.birth_date, now, days }
    }
}
