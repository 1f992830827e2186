//! Objects that are written once, as files in a folder.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use site::durable::sync_folder;
use sync::host::Objects;
use tempfile::NamedTempFile;

use super::listed::{Listed, ListedObjects};

pub(super) struct FolderObjects(PathBuf);

impl FolderObjects {
    /// The folder is made when the first object is.
    pub(super) fn at(folder: &Path) -> io::Result<Self> {
        path::absolute(folder).map(Self)
    }
}

impl Objects for FolderObjects {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.0.join(name)))
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<bool> {
        let path = self.0.join(name);
        let folder = path.parent().unwrap_or(&self.0);
        let new_folders = folder.ancestors().take_while(|it| !it.exists()).count();
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        let is_new = match file.persist_noclobber(&path) {
            Err(lost) if lost.error.kind() == ErrorKind::AlreadyExists => false,
            other => other.map(|_| true)?,
        };
        // A name survives a power cut only once the folder that holds it has been flushed.
        folder.ancestors().take(1 + new_folders).try_for_each(sync_folder)?;
        Ok(is_new)
    }

    fn delete_folder(&self, folder: &str) -> io::Result<()> {
        let path = self.0.join(folder);
        let removed = unless_missing(fs::remove_dir_all(&path))?;
        removed.and(path.parent()).map_or(Ok(()), sync_folder)
    }
}

impl ListedObjects for FolderObjects {
    fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        let mut listed = Vec::new();
        for entry in unless_missing(fs::read_dir(self.0.join(folder)))?.into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            // A file on its way in has a hidden name, and any file may be deleted meanwhile.
            if !name.starts_with('.')
                && let Some(file) = unless_missing(entry.metadata())?
            {
                listed.push(Listed { name, written: file.modified()? });
            }
        }
        Ok(listed)
    }

    fn delete(&self, name: &str) -> io::Result<()> {
        let path = self.0.join(name);
        unless_missing(fs::remove_file(&path))?.and(path.parent()).map_or(Ok(()), sync_folder)
    }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
