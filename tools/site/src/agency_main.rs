//! The `main` of an agency's crate.

use std::{path::Path, process::ExitCode};

use crate::{Project, Starter, config::FILE, folder};

/// The whole of an agency's crate: builds its site into `dist`, from the current folder's
/// `attestry.toml` or, without one, for loopback.
pub fn build_agency(name: &str) -> ExitCode {
    let build = || {
        let project = if Path::new(FILE).exists() {
            Project::read(Path::new(FILE))?
        } else {
            eprintln!("There is no {FILE} here, so the site is built for this computer only.");
            Starter::of(&Project::here_or_default()?).project()?
        };
        folder::build(&project, name, &Path::new("dist").join(name))
    };
    match build() {
        Ok(manifest) => {
            println!("dist/{name}\t{}", manifest.origin);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
