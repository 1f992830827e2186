//! The agency's side, with a site and a store in memory.

mod any_bytes;
mod cells;
mod files;
mod granting;
mod keys;
mod publishing;
mod register;
mod workbooks;
mod world;
