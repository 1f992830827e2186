//! `attestry publish`: a clerk's one step on a host that takes no uploads.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use attest::{
    keys::KeySet,
    release::{self, ReleaseFile},
    text::counted,
};
use site::{folder, manifest::Manifest};
use zip::ZipArchive;

use crate::host::{
    Host,
    releases::{Releases, Stored},
};

/// A file that should be a release, with the name to call it by.
type Saved = (String, Result<ReleaseFile>);

#[derive(clap::Args)]
pub(super) struct Options {
    /// An agency's folder from `attestry build`, such as dist/revenue
    site_dir: PathBuf,
    /// The zip archives or release files that the desk saved, or folders to look for them in
    #[arg(required_unless_present_any = ["keys", "vercel"])]
    releases: Vec<PathBuf>,
    /// Also publish the public keys that the desk saved
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Then run `vercel deploy --prod` in the folder that holds the releases
    #[arg(long)]
    vercel: bool,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let manifest = Manifest::read(&self.site_dir)?;
        ensure!(
            !manifest.is_broker(),
            "The broker has no releases or keys. Name an agency's site."
        );
        if let Some(file) = &self.keys {
            let set = folder::add_keys(&self.site_dir, file)?;
            println!("keys: {}", counted(set.keys.len(), "trusted key"));
        }
        let (keys, releases) =
            (Host::open(&self.site_dir)?.keys()?, Releases::open(&self.site_dir)?);
        let mut refused = 0;
        for (name, file) in self.saved_files(&keys)? {
            match file.and_then(|file| publish(&file, &releases, &keys)) {
                Ok(outcome) => println!("{name}: {outcome}"),
                Err(error) => {
                    eprintln!("{name}: refused: {error:#}");
                    refused += 1;
                }
            }
        }
        // One bad file must not hold back somebody else's withdrawal.
        if self.vercel {
            self.deploy(&manifest)?;
        }
        ensure!(refused == 0, "{} could not be published.", counted(refused, "file"));
        Ok(())
    }

    /// Oldest first. In a folder, whatever is not a release is passed over.
    fn saved_files(&self, keys: &KeySet) -> Result<Vec<Saved>> {
        let mut files = Vec::new();
        for path in &self.releases {
            let cannot_read = || format!("cannot read {}", path.display());
            if path.is_dir() {
                for entry in fs::read_dir(path).with_context(cannot_read)? {
                    let found = read(&entry?.path()).unwrap_or_default();
                    files.extend(found.into_iter().filter(|(_, file)| file.is_ok()));
                }
            } else {
                files.extend(read(path).with_context(cannot_read)?);
            }
        }
        files.sort_by_cached_key(|(_, file)| rank(file.as_ref().ok()?, keys));
        Ok(files)
    }

    fn deploy(&self, manifest: &Manifest) -> Result<()> {
        let apart = manifest.releases_origin.is_some();
        let folder = self.site_dir.join(if apart { release::FOLDER } else { "" });
        ensure!(
            folder.join(".vercel").exists(),
            "{} is not linked to a Vercel project. Run `vercel link` in it, once.",
            folder.display()
        );
        let vercel = which::which("vercel").context("The vercel command is not installed")?;
        let status = Command::new(vercel)
            .args(["deploy", "--prod", "--yes"])
            .current_dir(folder)
            .status()?;
        ensure!(status.success(), "Vercel did not deploy, so nothing new is live. Run this again.");
        if apart && self.keys.is_some() {
            eprintln!(
                "The keys are part of the site and not of its releases. Deploy the site too."
            );
        }
        Ok(())
    }
}

/// A release file, or each file of a zip archive.
fn read(path: &Path) -> Result<Vec<Saved>> {
    let (name, file) = (path.display(), File::open(path)?);
    if path.extension().is_none_or(|extension| extension != "zip") {
        return Ok(vec![(name.to_string(), release_in(file))]);
    }
    let mut archive = ZipArchive::new(file)?;
    let entries = (0..archive.len()).map(|index| {
        let entry = archive.by_index(index).map_err(anyhow::Error::from);
        (format!("{name}, file {}", index + 1), entry.and_then(release_in))
    });
    Ok(entries.collect())
}

fn release_in(source: impl Read) -> Result<ReleaseFile> {
    let mut bytes = Vec::new();
    source.take(release::SIZE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(ReleaseFile::from_bytes(bytes)?)
}

fn rank(file: &ReleaseFile, keys: &KeySet) -> Option<(u32, u64)> {
    Some(file.verify(&file.locator(), keys).ok()?.rank())
}

fn publish(file: &ReleaseFile, releases: &Releases, keys: &KeySet) -> Result<&'static str> {
    let own = file.verify(&file.locator(), keys)?.rank();
    // A downloads folder keeps the grant long after its withdrawal has gone out.
    if releases.current(&file.locator())?.is_some_and(|current| rank(&current, keys) > Some(own)) {
        return Ok("replaced by a later file");
    }
    Ok(match releases.store(&file.locator(), file.as_bytes().to_vec(), keys)?? {
        Stored::Now => "published",
        Stored::Already => "published already",
    })
}
