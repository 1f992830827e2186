//! A case's documents: search, citations, and the pages released to an assistant. No browser.

#![warn(missing_docs)]
