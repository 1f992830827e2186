//! One module for each page.

mod case;
mod cases;
mod intake;
mod new_case;
mod sample;
mod settings;
mod transfer;
mod verify;

pub(crate) use case::{Case, Reasoning};
pub(crate) use cases::Cases;
pub(crate) use sample::page as sample;
pub(crate) use settings::page as settings;
pub(crate) use verify::page as verify;

crate::lazy::lazy_view!(pub(crate) fn new_case() in paperwork { yew::html!(<new_case::NewCase />) });
