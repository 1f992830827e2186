//! The tools' JSON Schemas, derived from their input and reply types.

mod derive;
mod input;
mod names;
mod output;
pub(crate) mod words;

pub(crate) use input::{CASE_ID, input, with_case_id};
pub(crate) use names::QuestionName;
pub use names::{AgencyName, Keyed, ProgramName};
pub(crate) use output::{output, reply, require};
