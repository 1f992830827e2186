//! Requests, releases, answers and the frame's state machine, as their users meet them.

#![cfg(test)]

mod envelope;
mod exchange;
mod expression;
mod formats;
mod inference;
mod json;
mod names;
mod ranges;
mod records;
mod release;
mod request;
mod schema;
mod sealed;
mod short;
mod watch;
mod withdrawal;
