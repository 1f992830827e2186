//! The tools for assistants, with no browser.

#![cfg(test)]

mod history;
mod office;
mod plugging_in;
mod replies;
