//! From a rule pack and agencies' answers to screening results, with no browser.
//!
//! A [`pack::Pack`] and a case's terms make a [`rules::Rules`]. The [`planner`] picks the next
//! question, and the `Screener` writes it to the ledger, asks it and verifies the reply.

pub mod case;
pub mod logic;
pub mod pack;
pub mod planner;
pub mod rules;
pub mod site;
pub mod spreadsheet;
