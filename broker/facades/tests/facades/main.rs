//! The tools for assistants, with no browser.

#![cfg(test)]

mod documents;
mod explaining;
mod history;
mod office;
mod packet;
mod plan;
mod plugging_in;
mod replies;
