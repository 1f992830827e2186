//! What a household reads, in any language.
//!
//! Translations are Fluent files. When a site is built, a [`files::Library`] checks them and
//! compiles each language into a [`Catalog`]. A page loads the catalog that a case needs, and a
//! [`Wording`] words that case's papers with it.

#![warn(missing_docs)]

mod catalog;
#[cfg(not(target_arch = "wasm32"))]
pub mod files;
mod message;
pub mod office;
mod tag;
mod template;
mod words;

pub use catalog::Catalog;
pub use message::Message;
pub use tag::{LanguageTag, NotATag};
pub use template::{fill, long_date};
pub use words::Wording;
