//! An agency's desk, as its staff use it.
