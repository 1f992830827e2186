//! Members and a host, all in memory.

#![cfg(test)]

mod by_file;
mod faulty_host;
mod formats;
mod members;
mod office;
mod sharing;
