//! How far a case has come, and the one thing to do next.
//!
//! A [`Situation`] holds plain facts about a case. It gives each [`Step`] a [`Status`], and chooses
//! the next [`Action`].
#![warn(missing_docs)]

mod action;
mod situation;
mod status;

pub use action::Action;
pub use situation::{Release, ReviewStage, Sending, Situation};
pub use status::{Status, Step};
