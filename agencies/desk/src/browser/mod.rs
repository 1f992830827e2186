//! The desk's dealings with the browser, apart from drawing pages.

pub(crate) mod folder;
pub(crate) mod frame;
mod module;
pub(crate) mod reading;
pub(crate) mod scanned_file;
pub(crate) mod scanning;
