//! Compiles schemas and rule packs, and writes sites.
//!
//! A [`Project`] is an `attestry.toml` and the files that it names. Checking those gives its
//! [`Rules`]. A [`Site`] is the prebuilt pages with those rules as JSON, so building one takes no
//! compiler. Everything that a server must do for it follows from its [`manifest::Manifest`].

mod agency_main;
mod assemble;
pub mod built_in;
pub mod config;
mod deprecated;
pub mod durable;
pub mod folder;
pub mod headers;
mod key_files;
mod languages;
pub mod manifest;
mod nginx;
pub mod offer;
pub mod origin;
pub mod pages;
mod papers;
mod project;
mod rules;
mod service_worker;
pub mod source;
mod starter;
mod vercel;

pub use crate::{
    agency_main::build_agency,
    assemble::{Extras, Files, Site, pack_path},
    papers::Papers,
    project::Project,
    rules::Rules,
    starter::Starter,
};
