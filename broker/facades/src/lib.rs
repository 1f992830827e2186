//! The broker's tools for assistants, with no browser.
//!
//! They compose screenings and never forward an agency's tool. No tool takes a threshold, submits
//! an application, grants a release or returns a record, and the applicant's name and birth date
//! are not even within this crate's reach.

mod approval;
mod arguments;
mod cancellation;
mod case;
mod case_switch;
mod catalogue;
mod ledger;
mod output;
mod reply;
mod results;
mod suggestion;
mod surface;

pub use approval::{Proposal, Verdict};
pub use cancellation::Cancellation;
pub use catalogue::Facade;
pub use reply::{LONGEST_REPLY, access_off};
pub use surface::{Activity, Change, Surface};
