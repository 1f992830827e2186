//! Turns PDFs, pictures and text files into words and pixels. No browser.

#![warn(missing_docs)]
