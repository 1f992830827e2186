//! The worker's part in writing and verifying a redacted PDF.

use std::mem;

use documents::{Document, Ocr};
use js_sys::{Array, Uint8Array};
use pagetext::Unreadable;
use redacted_pdf::{Verifier, Writer};
use redaction::worker::RedactionRequest;
use wasm_bindgen::prelude::*;

use crate::reply;

#[derive(Default)]
pub(crate) struct Redacting {
    writer: Writer,
    verifier: Option<Verifier>,
}

impl Redacting {
    /// `document` is the one that is open, and `file` gives the bytes that came with the request.
    pub(crate) fn answer(
        &mut self,
        request: RedactionRequest,
        document: Option<&Document>,
        ocr: Option<&Ocr>,
        file: impl FnOnce() -> Vec<u8>,
    ) -> Result<Array, JsValue> {
        let too_soon = || JsError::new("No file is open.");
        match request {
            RedactionRequest::AddPage { page, original, in_grey } => {
                let original =
                    original.map(|index| Ok::<_, JsError>((document.ok_or_else(too_soon)?, index)));
                reply(&self.writer.add_page(&page, original.transpose()?, in_grey))
            }
            RedactionRequest::Finish { attachment } => {
                let attachment = attachment.as_ref().map(|(name, json)| (&name[..], &json[..]));
                let bytes = mem::take(&mut self.writer).finish(attachment);
                let reply = reply(&Ok::<_, Unreadable>(()))?;
                reply.push(&Uint8Array::from(&bytes[..]));
                Ok(reply)
            }
            RedactionRequest::StartVerifying(expectations) => {
                let opened = Verifier::open(file(), expectations);
                reply(&opened.map(|verifier| self.verifier = Some(verifier)))
            }
            RedactionRequest::VerifyPage => {
                reply(&self.verifier.as_mut().ok_or_else(too_soon)?.check_page(ocr))
            }
            RedactionRequest::FinishVerifying => {
                reply(&Ok::<_, Unreadable>(self.verifier.take().ok_or_else(too_soon)?.finish()))
            }
        }
    }
}
