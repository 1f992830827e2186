//! The agency's side, with a site and a store in memory.

mod any_bytes;
mod cells;
mod files;
mod gathering;
mod granting;
mod impossible;
mod inbox;
mod joint;
mod keys;
mod model;
mod publishing;
mod register;
mod sealing;
mod triage;
mod withdrawal;
mod workbooks;
mod world;
