//! The open case's documents: adding, reading, viewing and citing them, and sharing their pages
//! with an assistant.

mod adding;
mod approval;
mod brief;
mod cards;
pub(crate) mod deciding;
mod drag;
mod evidence;
mod list;
pub(crate) mod models;
mod page;
mod pay;
mod queue;
pub(crate) mod reader;
pub(crate) mod readings;
mod samples;
mod search;
mod sharing;
pub(crate) mod sheet;
mod sources;
mod spot;
mod viewer;

pub(crate) use approval::PageApproval;
pub(crate) use brief::page as brief;
pub(crate) use evidence::line_choice;
pub(crate) use page::DocumentsPage;
pub(crate) use samples::{SampleDocuments, Script, add_sample_file, add_samples};
pub(crate) use sharing::new_gate;
pub(crate) use sources::{is_documented, provisional_status, sources_of_pays, what_would_help};
pub(crate) use spot::{document_href, page_link};
