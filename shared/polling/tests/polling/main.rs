//! The frame's reads, against a simulated host and network in virtual time.

#![cfg(test)]

mod conditional;
mod network;
mod retries;
mod sitting;
