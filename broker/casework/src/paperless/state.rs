//! What a case's history says of its requests without paper.

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    household::HouseholdLink,
    request::{LONGEST_DAYS, Request},
    submission::Submission,
    watch::Memory,
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use screening::case::{Case, Requested};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::{Milestone, SECRET, SIGNED, Step, StoredSigning};
use crate::{
    fields::values::{StoredWithdrawal, WITHDRAWAL},
    folder::Folder,
    history::History,
};

/// One case's signed forms, and how far each has come.
#[derive(Debug, Clone, Copy)]
pub struct Paperless<'a> {
    folder: &'a Folder,
    history: &'a History,
}

/// What a case has yet to get to the agencies.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Outgoing {
    /// The signed requests that have not gone out, by any way.
    pub requests: Vec<Submission>,
    /// The withdrawals that no host has confirmed.
    pub withdrawals: Vec<Withdrawal>,
}

/// A withdrawal that was made at the workbench, ready for the agency's host. It names nobody.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Withdrawal {
    /// The agency's id.
    pub agency: String,
    /// The locator of the request.
    pub locator: Hash,
    /// What ends it.
    pub secret: WithdrawalSecret,
    /// When the household withdrew.
    pub at: Timestamp,
}

impl Outgoing {
    /// Whether there is nothing to send.
    pub fn is_empty(&self) -> bool {
        self.requests.is_empty() && self.withdrawals.is_empty()
    }

    /// Leaves out what has ended by itself.
    pub(crate) fn without_expired(mut self, now: Timestamp) -> Self {
        self.requests.retain(|submission| now < submission.request.expires);
        self.withdrawals.retain(|withdrawal| now < withdrawal.at.plus_days(LONGEST_DAYS));
        self
    }
}

/// Puts a [withdrawable](Paperless::withdrawable) request in place of the one that it was made from,
/// if the case still has that one.
pub fn adopt(case: &mut Case, request: &Request) {
    let Some(Requested { ticket, .. }) = case.requests.get_mut(&request.agency) else { return };
    if ticket.request != *request && ticket.request.clone().committed_like(request) == *request {
        ticket.request = request.clone();
        ticket.memory = Memory::default();
    }
}

impl<'a> Paperless<'a> {
    /// `folder` is what `history` comes to.
    pub fn new(folder: &'a Folder, history: &'a History) -> Self {
        Self { folder, history }
    }

    /// Whether the household has ever signed on screen.
    pub fn is_used(self) -> bool {
        self.values(SECRET).next().is_some()
    }

    /// Whether the request to `agency` stands, and no signature of either kind covers it.
    pub fn needs_signature(self, agency: &str, now: Timestamp) -> bool {
        self.standing(agency).is_some_and(|request| now < request.expires)
            && !self.folder.is_signed(agency)
            && self.signed(agency).is_none()
    }

    /// The request to `agency` with its form, if that was signed on screen. A correction comes with
    /// the form that covers it.
    pub fn signed(self, agency: &str) -> Option<Submission> {
        let request = self.request(agency).filter(|request| request.commitment().is_some())?;
        let is_corrected = self.folder.is_corrected(agency);
        let covers = |signed: &Request| {
            let is_same_permission =
                signed.commitment() == request.commitment() && signed.expires == request.expires;
            signed == request || (is_corrected && is_same_permission)
        };
        let stored = self.values(&format!("{SIGNED}/{agency}")).filter_map(StoredSigning::read);
        let mut submission =
            stored.map(|it| it.submission).filter(|it| covers(&it.request)).last()?;
        if submission.request != *request {
            submission.corrects = Some(submission.request.locator());
            submission.request = request.clone();
        }
        Some(submission)
    }

    /// When the request to `agency` first reached `milestone`, on any colleague's workbench.
    pub fn reached(self, agency: &str, milestone: Milestone) -> Option<Timestamp> {
        self.when(&Step::new(agency, self.request(agency)?.locator(), milestone))
    }

    pub(crate) fn when(self, step: &Step) -> Option<Timestamp> {
        let field = step.field();
        self.history.acts().find(|act| act.fields.contains_key(&field)).map(|act| act.at)
    }

    /// Everything that is still to be sent, whether or not it has expired.
    pub fn outgoing(self) -> Outgoing {
        if !self.is_used() {
            return Outgoing::default();
        }
        let mut outgoing = Outgoing::default();
        for (agency, requested) in self.folder.case.requests.iter() {
            let has_gone = self.folder.sent(agency).is_some() || self.folder.is_answered(agency);
            if self.standing(agency).is_some() && !has_gone {
                outgoing.requests.extend(self.signed(agency));
            }
            // A withdrawal also ends a request that a colleague made without knowing of it.
            if let Some(at) = requested.withdrawn_here {
                let locator = requested.ticket.request.locator();
                outgoing.withdrawals.extend(self.unconfirmed(agency, locator, at));
            }
        }
        for (agency, StoredWithdrawal { locator, here }) in self.withdrawals() {
            let is_listed = outgoing.withdrawals.iter().any(|it| it.locator == locator);
            if !is_listed && let Some(at) = here {
                outgoing.withdrawals.extend(self.unconfirmed(agency, locator, at));
            }
        }
        outgoing
    }

    /// The withdrawal to send, unless the host has confirmed it or the case has no secret for it.
    fn unconfirmed(self, agency: &str, locator: Hash, at: Timestamp) -> Option<Withdrawal> {
        let step = Step::new(agency, locator, Milestone::Withdrawn);
        if self.when(&step).is_some() {
            return None;
        }
        let secret = self.secrets().find_map(|secret| secret.for_locator(agency, &locator))?;
        Some(Withdrawal { agency: step.agency, locator, secret, at })
    }

    /// `request` as one that the household can withdraw by itself. `None` until the case has a secret.
    pub fn withdrawable(self, request: Request) -> Option<Request> {
        if request.commitment().is_some() {
            return Some(request);
        }
        // A secret that has been shown would end the new request at once.
        let is_unspent = |secret: &WithdrawalSecret| {
            !self.withdrawals().any(|(_, stored)| secret.fits(&stored.locator))
        };
        let household = self.secret()?;
        let mut rounds = (0..=u8::MAX).map(|round| household.for_agency(&request.agency, round));
        let secret = rounds.find(is_unspent)?;
        Some(request.committed_to(&secret))
    }

    /// The link to the household's own page, unless no request stands. A case that has only paper
    /// forms has no secret, and takes `spare`, which withdraws nothing.
    pub fn link(self, language: &str, spare: &HouseholdSecret) -> Option<HouseholdLink> {
        let mut link = HouseholdLink::new(self.secret().unwrap_or_else(|| spare.clone()), language);
        // On screen a household chooses among agencies, and those that it left out are not asked.
        let is_left_out = |request: &Request| {
            self.is_used()
                && request.commitment().is_none()
                && !self.folder.is_signed(&request.agency)
        };
        for request in self.standing_requests().filter(|request| !is_left_out(request)) {
            link.add(request);
        }
        (!link.asked.is_empty()).then_some(link)
    }

    /// The household's secret. If two colleagues each made one, this is the one that ends more of
    /// the standing requests.
    fn secret(self) -> Option<HouseholdSecret> {
        let misses = |secret: &HouseholdSecret| {
            let committed = self.standing_requests().filter(|it| it.commitment().is_some());
            committed.filter(|it| secret.for_locator(&it.agency, &it.locator()).is_none()).count()
        };
        self.secrets().min_by_key(misses)
    }

    fn secrets(self) -> impl Iterator<Item = HouseholdSecret> {
        self.values(SECRET).filter_map(|value| HouseholdSecret::deserialize(value).ok())
    }

    /// Every withdrawal of either kind, with its agency.
    fn withdrawals(self) -> impl Iterator<Item = (&'a str, StoredWithdrawal)> {
        self.fields(WITHDRAWAL).filter_map(|(rest, value)| {
            Some((rest.split_once('/')?.0, StoredWithdrawal::deserialize(value).ok()?))
        })
    }

    fn request(self, agency: &str) -> Option<&'a Request> {
        Some(&self.folder.case.requests.get(agency)?.ticket.request)
    }

    /// The request to `agency`, unless it was withdrawn or is for other terms than the case's.
    pub fn standing(self, agency: &str) -> Option<&'a Request> {
        self.folder.case.followed(agency).and(self.folder.unwithdrawn(agency))
    }

    fn standing_requests(self) -> impl Iterator<Item = &'a Request> {
        self.folder.case.requests.keys().filter_map(move |agency| self.standing(agency))
    }

    fn values(self, prefix: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.fields(prefix).map(|(_, value)| value)
    }

    /// The fields under `prefix`, oldest first, each with the rest of its name. None is ever
    /// replaced, so the entries can be read as they are.
    fn fields(self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        let prefix = format!("{prefix}/");
        let fields = self.history.assignments();
        fields.filter_map(move |(name, value)| Some((name.strip_prefix(&prefix)?, value)))
    }
}
