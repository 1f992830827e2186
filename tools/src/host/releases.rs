//! The folder of an agency's published releases.

mod pruning;
pub(super) mod routes;
mod shared;

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result};
use attest::{
    calendar::Timestamp,
    encoding::Hash,
    keys::{KeySet, SignatureError},
    release::{self, ReleaseError, ReleaseFile, SignedRelease},
};
use site::durable;

pub use self::pruning::KEPT_DAYS;
use self::pruning::Tombstones;
pub(super) use self::shared::SharedReleases;
use super::files::read_within;

/// Holds what is never served: the lock, the files on their way in, and the tombstones of pruned
/// releases. It is inside the folder, which may be a volume of its own, because a rename cannot
/// cross file systems.
const INCOMING: &str = ".incoming";
const LOCK: &str = "lock";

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

/// What an upload must do to take the place of the file that is published.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Succession {
    NameIt,
    /// For a place whose file is no longer served, so that a desk cannot read what to name.
    OutrankIt,
}

impl Succession {
    fn allows(self, upload: &SignedRelease, current: &ReleaseFile, keys: &KeySet) -> bool {
        match self {
            Self::NameIt => upload.may_replace(current, keys),
            Self::OutrankIt => upload.outranks(current, keys),
        }
    }
}

/// What became of a saved file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Stored(Stored),
    /// A file of higher rank is published.
    Outranked,
    /// Another file of the same rank is published, and stays.
    Tied,
    /// It, or a later file for its request, has been pruned.
    Pruned,
    Invalid(ReleaseError),
}

/// The folder, locked while saved files are put into it.
pub struct Batch<'a> {
    releases: &'a Releases,
    tombstones: Tombstones,
    now: Timestamp,
    _lock: File,
}

impl Releases {
    /// The releases of the site in `site`, which must be writable.
    pub fn open(site: &Path) -> Result<Self> {
        let releases = Self::at(site)?;
        releases.check_not_moved()?;
        (releases.prepare_to_write())
            .with_context(|| format!("cannot keep releases in {}", releases.folder.display()))?;
        Ok(releases)
    }

    /// The releases of the site in `site`. Nothing is written, so the disk may be read-only.
    pub(super) fn at(site: &Path) -> io::Result<Self> {
        Ok(Self { folder: path::absolute(site.join(release::FOLDER))? })
    }

    /// Makes the folder if need be, and clears what a killed process left half written.
    pub(super) fn prepare_to_write(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        durable::sync_folder(self.folder.parent().unwrap_or(&self.folder))?;
        let _lock = self.lock()?;
        for entry in fs::read_dir(self.incoming())? {
            let path = entry?.path();
            if !path.ends_with(LOCK) && !path.ends_with(pruning::TOMBSTONES) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    /// Fails if the folder is gone, or if the files in it cannot be reached.
    pub(super) fn check_readable(&self) -> io::Result<()> {
        // Going through the folder needs the same permission as reading a file in it.
        File::open(self.folder.join(Hash::default().to_string())).map(drop).or_else(|error| {
            let is_only_missing = error.kind() == ErrorKind::NotFound && self.folder.is_dir();
            if is_only_missing { Ok(()) } else { Err(error) }
        })
    }

    pub fn read(&self, locator: &Hash) -> io::Result<Option<Vec<u8>>> {
        let name = locator.to_string();
        // Resolving a path takes a system call for each of its parts, and only a link needs it.
        let path = self.folder.join(&name);
        if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            return fs::read(path).map(Some);
        }
        // The folder may be a link to a volume, which may be mounted while the host runs.
        match self.folder.canonicalize() {
            Ok(folder) => read_within(&folder, &name),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Takes an upload: `bytes` are published if one of `keys` signed them for this place and they
    /// name what is there as their predecessor. Once this returns [`Stored`], the file survives a
    /// crash or a power cut.
    pub fn store(
        &self,
        locator: &Hash,
        bytes: Vec<u8>,
        keys: &KeySet,
    ) -> io::Result<Result<Stored, Refusal>> {
        self.store_by(Succession::NameIt, locator, bytes, keys)
    }

    pub(super) fn store_by(
        &self,
        succession: Succession,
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
            Some(current) if !succession.allows(&signed, &current, keys) => {
                return Ok(Err(Refusal::Stale));
            }
            None if Tombstones::read(self)?.keep_out(&file, &signed, crate::now()) => {
                return Ok(Err(Refusal::Stale));
            }
            _ => self.write(&file)?,
        };
        drop(lock);
        // Also for a repeat: whoever wrote the file may have died before getting this far.
        durable::sync_folder(&self.folder)?;
        Ok(Ok(stored))
    }

    /// Starts to publish saved files.
    pub fn batch(&self, now: Timestamp) -> io::Result<Batch<'_>> {
        let lock = self.lock()?;
        Ok(Batch { releases: self, tombstones: Tombstones::read(self)?, now, _lock: lock })
    }

    /// What is published at `locator`. A file that is no release holds nothing back.
    pub fn current(&self, locator: &Hash) -> io::Result<Option<ReleaseFile>> {
        Ok(self.read(locator)?.and_then(|bytes| ReleaseFile::from_bytes(bytes).ok()))
    }

    /// The caller holds the lock, and flushes the folder afterwards.
    fn write(&self, file: &ReleaseFile) -> io::Result<Stored> {
        let path = self.folder.join(file.locator().to_string());
        durable::replace_via(&self.incoming(), &path, file.as_bytes())?;
        Ok(Stored::Now)
    }

    fn incoming(&self) -> PathBuf {
        self.folder.join(INCOMING)
    }

    /// Keeps out other threads and other processes, until it is dropped or its process dies.
    fn lock(&self) -> io::Result<File> {
        // The disk may have been read-only when the host started.
        match fs::create_dir(self.incoming()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
        let file = File::create(self.incoming().join(LOCK))?;
        file.lock()?;
        Ok(file)
    }
}

impl Batch<'_> {
    /// Publishes `file` if it [outranks](SignedRelease::outranks) what is there. Once this returns
    /// [`Outcome::Stored`], the file survives a crash or a power cut.
    pub fn publish(&self, file: &ReleaseFile, keys: &KeySet) -> io::Result<Outcome> {
        let locator = file.locator();
        let current = self.releases.current(&locator)?;
        let signed_current = current.as_ref().and_then(|it| it.verify(&locator, keys).ok());
        let current_rank = signed_current.as_ref().map(SignedRelease::rank);
        let signed = match file.verify(&locator, keys) {
            Ok(signed) => signed,
            // A downloads folder keeps such a file long after the desk has signed it afresh.
            Err(ReleaseError::Signature(SignatureError::CompromisedKey))
                if current_rank.is_some_and(|(_, sequence)| sequence > file.sequence()) =>
            {
                return Ok(Outcome::Outranked);
            }
            Err(error) => return Ok(Outcome::Invalid(error)),
        };
        let stored = match &current {
            Some(current) if current == file => Stored::Already,
            Some(_) if current_rank == Some(signed.rank()) => return Ok(Outcome::Tied),
            Some(current) if !signed.outranks(current, keys) => return Ok(Outcome::Outranked),
            None if self.tombstones.keep_out(file, &signed, self.now) => {
                return Ok(Outcome::Pruned);
            }
            _ => self.releases.write(file)?,
        };
        durable::sync_folder(&self.releases.folder)?;
        Ok(Outcome::Stored(stored))
    }
}
