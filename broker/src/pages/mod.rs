//! One module for each page.

mod case;
mod cases;
mod intake;
mod new_case;
mod sample;
mod settings;
mod transfer;
mod verify;

pub(crate) use case::{
    AskAgain, Case, Delete, Details, Handout, LedgerPage, Reasoning, Renew, save_receipt,
};
pub(crate) use cases::Cases;
pub(crate) use new_case::NewCase;
pub(crate) use sample::Sample;
pub(crate) use settings::Settings;
pub(crate) use verify::Verify;
