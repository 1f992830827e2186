//! The clerk's queue.
