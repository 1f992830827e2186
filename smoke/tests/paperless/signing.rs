//! Signing and sending.
