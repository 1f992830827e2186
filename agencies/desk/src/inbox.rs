//! Keeps the queue in step with the inbox at the agency's host, while the desk is unlocked.

use std::rc::Rc;

use attest::{
    encoding::Hash,
    inbox::{Failure, Listing, Offer},
    keys::KeySet,
    sealed::SealedRequest,
};
use issuer::office::{Inbox, InboxError};
use ui::later::{Job, NotLoaded, keep_trying};
use wasm_split_helpers::wasm_split;
use web::inbox::Clerk;

use crate::desk::{DeskState, InboxState};

const BETWEEN_CHECKS_MS: u32 = 5000;
/// What the site offers is read again every five minutes.
const CHECKS_PER_OFFER: u32 = 60;

/// Runs until the desk is locked.
pub(crate) async fn keep_checking(desk: Rc<DeskState>) {
    keep_trying(|| desk.closed.get(), async || checking(desk.clone()).await).await;
}

#[wasm_split(queue, fallible)]
fn checking(desk: Rc<DeskState>) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move {
        if let Err(error) = desk.office.load_queue().await {
            desk.inbox.failure.replace(Some(error.to_string()));
            return Err(error.into());
        }
        for count in (0..CHECKS_PER_OFFER).cycle().take_while(|_| !desk.closed.get()) {
            check(&desk, count == 0).await;
            web::Sleep::new(BETWEEN_CHECKS_MS).await;
        }
        Ok(())
    }))
}

/// Checks the inbox, unless a check is under way. With `afresh`, it reads the site's keys too.
pub(crate) async fn check(desk: &DeskState, afresh: bool) {
    let InboxState { is_checking, was_checked, failure, .. } = &desk.inbox;
    if is_checking.replace(true) {
        return;
    }
    let outcome = try_check(desk, afresh).await;
    is_checking.set(false);
    let failed = outcome.err().map(|error| error.to_string());
    let is_first = !was_checked.replace(true);
    if failure.replace(failed.clone()) != failed || is_first {
        desk.refresh();
    }
}

async fn try_check(desk: &DeskState, afresh: bool) -> Result<(), InboxError> {
    desk.office.tidy_queue().await?;
    if afresh || desk.inbox.offer.borrow().is_none() {
        read_offer(desk).await?;
        desk.office.retry_refused();
    }
    let Some(host) = Host::of(desk) else { return Ok(()) };
    match desk.office.check_inbox(&host, &desk.schema().agency).await {
        Err(InboxError::Host(Failure::NoUploads)) => Ok(()),
        outcome => outcome,
    }
}

/// Reads what the site offers, and drops the requests that its keys no longer vouch for.
pub(crate) async fn read_offer(desk: &DeskState) -> Result<Offer, InboxError> {
    let offer = web::inbox::offer("").await.ok_or(Failure::Unreachable)?;
    let dropped = desk.office.drop_disowned(&desk.schema().agency, &offer.broker_keys).await?;
    desk.inbox.disowned.update(|before| before + dropped);
    if desk.inbox.offer.replace(Some(offer.clone())).as_ref() != Some(&offer) {
        desk.refresh();
    }
    Ok(offer)
}

/// Takes a request out of the queue with no decision. One in the inbox goes for every clerk.
pub(crate) async fn remove(
    desk: &DeskState,
    locator: Hash,
    is_in_inbox: bool,
) -> Result<(), InboxError> {
    if is_in_inbox {
        Host::of(desk).ok_or(Failure::Unreachable)?.clear(&[locator]).await?;
    }
    desk.office.dequeue(&[locator]).await?;
    desk.office.forget_refused(&locator);
    Ok(())
}

struct Host<'a> {
    desk: &'a DeskState,
    clerk: Clerk,
}

impl<'a> Host<'a> {
    /// The host, if it has an inbox and serves a key of this desk's.
    fn of(desk: &'a DeskState) -> Option<Self> {
        desk.inbox.offer.borrow().as_ref().filter(|offer| offer.has_inbox())?;
        let served = desk.office.served()?;
        let key = desk.office.keyring().signer(&served)?.clone();
        served.trusted(key.public().id()).ok()?;
        Some(Self { desk, clerk: Clerk::new(&desk.schema().agency, key) })
    }
}

impl Inbox for Host<'_> {
    async fn list(&self) -> Result<Listing, Failure> {
        self.clerk.list().await
    }

    async fn broker_keys(&self) -> Result<KeySet, Failure> {
        let offer = read_offer(self.desk).await.or(Err(Failure::Unreachable))?;
        Ok(offer.broker_keys)
    }

    async fn fetch(&self, locators: &[Hash]) -> Result<Vec<SealedRequest>, Failure> {
        self.clerk.fetch(locators).await
    }

    async fn clear(&self, locators: &[Hash]) -> Result<(), Failure> {
        self.clerk.clear(locators).await
    }
}
