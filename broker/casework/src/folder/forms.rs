//! Each request's paper form: whose name is on it, and whether it has been signed and sent.

use std::collections::BTreeMap;

use attest::{calendar::Timestamp, encoding::Hash, request::Request};
use rand_core::CryptoRng;
use screening::{
    case::{Case, CaseError, Consent},
    findings::ReleaseState,
    rules::Rulebook,
};
use serde::{Deserialize, Serialize};

use super::Folder;
use crate::applicant::OtherAdult;

/// What is known of the form for one request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct FormRecord {
    /// The record lapses when the agency's request is replaced by one with another locator.
    pub locator: Hash,
    /// When the caseworker marked the form as signed and sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent: Option<Timestamp>,
    /// It corrects a form that was signed, so it needs no signature of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrects_signed: bool,
}

/// The person in whose name an agency is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Holder {
    Applicant,
    /// The case's other adult. If it has none, the applicant is asked for.
    OtherAdult,
}

impl Folder {
    /// When the form for `agency` was marked as signed and sent.
    pub fn sent(&self, agency: &str) -> Option<Timestamp> {
        self.form(agency)?.sent
    }

    /// Marks the form for `agency` as signed and sent, or with `None` takes the mark back.
    pub fn set_sent(&mut self, agency: &str, sent: Option<Timestamp>) {
        let corrects_signed = self.is_corrected(agency);
        self.record_form(agency, sent, corrects_signed);
    }

    /// Whether `agency` has decided on its request, which a desk does only with the signed form.
    pub fn is_answered(&self, agency: &str) -> bool {
        use ReleaseState::{Declined, Granted, NoRecord};
        let requested = self.case.requests.get(agency);
        requested.is_some_and(|requested| requested.ticket.memory.latest.is_some())
            || matches!(self.last_seen(agency), Granted | Declined | NoRecord)
    }

    /// Whether a signature is known to cover the request to `agency`.
    pub fn is_signed(&self, agency: &str) -> bool {
        self.sent(agency).is_some() || self.is_corrected(agency) || self.is_answered(agency)
    }

    /// Whether the request to `agency` stands in for one whose form is already signed.
    pub fn is_corrected(&self, agency: &str) -> bool {
        // A format 1 case may list a correction whose form was never signed. Only the agency's
        // answer shows that it was.
        let claimed = self.locator(agency).is_some_and(|locator| self.corrected.contains(&locator));
        self.form(agency).is_some_and(|form| form.corrects_signed)
            || (claimed && self.is_answered(agency))
    }

    /// In whose name the request to `agency` was made.
    pub fn holder(&self, agency: &str) -> Holder {
        let applicant = &self.applicant;
        match (self.case.requests.get(agency), &applicant.other_adult) {
            (Some(requested), Some(other))
                if requested.ticket.request.fits(&other.name, other.birth_date)
                    && !requested.ticket.request.fits(&applicant.name, applicant.birth_date) =>
            {
                Holder::OtherAdult
            }
            _ => Holder::Applicant,
        }
    }

    /// The other adult, if the form for `agency` may name them. A corrected form has no signature
    /// line, so it must not name someone who was added after the signed form was made.
    pub fn other_adult_on_form(&self, agency: &str) -> Option<&OtherAdult> {
        let made = self.case.requests.get(agency)?.made;
        let is_later = self.other_adult_changed.is_some_and(|changed| changed > made);
        self.applicant.other_adult.as_ref().filter(|_| !(is_later && self.is_corrected(agency)))
    }

    /// Permission from `holder` for a form that is made `now`.
    pub fn consent(&self, holder: Holder, now: Timestamp) -> Consent<'_> {
        let consent = self.applicant.consent(self.form_days(), now);
        match (holder, &self.applicant.other_adult) {
            (Holder::OtherAdult, Some(other)) => {
                Consent { name: &other.name, birth_date: other.birth_date, ..consent }
            }
            _ => consent,
        }
    }

    /// Names the other adult in whose name a record may be. Requests stay as they are.
    pub fn set_other_adult(&mut self, other: Option<OtherAdult>, now: Timestamp) {
        if self.applicant.other_adult != other {
            self.applicant.other_adult = other;
            self.other_adult_changed = Some(now);
        }
    }

    /// Makes a request to `agency` in the name of `holder`, in place of any earlier one. It needs
    /// a newly signed form.
    pub fn request(
        &mut self,
        book: &Rulebook,
        agency: &str,
        holder: Holder,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<(), CaseError> {
        self.request_after(&self.clone(), book, agency, holder, now, rng)
    }

    /// Like [`Self::request`], in place of the request that `before` has.
    pub(super) fn request_after(
        &mut self,
        before: &Self,
        book: &Rulebook,
        agency: &str,
        holder: Holder,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<(), CaseError> {
        let mut case = self.case.clone();
        case.request(book, agency, self.consent(holder, now), rng)?;
        before.pass_on_commitment(agency, &mut case);
        self.case = case;
        Ok(())
    }

    /// Has the secret that ends this folder's request to `agency` also end the new one in `case`.
    /// Otherwise the handout that the household already has would withdraw only the old request.
    pub fn pass_on_commitment(&self, agency: &str, case: &mut Case) {
        if let Some((earlier, new)) = self.unwithdrawn(agency).zip(case.requests.get_mut(agency)) {
            new.ticket.request = new.ticket.request.clone().committed_like(earlier);
        }
    }

    /// The request to `agency`, unless it is known to be withdrawn.
    pub(crate) fn unwithdrawn(&self, agency: &str) -> Option<&Request> {
        let ticket = &self.case.requests.get(agency)?.ticket;
        let is_withdrawn =
            self.is_withdrawn(agency) || ticket.memory.latest.is_some_and(|it| it.withdrawn);
        (!is_withdrawn).then_some(&ticket.request)
    }

    /// The agencies whose forms have yet to go out. A case with no record of forms lists none.
    pub(crate) fn unsent(&self) -> Vec<String> {
        let is_unsent = |agency: &&String| {
            self.forms.is_some() && self.sent(agency).is_none() && !self.is_answered(agency)
        };
        self.case.requests.keys().filter(is_unsent).cloned().collect()
    }

    pub(super) fn record_form(
        &mut self,
        agency: &str,
        sent: Option<Timestamp>,
        corrects_signed: bool,
    ) {
        if let Some(locator) = self.locator(agency) {
            let forms = self.forms.get_or_insert_with(BTreeMap::new);
            forms.insert(agency.to_owned(), FormRecord { locator, sent, corrects_signed });
        }
    }

    fn form(&self, agency: &str) -> Option<&FormRecord> {
        self.forms.as_ref()?.get(agency).filter(|form| Some(form.locator) == self.locator(agency))
    }

    pub(crate) fn locator(&self, agency: &str) -> Option<Hash> {
        Some(self.case.requests.get(agency)?.ticket.request.locator())
    }
}
