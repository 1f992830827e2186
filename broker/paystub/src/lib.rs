//! Reads the gross pay, and how often it is paid, from a pay stub's words. No browser.

#![warn(missing_docs)]
