//! Signing on screen, and sending.
