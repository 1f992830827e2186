//! Reading extracts, answering, signing and the register. No browser.
