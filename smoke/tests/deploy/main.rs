//! Sites as they are installed, built and deployed.

#![cfg(test)]

mod harness;
mod install;
mod nginx;
mod packs;
mod rebuild;
mod served;
mod size;
mod stored;
mod vercel;
mod walk;
