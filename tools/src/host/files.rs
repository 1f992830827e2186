//! A site's own files: its pages, code and keys.

use std::{
    borrow::Cow,
    fs, io,
    path::{Path, PathBuf},
};

use axum::body::Bytes;

pub(super) enum Files {
    /// Read at each request, so that new keys and a rebuild take effect at once.
    Folder(PathBuf),
    Memory(site::Files),
}

impl Files {
    pub(super) fn read(&self, name: &str) -> io::Result<Option<Bytes>> {
        Ok(match self {
            Self::Folder(root) => read_within(root, name)?.map(Bytes::from),
            Self::Memory(files) => files.get(name).map(|bytes| match bytes {
                Cow::Borrowed(embedded) => Bytes::from_static(embedded),
                Cow::Owned(made) => Bytes::copy_from_slice(made),
            }),
        })
    }
}

/// The file `name` under the canonical path `root`, unless a link leads it elsewhere.
pub(super) fn read_within(root: &Path, name: &str) -> io::Result<Option<Vec<u8>>> {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    match root.join(name).canonicalize() {
        Ok(path) if path.starts_with(root) && path.is_file() => fs::read(path).map(Some),
        Err(error) if !matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
            Err(error)
        }
        _ => Ok(None),
    }
}
