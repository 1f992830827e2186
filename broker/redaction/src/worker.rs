//! What a page asks of the document reader's worker, to write and verify a redacted PDF. The
//! messages are framed as those of [`pagetext::ReaderRequest`] are.

use serde::{Deserialize, Serialize};

use crate::{RedactedPage, proof::Expectations};

/// One piece of work. Each reply is a `Result` whose error is an [`pagetext::Unreadable`].
#[derive(Serialize, Deserialize)]
pub enum RedactionRequest {
    /// Adds a page to the file. The reply is how many words were left out because they cannot be seen.
    AddPage {
        /// What to write.
        page: RedactedPage,
        /// Its index in the document that is open, unless it is only text.
        original: Option<usize>,
        /// Whether to leave out its colours.
        in_grey: bool,
    },
    /// Ends the file, which comes as a buffer after the reply.
    Finish {
        /// The name and the text of a JSON file to attach.
        attachment: Option<(String, String)>,
    },
    /// Comes with a finished file, and searches its streams.
    StartVerifying(Expectations),
    /// Checks its next page, with OCR if the models are loaded.
    VerifyPage,
    /// The reply is the [`Report`](crate::proof::Report).
    FinishVerifying,
}
