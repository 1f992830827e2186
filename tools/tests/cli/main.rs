//! The `attestry` command, run as its users run it, in a folder outside the checkout.

#![cfg(test)]

mod build;
mod check;
mod cycles;
mod demo;
mod dependencies;
mod doctor;
mod exports;
mod handout;
mod host;
mod inbox;
mod massachusetts;
mod models;
mod object_store;
mod office;
#[cfg(unix)]
mod operating;
mod papers;
mod publish;
mod read;
mod redact;
mod releases;
mod s3;
mod scan;
mod seaweedfs;
mod simulate;
mod stated;
#[cfg(unix)]
mod team;
mod vercel;
mod verify;
