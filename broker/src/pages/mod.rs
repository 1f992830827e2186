//! One module for each page.

mod case;
mod cases;
mod intake;
mod sample;
mod settings;
mod transfer;
mod verify;

pub(crate) use case::{Case, Delete, Details, Handout, LedgerPage, Renew, save_receipt};
pub(crate) use cases::Cases;
pub(crate) use intake::NewCase;
pub(crate) use sample::Sample;
pub(crate) use settings::Settings;
pub(crate) use verify::Verify;
