//! An agency's side of Attestry, with no browser.
//!
//! An [`extract::Extract`] gives a record, and [`answers`] works out a request's questions from it.
//! An [`office::Office`] signs what staff decide with its [`keyring::Keyring`], keeps it in the
//! [`register::Register`], and sees it published. Requests that come in bulk wait in its
//! [`queue::Queue`].

pub mod answers;
pub mod backup;
pub mod bundle;
pub mod coverage;
pub mod demo;
mod deprecated;
pub mod disclosure;
pub mod extract;
mod format;
pub mod keyring;
pub mod office;
pub mod queue;
pub mod register;
