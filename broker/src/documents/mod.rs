//! The open case's documents: adding, reading, viewing and citing them, and sharing their pages
//! with an assistant.

mod adding;
mod approval;
mod brief;
mod cards;
mod drag;
mod evidence;
mod list;
mod models;
mod page;
mod pay;
mod queue;
mod reader;
mod readings;
mod samples;
mod search;
mod sharing;
mod sheet;
mod sources;
mod spot;
mod viewer;

pub(crate) use approval::PageApproval;
pub(crate) use brief::page as brief;
pub(crate) use page::page;
pub(crate) use samples::{SampleDocuments, Script, add_samples};
pub(crate) use sharing::tools;
pub(crate) use sources::{
    awaiting_decision, is_documented, provisional_status, sources_of_pays, what_would_help,
};
