//! The open case's redacted packet: choosing and marking its pages, making and verifying it, and
//! answering an assistant that helps.

mod choosing;
mod finishing;
mod marking;
mod page;
mod printing;
mod questions;
mod selecting;
mod starting;
mod state;
mod workshop;

pub(crate) use page::page;
pub(crate) use questions::Questions;
pub(crate) use state::{forget_document, packet, tools};
