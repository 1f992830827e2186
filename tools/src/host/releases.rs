//! The folder of an agency's published releases.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use attest::{
    encoding::Hash,
    keys::KeySet,
    release::{self, ReleaseError, ReleaseFile},
};
use site::durable;

/// Holds the lock and the files on their way in. It is inside the folder, which may be a volume of
/// its own, because a rename cannot cross file systems.
const INCOMING: &str = ".incoming";

pub struct Releases {
    folder: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    Now,
    Already,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Invalid(#[from] ReleaseError),
    #[error("it does not replace the release that is published now")]
    Stale,
}

impl Releases {
    /// The releases of the site in `site`. Clears what a killed process left half written.
    pub fn open(site: &Path) -> Result<Self> {
        let folder = site.join(release::FOLDER);
        let open = || {
            fs::create_dir_all(folder.join(INCOMING))?;
            durable::sync_folder(site)?;
            let releases = Self { folder: folder.canonicalize()? };
            let _lock = releases.lock()?;
            for entry in fs::read_dir(folder.join(INCOMING))? {
                let path = entry?.path();
                if !path.ends_with("lock") {
                    fs::remove_file(path)?;
                }
            }
            io::Result::Ok(releases)
        };
        open().with_context(|| format!("cannot keep releases in {}", folder.display()))
    }

    pub fn read(&self, locator: &Hash) -> io::Result<Option<Vec<u8>>> {
        super::read_within(&self.folder, &locator.to_string())
    }

    /// Publishes `bytes` if one of `keys` signed them for this place and they replace what is
    /// there. Once this returns [`Stored`], the file survives a crash or a power cut.
    pub fn store(
        &self,
        locator: &Hash,
        bytes: Vec<u8>,
        keys: &KeySet,
    ) -> io::Result<Result<Stored, Refusal>> {
        let file = match ReleaseFile::from_bytes(bytes) {
            Ok(file) => file,
            Err(error) => return Ok(Err(error.into())),
        };
        let signed = match file.verify(locator, keys) {
            Ok(signed) => signed,
            Err(error) => return Ok(Err(error.into())),
        };
        let lock = self.lock()?;
        let stored = match self.current(locator)? {
            Some(current) if current == file => Stored::Already,
            Some(current) if !signed.may_replace(&current, keys) => return Ok(Err(Refusal::Stale)),
            _ => {
                let path = self.folder.join(locator.to_string());
                durable::replace_via(&self.folder.join(INCOMING), &path, file.as_bytes())?;
                Stored::Now
            }
        };
        drop(lock);
        // Also for a repeat: whoever wrote the file may have died before getting this far.
        durable::sync_folder(&self.folder)?;
        Ok(Ok(stored))
    }

    /// What is published at `locator`. A file that is no release holds nothing back.
    pub fn current(&self, locator: &Hash) -> io::Result<Option<ReleaseFile>> {
        Ok(self.read(locator)?.and_then(|bytes| ReleaseFile::from_bytes(bytes).ok()))
    }

    /// Keeps out other threads and other processes, until it is dropped or its process dies.
    fn lock(&self) -> io::Result<File> {
        let file = File::create(self.folder.join(INCOMING).join("lock"))?;
        file.lock()?;
        Ok(file)
    }
}
