//! Reviews among several people, each with a workbench in memory.

#![cfg(test)]

mod amending;
mod dishonesty;
mod merging;
mod office;
mod quorum;
mod ratifying;
