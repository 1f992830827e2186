//! One module for each page.

mod case;
mod cases;
mod intake;
mod new_case;
mod sample;
mod settings;
mod transfer;
mod verify;

pub(crate) use case::{Reasoning, page as case, preload as preload_case};
pub(crate) use cases::Cases;
pub(crate) use new_case::page as new_case;
pub(crate) use sample::page as sample;
pub(crate) use settings::page as settings;
pub(crate) use verify::page as verify;
