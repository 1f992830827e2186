//! The open case's tools for assistants, and what the caseworker sees of their use.

mod access;
mod approval;
mod notices;
mod page;
mod scripts;

pub(crate) use access::Access;
pub(crate) use approval::{Approval, Ask};
pub(crate) use notices::Notices;
pub(crate) use page::AssistantPage;
