//! The tools for assistants, with no browser.

#![cfg(test)]

mod office;
mod replies;
