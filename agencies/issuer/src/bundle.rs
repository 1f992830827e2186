//! Release files for an agency that deploys them to a static host.

use std::io::Write;

use attest::release::{self, ReleaseFile};

/// A zip archive to unpack over the site's folder. Nothing is compressed, since it is ciphertext.
pub fn zip(files: &[ReleaseFile]) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
        for file in files {
            let path = release::path(&file.locator());
            let (mut entry, config) = archive.new_file(path.trim_start_matches('/')).start()?;
            let mut writer = config.wrap(&mut entry);
            writer.write_all(file.as_bytes())?;
            let (_, descriptor) = writer.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()
    };
    write().expect("writing to memory does not fail")
}
