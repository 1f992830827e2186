//! What the demo keeps between runs, so that a browser's saved cases go on working.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use attest::encoding::to_json;
use serde::{Serialize, de::DeserializeOwned};
use tempfile::NamedTempFile;

/// A later format starts afresh in a folder of its own, since nothing here is worth migrating.
const FORMAT: &str = "demo-1";

pub(super) struct StateFolder {
    pub(super) folder: PathBuf,
}

impl StateFolder {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let folder = folder.join(FORMAT);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self { folder })
    }

    /// The value that is kept as `name`, which `make` gives the first time. Only its owner can
    /// read the file, and of two demos that race, both go on with the winner's.
    pub(super) fn keep<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let path = self.folder.join(name).with_extension("json");
        if !path.exists() {
            let json = to_json(&make()?);
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
                let mut file = NamedTempFile::new_in(&self.folder)?;
                file.write_all(json.as_bytes())?;
                match file.persist_noclobber(&path) {
                    Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => Err(lost.error),
                    _ => Ok(()),
                }
            };
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&path)?)?);
        read().with_context(|| format!("cannot read {}; delete it to start afresh", path.display()))
    }
}
