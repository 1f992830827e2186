//! The Revenue agency's site.
