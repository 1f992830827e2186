//! What the review's tools need of the place where they run.

use std::rc::Rc;

use casework::documents::Locker;
use locker::{Denied, review_words::ScreenedWords};
use review::{Review, SignedAct};
use sync::Identity;

/// Where the open case's review is kept.
#[expect(async_fn_in_trait, reason = "a case never leaves its thread")]
pub trait ReviewSource: 'static {
    /// The review as it stands, if the case has one. It is asked often, so it must be quick.
    fn review(&self) -> Option<Rc<Review>>;

    /// The case's documents as they stand.
    fn locker(&self) -> Rc<Locker>;

    /// The work is a [`locker::review_words::screen`]. It is here so that the detector's word lists
    /// can load on demand. It fails with [`Denied::Unreadable`].
    async fn words(&self, review: Rc<Review>) -> Result<Vec<ScreenedWords>, Denied>;

    /// This computer's keys. It fails with [`Denied::NotSaved`].
    async fn identity(&self) -> Result<Identity, Denied>;

    /// Stores an act in the assistant's name. It fails with [`Denied::NotSaved`].
    async fn store(&self, act: SignedAct) -> Result<(), Denied>;
}
