//! The broker's tools for assistants. No browser.
