//! Finds the releases that a desk saved, among whatever else a downloads folder holds.
//!
//! A file is judged by its contents first, since browsers and people rename, unpack and zip again.
//! One that cannot be read is a problem if it may be the desk's, because it may hold a withdrawal.

use std::{
    fs::{self, File},
    io::{self, Cursor, Read, Seek},
    path::Path,
};

use attest::{
    encoding::Hash,
    release::{self, ReleaseError, ReleaseFile},
};
use site::{headers::file_of, manifest};
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

/// How each entry of a zip archive starts, and so how the archive does.
const ZIP_ENTRY: &[u8] = b"PK\x03\x04";
/// Where the first entry's name starts.
const ZIP_ENTRY_NAME: usize = 30;
/// How much of a file is read to tell what it is. It is more than a release.
const HEAD: usize = 2 * release::SIZE;
/// The most that is read of an archive within an archive, which is 30,000 releases or so.
const LARGEST_INNER_ZIP: u64 = 256 << 20;
const SAVE_AGAIN: &str = "Save the files again at the desk, and delete this copy";

/// A release, with the name to call it by.
pub(crate) struct Saved {
    pub(crate) name: String,
    pub(crate) file: ReleaseFile,
}

/// Something that should have given a release and did not.
pub(crate) struct Problem {
    pub(crate) name: String,
    pub(crate) cause: String,
}

/// What has been found so far.
pub(crate) struct Search {
    /// Part of the name that the agency's desk gives its archives.
    desk_stem: String,
    pub(crate) saved: Vec<Saved>,
    pub(crate) problems: Vec<Problem>,
    /// Places that could not be searched or held nothing, with no sign of a release in them.
    pub(crate) warnings: Vec<String>,
}

impl Search {
    pub(crate) fn for_agency(agency: &str) -> Self {
        Self {
            desk_stem: format!("{agency}-releases"),
            saved: Vec::new(),
            problems: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Searches a file or a folder that the clerk named.
    pub(crate) fn add(&mut self, path: &Path) {
        let name = path.display().to_string();
        let before = self.count();
        if path.is_dir() {
            self.folder(path);
            if self.count() == before {
                self.warnings.push(format!("{name} holds no releases."));
            }
        } else if let Err(error) = self.file(path) {
            self.problem(&name, format!("it cannot be read: {error}"));
        } else if self.count() == before {
            self.problem(&name, "it is not a release, nor a zip archive that holds one".to_owned());
        }
    }

    /// How many releases and problems have been found.
    pub(crate) fn count(&self) -> usize {
        self.saved.len() + self.problems.len()
    }

    fn problem(&mut self, name: &str, cause: String) {
        self.problems.push(Problem { name: name.to_owned(), cause });
    }

    fn folder(&mut self, root: &Path) {
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_worth_a_look(entry)) {
            match entry {
                // Opening a pipe or a device could wait for ever. A link to a file is followed.
                Ok(entry) if entry.path().is_file() => {
                    if let Err(error) = self.file(entry.path()) {
                        self.unreadable(entry.path(), &error, false);
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let was_named = error.depth() == 0;
                    let error = error.into_io_error().unwrap_or_else(|| io::Error::other("a loop"));
                    self.unreadable(&path, &error, was_named);
                }
            }
        }
    }

    fn unreadable(&mut self, path: &Path, error: &io::Error, was_named: bool) {
        let name = path.display().to_string();
        let is_release_folder = file_name(path).starts_with(release::FOLDER);
        let may_be_ours = is_release_folder
            || is_release_path(path)
            || is_zip_name(path)
            || file_name(path).contains(&self.desk_stem);
        if was_named || may_be_ours {
            self.problem(&name, format!("it cannot be read: {error}"));
        } else {
            self.warnings.push(format!("{name} was not searched: {error}."));
        }
    }

    fn file(&mut self, path: &Path) -> io::Result<()> {
        let name = path.display().to_string();
        let mut file = File::open(path)?;
        let head = read_head(&mut file)?;
        if starts_as_release(&head) || is_release_path(path) {
            self.release(&name, head);
        } else if head.starts_with(ZIP_ENTRY) || is_zip_name(path) || self.is_desk_zip(path) {
            match ZipArchive::new(io::BufReader::new(file)) {
                Ok(archive) => self.archive(&name, path, archive, true),
                Err(error) if self.may_be_our_damaged_zip(path, &head) => {
                    let cause = format!("the zip archive is damaged or cut short ({error})");
                    self.problem(&name, format!("{cause}. {SAVE_AGAIN}"));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn release(&mut self, name: &str, bytes: Vec<u8>) {
        let length = bytes.len();
        match ReleaseFile::from_bytes(bytes) {
            Ok(file) => self.saved.push(Saved { name: name.to_owned(), file }),
            Err(error @ ReleaseError::Format(_)) => self.problem(name, error.to_string()),
            Err(_) => {
                let fault = if length < release::SIZE { "cut short" } else { "damaged" };
                self.problem(name, format!("the release is {fault}. {SAVE_AGAIN}"));
            }
        }
    }

    /// Mail programs put several attachments into one archive, so the desk's archives are also
    /// looked for within one that `is_outermost`.
    fn archive(
        &mut self,
        name: &str,
        path: &Path,
        mut archive: ZipArchive<impl Read + Seek>,
        is_outermost: bool,
    ) {
        let before = self.count();
        for index in 0..archive.len() {
            let entry_name = format!("{name}, file {}", index + 1);
            let inner = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
            // Some Windows tools write backslashes.
            let inner = inner.replace('\\', "/");
            let inner = Path::new(&inner);
            if inner.iter().any(|part| is_mac_metadata(&part.to_string_lossy())) {
                continue;
            }
            let is_inner_zip = is_outermost && self.is_desk_zip(inner);
            let mut read = || {
                let mut entry = archive.by_index(index)?;
                if is_inner_zip {
                    let mut bytes = Vec::new();
                    entry.take(LARGEST_INNER_ZIP).read_to_end(&mut bytes)?;
                    self.archive(&entry_name, inner, ZipArchive::new(Cursor::new(bytes))?, false);
                } else if is_release_path(inner) || entry.size() == release::SIZE as u64 {
                    let bytes = read_head(&mut entry)?;
                    if is_release_path(inner) || starts_as_release(&bytes) {
                        self.release(&entry_name, bytes);
                    }
                }
                zip::result::ZipResult::Ok(())
            };
            if let Err(error) = read()
                && (is_inner_zip || is_release_path(inner) || self.is_desk_zip(path))
            {
                let cause = format!("it is damaged, or cannot be unpacked ({error})");
                self.problem(&entry_name, format!("{cause}. {SAVE_AGAIN}"));
            }
        }
        if self.count() == before && self.is_desk_zip(path) {
            self.problem(name, format!("the zip archive holds no release. {SAVE_AGAIN}"));
        }
    }

    /// Whether the name is one that the desk's archive may have been given, such as
    /// `revenue-releases (2).ZIP` or `revenue-releases.zip.crdownload`.
    fn is_desk_zip(&self, path: &Path) -> bool {
        let name = file_name(path);
        name.contains(&self.desk_stem) && name.contains(".zip")
    }

    /// A damaged `.zip` is passed over only if what is left of it shows that it is another's.
    fn may_be_our_damaged_zip(&self, path: &Path, head: &[u8]) -> bool {
        let holds_release = (0..head.len()).any(|start| starts_as_release(&head[start..]));
        let first_name = head.strip_prefix(ZIP_ENTRY).and(head.get(ZIP_ENTRY_NAME..));
        let folder = format!("{}/", release::FOLDER);
        let is_ours = |name: &[u8]| name.iter().zip(folder.as_bytes()).all(|(a, b)| a == b);
        let is_anothers = first_name.is_some_and(|name| !is_ours(name));
        self.is_desk_zip(path) || holds_release || (is_zip_name(path) && !is_anothers)
    }
}

/// Leaves out the metadata of macOS, hidden folders such as the trash, and built sites, whose
/// releases are not the clerk's saved files.
fn is_worth_a_look(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_site = || fs::exists(entry.path().join(file_of(manifest::PATH))).unwrap_or(false);
    let is_skipped_folder = entry.file_type().is_dir() && (name.starts_with('.') || is_site());
    !is_mac_metadata(&name) && !is_skipped_folder
}

fn is_mac_metadata(name: &str) -> bool {
    name.eq_ignore_ascii_case("__MACOSX") || name.starts_with("._")
}

/// In lower case.
fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Whether the path ends as one in the desk's archive does, even in a folder that was unpacked as
/// `releases 2`.
fn is_release_path(path: &Path) -> bool {
    let folder = file_name(path.parent().unwrap_or(path));
    folder.contains(release::FOLDER) && file_name(path).parse::<Hash>().is_ok()
}

/// A text that starts with "ATTESTRY" has a letter where a release has its format's number.
fn starts_as_release(bytes: &[u8]) -> bool {
    let format = bytes.strip_prefix(release::MAGIC).and_then(<[u8]>::first);
    format.is_some_and(|format| format.is_ascii_control() && !format.is_ascii_whitespace())
}

fn read_head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(HEAD as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
