//! A folder as the fields of its history: `write` gives the fields that a change sets, and `read`
//! the folder that a history comes to.

mod read;
pub(crate) mod values;
mod write;

pub(crate) use read::CurrentFields;
pub(crate) use write::{changes, of_format_1, of_new_case};
