//! The Health agency's site.
