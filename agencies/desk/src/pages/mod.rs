//! One module for each page.

pub(crate) mod backup;
pub(crate) mod extract;
pub(crate) mod home;
pub(crate) mod keys;
pub(crate) mod publishing;
pub(crate) mod queue;
pub(crate) mod register;
pub(crate) mod request;
pub(crate) mod settings;
pub(crate) mod setup;
