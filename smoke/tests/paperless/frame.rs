//! The frame and the host.
