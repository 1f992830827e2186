//! The broker's tools: what an assistant can do, and what it can never learn.

#![cfg(test)]

mod leaks;
mod lookalikes;
mod offline;
mod real_client;
mod replies;
mod surface;

/// Three people on $31,397, who need Revenue for heating assistance.
const CASE: &str = "open-0098";
