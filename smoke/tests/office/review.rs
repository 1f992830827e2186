//! Case review.
