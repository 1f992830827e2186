//! The open case's tools for assistants, and what the caseworker sees of their use.

mod access;
mod approval;
mod notices;
mod page;
mod plan;
mod review;
mod scripts;
mod state;

use access::Access;
pub(crate) use approval::Approval;
pub(crate) use notices::Notices;
pub(crate) use page::page;
pub(crate) use state::{end_access, give_access, tool_names};
