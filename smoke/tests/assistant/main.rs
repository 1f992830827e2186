//! The broker's tools: what an assistant can do, and what it can never learn.

#![cfg(test)]

mod approval;
mod cancelling;
mod documents;
mod history;
mod leaks;
mod lookalikes;
mod offline;
mod packet;
mod real_client;
mod replies;
mod schemas;
mod surface;
mod switching;

/// Three people on $31,397, who need Revenue for heating assistance.
const CASE: &str = "open-0098";

/// The label of the box that switches assistant access on.
const AGREED: &str = "The household has agreed";
