//! The open case's review.
