//! Requests without paper: what a household signs on screen, and its way to the agencies.
//!
//! A [`Form`] words one request, for paper and for the screen alike. Once it is signed it is a
//! [`Submission`](attest::submission::Submission), which stays in the case's history. [`Paperless`]
//! reads from there how far each request has come and what is [`Outgoing`], and a [`Courier`] takes
//! that to the agencies under the [`OfficeKeys`].
#![warn(missing_docs)]

mod courier;
pub(crate) mod fields;
mod form;
mod keys;
mod signers;
mod state;

pub use courier::{Courier, Delivery, Hosts, Setback, Way};
pub use fields::{Milestone, Step};
pub use form::{Fact, Form, FormText, RequestingOffice, declared, line, ways_to_reach};
pub use keys::{OFFICE_KEYS, OfficeKeys};
pub use signers::{Signer, Signing, SigningMistake};
pub use state::{Outgoing, Paperless, Withdrawal, adopt};
