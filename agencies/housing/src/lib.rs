//! The Housing agency's site.
