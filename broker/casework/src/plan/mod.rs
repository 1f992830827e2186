//! What matters most to a household, and the order of programs that follows from it.
//!
//! The household gives each [`Criterion`] a [`Weight`], and each program has a [`Score`] on each.
//! [`Plan::order`] puts the programs with the most points first. A person changes a plan with
//! [`decide`]. An assistant can only [`propose`] a score, which changes no order.
#![warn(missing_docs)]

mod defaults;
mod order;
mod reason;
mod scale;
pub(crate) mod stored;

pub use defaults::DefaultScore;
pub use order::{RankedProgram, Rating};
pub use reason::Reason;
pub use scale::{Criterion, Score, Weight};
pub use stored::{Decision, LONGEST_REASON, Plan, Proposal, decide, exists, propose};
