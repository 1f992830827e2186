//! What a browser is told about a tool.

use serde_json::Value;

/// A tool as it is registered with the browser.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Facade {
    /// The name that an assistant calls.
    pub name: String,
    /// The tool's name for people.
    pub title: String,
    /// Tells an assistant what the tool does and when to use it.
    pub description: String,
    /// The JSON Schema of the input, `case_id` included.
    pub input_schema: Value,
    /// The JSON Schema of every reply, failures included.
    pub output_schema: Value,
    /// Screening is not read-only: each question that it asks is a disclosure, kept in the ledger.
    pub read_only: bool,
    /// A call can do what nobody can undo: disclose an answer, or replace a release.
    pub consequential: bool,
    /// A successful reply holds free text that neither the site nor its rule pack wrote.
    pub untrusted_content: bool,
}
