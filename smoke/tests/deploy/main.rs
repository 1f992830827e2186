//! Sites as they are built and deployed.

mod harness;
