//! The parts of `attestry publish`: finding the files that a desk saved, and deploying them.

pub(crate) mod saved;
pub(crate) mod vercel;
