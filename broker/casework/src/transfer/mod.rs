//! Cases leaving and entering a device as an encrypted stream: one for a colleague, or all of them
//! as a backup. Memory holds one case or one chunk at a time, so a file can be of any size.

mod export;
mod import;
mod items;

pub use export::{ExportReport, export};
pub use import::{ImportError, ImportReport, import};

/// The kind of encrypted file, in every format.
pub const KIND: &str = "file of cases";
