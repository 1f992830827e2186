//! From a rule pack and agencies' answers to screening results, with no browser.
//!
//! A [`pack::Pack`] and a case's terms make its [`rules::Rules`]. The [`screener::Screener`] has
//! the [`planner`] pick a question, writes it to the [`ledger`], asks it and verifies the reply.
//! [`findings::Findings`] holds what is known so far, and gives the results.

pub mod case;
mod deprecated;
pub mod findings;
pub mod guidance;
pub mod income;
pub mod ledger;
pub mod local;
pub mod logic;
pub mod pack;
mod pack_check;
pub mod planner;
pub mod receipt;
mod release_state;
pub mod rules;
pub mod screener;
pub mod sentences;
pub mod site;
pub mod spreadsheet;
