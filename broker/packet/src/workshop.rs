//! What a packet needs of the place where it is made.

use std::rc::Rc;

use casework::history::Occurrence;
use futures_util::future::LocalBoxFuture;
use redaction::proof::Report;
use screening::ledger::Actor;

use crate::{Basis, Contents, Draft, Listed, Made};

/// The most pages of documents in one packet, so that the finished file can be opened and verified.
pub const MOST_PAGES: usize = 300;

/// Something that a [`Workshop`] does.
pub type Work<'a, T> = LocalBoxFuture<'a, Result<T, Stopped>>;

/// The open case, and the means to write and verify a PDF.
pub trait Workshop {
    /// `draft` in the case as it stands, unless the case has been closed.
    fn basis(&self, draft: Draft) -> Option<Basis>;

    /// Marks every page. The work is a [`Contents::new`].
    fn contents(&self, draft: Draft) -> Work<'_, Rc<Contents>>;

    /// The work is a [`Contents::findings`]. It is here so that its word lists can load on demand.
    fn findings(&self, draft: Draft) -> Work<'_, Vec<Listed>>;

    /// Writes the PDF.
    fn write(&self, contents: Rc<Contents>) -> Work<'_, Made>;

    /// Runs the verifier on it.
    fn verify(&self, made: Rc<Made>) -> Work<'_, Report>;

    /// Asks the agencies whether the case's releases still stand.
    fn check_releases(&self) -> Work<'_, ()>;

    /// Stores the draft, or erases it.
    fn save(&self, draft: Option<Draft>) -> Work<'_, ()>;

    /// Adds to the case's history.
    fn record(&self, actor: Actor, occurrence: Occurrence) -> Work<'_, ()>;

    /// Gives the caseworker the file.
    fn deliver(&self, file: &redaction::proof::VerifiedPacket) -> Result<(), Stopped>;

    /// The draft, the step or the waiting question has changed.
    fn changed(&self);
}

/// Why a step was not taken.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The marks or the case changed meanwhile, or an earlier step was never taken.
    #[error("The marks or the case have changed, so the packet must be made again.")]
    Outdated,
    /// This many pages have a picture that nobody has checked.
    #[error(
        "OCR has not read the pictures on {0} of the pages. The caseworker must look at each, and say so."
    )]
    UncheckedPictures(usize),
    /// The chosen documents have this many pages.
    #[error("The documents have {0} pages, and a packet takes {MOST_PAGES}. Choose fewer.")]
    TooManyPages(usize),
    /// One thing is done, or asked, at a time.
    #[error("Another step is under way. Wait for it to end.")]
    Busy,
    /// It is not among those that were listed.
    #[error("There is no such finding.")]
    NoSuchFinding,
    /// The caseworker stopped it.
    #[error("The work was cancelled.")]
    Cancelled,
    /// Reading, writing or storing failed. The cause may name a file, so it is not for an assistant.
    #[error("{0}")]
    Failed(String),
}
