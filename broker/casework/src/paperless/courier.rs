//! Takes signed requests and withdrawals to the agencies' hosts. Sending one twice is harmless.

use std::collections::BTreeMap;

use attest::{
    encoding::Hash,
    inbox::{Failure, NotOffered, Offer, Progress},
    sealed::{SealError, SealedRequest},
    submission::Submission,
    withdrawal::WithdrawalSecret,
};
use rand_core::CryptoRng;

use super::{Milestone, OfficeKeys, Outgoing, Step, Withdrawal};

/// The agencies' hosts, by the agencies' ids.
#[expect(async_fn_in_trait, reason = "a page has one thread")]
pub trait Hosts {
    /// What the agency takes, or `None` if it cannot be reached.
    async fn offer(&self, agency: &str) -> Option<Offer>;

    /// Puts a request in the inbox. That it was there already is a success.
    async fn send(&self, agency: &str, request: &SealedRequest) -> Result<Progress, Failure>;

    /// Succeeds only if the host has stored the withdrawal.
    async fn withdraw(
        &self,
        agency: &str,
        locator: &Hash,
        secret: &WithdrawalSecret,
    ) -> Result<(), Failure>;
}

/// How requests that are signed on screen reach an agency.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// Its host takes them.
    Inbox,
    /// The office saves a file for it.
    File,
}

impl Way {
    /// The way to an agency that makes this offer, or why there is none.
    pub fn of(offer: &Offer, keys: &OfficeKeys) -> Result<Self, NotOffered> {
        if !offer.takes_withdrawable() {
            return Err(NotOffered::PaperOnly);
        }
        keys.for_offer(offer)?;
        Ok(if offer.has_inbox() { Self::Inbox } else { Self::File })
    }
}

/// Why something has not reached an agency. It is kept, to be tried again.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Setback {
    /// The host did not take it.
    #[error(transparent)]
    Host(#[from] Failure),
    /// The agency no longer takes this office's requests.
    #[error(transparent)]
    NotOffered(#[from] NotOffered),
    /// It could not be sealed.
    #[error("The request cannot be sealed: {0}.")]
    Seal(#[from] SealError),
}

impl Setback {
    /// Whether trying again soon may help.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Host(failure) if failure.is_passing())
    }

    /// Whether the agency's site takes no uploads, so that a file or a paper must go instead.
    pub fn is_static_host(&self) -> bool {
        *self == Self::Host(Failure::NoUploads)
    }
}

/// What became of one case's [`Outgoing`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Delivery {
    /// What arrived. Record it in the case.
    pub steps: Vec<Step>,
    /// What did not, by its locator.
    pub setbacks: Vec<(Hash, Setback)>,
}

/// One round of sending. It asks each agency for its offer once, and does not wait again for one
/// that could not be reached.
pub struct Courier<'a, H> {
    hosts: &'a H,
    keys: &'a OfficeKeys,
    offers: BTreeMap<String, Option<Offer>>,
}

impl<'a, H: Hosts> Courier<'a, H> {
    /// Starts a round.
    pub fn new(hosts: &'a H, keys: &'a OfficeKeys) -> Self {
        Self { hosts, keys, offers: BTreeMap::new() }
    }

    /// Sends the withdrawals, and then the requests.
    pub async fn deliver(&mut self, outgoing: &Outgoing, rng: &mut impl CryptoRng) -> Delivery {
        let mut delivery = Delivery::default();
        for withdrawal in &outgoing.withdrawals {
            let sent = self.withdraw(withdrawal).await;
            self.note(&mut delivery, &withdrawal.agency, withdrawal.locator, sent);
        }
        for submission @ Submission { request, .. } in &outgoing.requests {
            let sent = self.send(submission, rng).await;
            self.note(&mut delivery, &request.agency, request.locator(), sent);
        }
        delivery
    }

    async fn withdraw(&mut self, withdrawal: &Withdrawal) -> Result<Milestone, Setback> {
        let Withdrawal { agency, locator, secret, .. } = withdrawal;
        self.offer_with_inbox(agency).await?;
        self.hosts.withdraw(agency, locator, secret).await?;
        Ok(Milestone::Withdrawn)
    }

    async fn send(
        &mut self,
        submission: &Submission,
        rng: &mut impl CryptoRng,
    ) -> Result<Milestone, Setback> {
        let agency = &submission.request.agency;
        let offer = self.offer_with_inbox(agency).await?;
        let sealed = self.keys.seal(submission, &offer, rng)?;
        self.hosts.send(agency, &sealed).await?;
        Ok(Milestone::Sent)
    }

    async fn offer_with_inbox(&mut self, agency: &str) -> Result<Offer, Failure> {
        if !self.offers.contains_key(agency) {
            self.offers.insert(agency.to_owned(), self.hosts.offer(agency).await);
        }
        let offer = self.offers[agency].clone().ok_or(Failure::Unreachable)?;
        if offer.has_inbox() { Ok(offer) } else { Err(Failure::NoUploads) }
    }

    fn note(
        &mut self,
        delivery: &mut Delivery,
        agency: &str,
        locator: Hash,
        sent: Result<Milestone, Setback>,
    ) {
        if sent == Err(Failure::Unreachable.into()) {
            self.offers.insert(agency.to_owned(), None);
        }
        match sent {
            Ok(milestone) => delivery.steps.push(Step::new(agency, locator, milestone)),
            Err(setback) => delivery.setbacks.push((locator, setback)),
        }
    }
}

impl OfficeKeys {
    /// Encrypts a request to the agency that makes `offer`, and signs it with a key that it takes.
    pub fn seal(
        &self,
        submission: &Submission,
        offer: &Offer,
        rng: &mut impl CryptoRng,
    ) -> Result<SealedRequest, Setback> {
        let (key, recipient) = self.for_offer(offer)?;
        Ok(SealedRequest::seal(submission, recipient, key, rng)?)
    }
}
