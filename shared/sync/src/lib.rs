//! One mechanism for a broker's office and an agency's clerks to share their work.
//!
//! A member has an [`Identity`], and the [`Roster`] says who is in the team. What is shared is
//! named items, each a set of facts that only grows: see [`Work`]. A [`Team`] signs and encrypts
//! new facts as numbered entries, and exchanges those with a [`host`] or through a file. This crate
//! does not know what a fact means.

#![warn(missing_docs)]

mod cipher;
mod encoding;
mod entry;
mod error;
#[cfg(test)]
mod forgery_tests;
pub mod host;
mod identity;
mod joining;
pub mod outbox;
pub mod protocol;
mod recovery;
mod roster;
mod team;
mod work;

pub use error::SyncError;
pub use identity::{Card, Identity, MemberId, Signature};
pub use joining::{JoinRequest, TeamKey};
pub use recovery::RecoveryKey;
pub use roster::{Member, PersonId, Role, Roster};
pub use team::{Arrival, Membership, Overview, Report, Team};
pub use work::{Contents, Work};
