//! Case review: proposals, seconds, objections and the quorum. No browser.
//!
//! Each act is signed for one case, and kept as a field of that case's history. A [`Review`] is
//! what those acts come to under the office's roster, and is the same on every computer that has
//! them. A [`Signer`] makes the next act, if the review's rules allow it.

#![warn(missing_docs)]

mod act;
mod caveat;
mod change;
mod evidence;
mod limits;
mod maker;
mod proposal;
mod quorum;
mod ratification;
mod reading;
mod signer;
mod vote;

pub use crate::{
    act::{SignedAct, has_acts},
    caveat::Caveat,
    change::{Change, changes},
    evidence::{Citation, Evidence, Standing},
    limits::{
        Input, Invalid, LONGEST_BODY, LONGEST_MODEL, LONGEST_NOTE, LONGEST_TITLE, MOST_CITATIONS,
    },
    maker::Maker,
    proposal::{Amendment, Conclusion, Proposal, State},
    quorum::{DEFAULT_SECONDS, SECONDS_SETTING, Tally},
    ratification::Ratification,
    reading::{Fault, Opening, Rejected, Review},
    signer::{Refused, Signer},
    vote::{Stand, Vote, Weight},
};
