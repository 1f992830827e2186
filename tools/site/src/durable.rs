//! Writing files so that a reader, or a crash, meets the old contents or the new and never a mix.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use anyhow::Context;

/// Writes a file that is to be served, and any folders above it.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)
        .and_then(|()| replace_via(folder, path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes in `scratch`, flushes to the disk, and only then gives the file its name.
pub fn replace_via(scratch: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    // An ordinary file, because a web server could not read a temporary one.
    let mut file = tempfile::Builder::new().make_in(scratch, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Makes the names in a folder as durable as the files' contents.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows cannot open a folder as a file.
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
