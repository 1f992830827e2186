//! An agency's releases in an object store, which several hosts share.
//!
//! In place of the folder's lock, each write is on condition that the release is still the one that
//! was read. A host that loses that race reads again, and judges the upload against the winner.

use std::{fs, io, sync::Arc, thread};

use anyhow::{Context, Result, ensure};
use attest::{
    encoding::Hash,
    keys::{KeySet, SignatureError},
    release::{self, ReleaseFile},
};
use reqwest::Url;
use site::durable;
use tokio::sync::Semaphore;
use tracing::{info, warn};

use super::{Refusal, Releases, Stored, Succession};
use crate::host::{bucket::Bucket, inbox};

/// A file in the releases folder, with the address of the store that has taken the folder's place.
const MOVED_TO: &str = ".store";
/// Each lost race is another host's success, so this many in a row mean a faulty store.
const MOST_ATTEMPTS: usize = 10;
const COPIES_AT_ONCE: usize = 16;
/// Further polls wait their turn, so that a store that cannot keep up still has room for a
/// withdrawal. If it answers in 30 ms, this allows over 4,000 polls a second.
const POLLS_AT_ONCE: usize = 128;

/// An object's bytes, if it exists.
type Found = io::Result<Option<Vec<u8>>>;

pub(in crate::host) struct SharedReleases {
    bucket: Arc<Bucket>,
    polls: Semaphore,
}

impl SharedReleases {
    /// Opens the store at `url`. The first time, this copies in the releases of `folder`: a place
    /// that was left empty would take back a grant that has been withdrawn.
    pub(in crate::host) fn open(url: &Url, folder: &Releases, keys: &KeySet) -> Result<Self> {
        let has_moved = folder.moved_to()?.as_deref() == Some(address(url));
        if !has_moved {
            folder.check_not_moved()?;
        }
        let bucket = Arc::new(Bucket::open(url)?);
        let shared = Self { bucket, polls: Semaphore::new(POLLS_AT_ONCE) };
        if !has_moved {
            shared
                .copy_in(folder, keys)
                .context("cannot copy the folder's releases to the store")?;
            if let Err(error) =
                durable::replace(&folder.folder.join(MOVED_TO), address(url).as_bytes())
            {
                warn!("The folder is now out of date, but cannot be marked so: {error:#}");
            }
        }
        Ok(shared)
    }

    pub(in crate::host) fn bucket(&self) -> Arc<Bucket> {
        self.bucket.clone()
    }

    pub(in crate::host) fn read(&self, locator: &Hash) -> Found {
        Ok(self.bucket.read(&name(locator))?.map(|object| object.bytes))
    }

    /// Reads the release and the household's withdrawal side by side. This holds no thread, and
    /// stops when its client hangs up, so a backlog never outlives the frames that wait for it.
    pub(super) async fn poll(&self, locator: &Hash) -> (Found, Found) {
        let _turn = self.polls.acquire().await.expect("the semaphore is never closed");
        tokio::join!(self.fetch(name(locator)), self.fetch(inbox::withdrawal_object(locator)))
    }

    async fn fetch(&self, name: String) -> Found {
        Ok(self.bucket.fetch(&name).await?.map(|object| object.bytes))
    }

    /// Like [`Releases::store`].
    pub(in crate::host) fn store_by(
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
        match file.verify(locator, keys) {
            Ok(signed) => self.write(&file, keys, |it| succession.allows(&signed, it, keys)),
            Err(error) => Ok(Err(error.into())),
        }
    }

    /// Publishes `file`, unless there is a release already that it may not replace.
    fn write(
        &self,
        file: &ReleaseFile,
        keys: &KeySet,
        may_replace: impl Fn(&ReleaseFile) -> bool,
    ) -> io::Result<Result<Stored, Refusal>> {
        let name = name(&file.locator());
        for _ in 0..MOST_ATTEMPTS {
            let (bytes, version) =
                self.bucket.read(&name)?.map(|it| (it.bytes, it.version)).unzip();
            if let Some(current) = bytes.and_then(|it| ReleaseFile::from_bytes(it).ok()) {
                if current == *file {
                    return Ok(Ok(Stored::Already));
                }
                // Another host had a newer key. Anything may replace a file that no trusted key
                // signed, so here an old grant would beat that key's withdrawal.
                if matches!(keys.trusted(current.key()), Err(SignatureError::UnknownKey)) {
                    return Err(io::Error::other(
                        "the store has a release signed by a key that this host lacks. Run \
                         `attestry publish --keys` on every host's folder",
                    ));
                }
                if !may_replace(&current) {
                    return Ok(Err(Refusal::Stale));
                }
            }
            if self.bucket.replace(&name, version, file.as_bytes())? {
                return Ok(Ok(Stored::Now));
            }
        }
        Err(io::Error::other("the store keeps refusing a write whose condition holds"))
    }

    /// Copies each release that outranks the store's. Doing so again changes nothing.
    fn copy_in(&self, folder: &Releases, keys: &KeySet) -> io::Result<()> {
        let locators = folder.locators()?;
        if locators.is_empty() {
            return Ok(());
        }
        info!(
            "Copying {} of the folder to the store.",
            attest::text::counted(locators.len(), "release")
        );
        let copy = |locator: &Hash| {
            let Some(file) = folder.current(locator)?.filter(|it| it.locator() == *locator) else {
                return Ok(());
            };
            let outranks = |current: &ReleaseFile| {
                file.verify(locator, keys).is_ok_and(|it| it.outranks(current, keys))
            };
            self.write(&file, keys, outranks).map(drop)
        };
        thread::scope(|scope| {
            let shares = locators.chunks(locators.len().div_ceil(COPIES_AT_ONCE));
            let threads: Vec<_> =
                shares.map(|share| scope.spawn(|| share.iter().try_for_each(copy))).collect();
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("copying does not panic"))
        })
    }
}

impl Releases {
    /// Fails if a store has taken this folder's place, and so has later files than it.
    pub(in crate::host) fn check_not_moved(&self) -> Result<()> {
        let store = self.moved_to()?.unwrap_or_default();
        ensure!(
            store.is_empty(),
            "This site's releases have moved to {store}, and its folder may hold grants that have \
             since been withdrawn. Serve it with `attestry host --store {store}`, and let the desk \
             upload there. To leave that store, copy its releases back and delete {}.",
            self.folder.join(MOVED_TO).display()
        );
        Ok(())
    }

    fn moved_to(&self) -> Result<Option<String>> {
        let file = self.folder.join(MOVED_TO);
        let address = file.is_file().then(|| fs::read_to_string(&file)).transpose();
        address.with_context(|| format!("cannot read {}", file.display()))
    }

    fn locators(&self) -> io::Result<Vec<Hash>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        Ok(entries.iter().filter_map(|it| it.file_name().to_string_lossy().parse().ok()).collect())
    }
}

fn address(url: &Url) -> &str {
    url.as_str().trim_end_matches('/')
}

fn name(locator: &Hash) -> String {
    format!("{}/{locator}", release::FOLDER)
}
