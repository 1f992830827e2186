//! Removes the releases that have certainly expired.
//!
//! A file does not show its expiry. But a desk grants no request that has more than
//! [`LONGEST_DAYS`] and a day to run, so a file that has been in the folder for longer than that
//! has expired, and so has every file that it replaced.
//!
//! That rests on this computer's clock. If it were a year ahead, a live withdrawal would be pruned,
//! and the grant in an old download could take the empty place. So each pruned release leaves a
//! tombstone, which keeps out the files that it outranked whatever the clock says.

use std::{
    collections::BTreeMap,
    fs::{self, Metadata},
    io::{self, ErrorKind},
    time::SystemTime,
};

use attest::{
    calendar::Timestamp,
    encoding::{Hash, to_json},
    keys::KeySet,
    release::{ReleaseFile, SignedRelease},
    request::LONGEST_DAYS,
};
use serde::{Deserialize, Serialize};
use site::durable;

use super::{Batch, Releases};

/// The longest life of a request, and over a month for clocks that disagree.
pub const KEPT_DAYS: i32 = LONGEST_DAYS + 34;
/// The file's name has its format, so that a later format is another file.
pub(super) const TOMBSTONES: &str = "pruned-1.json";

/// By the hash of each locator, so that the file lists no locator if a host ever serves it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tombstones(BTreeMap<Hash, Tombstone>);

#[derive(Serialize, Deserialize)]
struct Tombstone {
    file: Hash,
    /// None if the file's key no longer counted.
    generation: Option<u32>,
    sequence: u64,
    arrived: Timestamp,
}

impl Tombstones {
    pub(super) fn read(releases: &Releases) -> io::Result<Self> {
        match fs::read(releases.incoming().join(TOMBSTONES)) {
            // Damage here must not hold back a withdrawal. Without its tombstone, an expired file
            // can be published again, and it still answers nothing.
            Ok(json) => Ok(serde_json::from_slice(&json).unwrap_or_default()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(error),
        }
    }

    /// Whether `file` must stay out of its empty place. The pruned file itself may come back if
    /// the clock has been put right, and shows that it was pruned too early.
    pub(super) fn keep_out(
        &self,
        file: &ReleaseFile,
        signed: &SignedRelease,
        now: Timestamp,
    ) -> bool {
        let Some(pruned) = self.0.get(&Hash::of(file.locator().0)) else { return false };
        if pruned.file == file.hash() {
            return has_expired(pruned.arrived, now);
        }
        match pruned.generation {
            Some(generation) => signed.rank() <= (generation, pruned.sequence),
            None => file.sequence() <= pruned.sequence,
        }
    }
}

impl Batch<'_> {
    /// Removes the releases that arrived over [`KEPT_DAYS`] ago, and counts them.
    pub fn prune(&mut self, keys: &KeySet) -> io::Result<usize> {
        let mut expired = Vec::new();
        for entry in fs::read_dir(&self.releases.folder)? {
            let entry = entry?;
            let Ok(locator) = entry.file_name().to_string_lossy().parse::<Hash>() else { continue };
            let arrived = arrival(&entry.metadata()?)?;
            if has_expired(arrived, self.now)
                && let Some(file) = self.releases.current(&locator)?
            {
                let tombstone = Tombstone {
                    file: file.hash(),
                    generation: file.verify(&locator, keys).ok().map(|signed| signed.rank().0),
                    sequence: file.sequence(),
                    arrived,
                };
                self.tombstones.0.insert(Hash::of(locator.0), tombstone);
                expired.push(entry.path());
            }
        }
        if expired.is_empty() {
            return Ok(0);
        }
        // The tombstones reach the disk before any release leaves it.
        let incoming = self.releases.incoming();
        let json = to_json(&self.tombstones);
        durable::replace_via(&incoming, &incoming.join(TOMBSTONES), json.as_bytes())?;
        durable::sync_folder(&incoming)?;
        expired.iter().try_for_each(fs::remove_file)?;
        Ok(expired.len())
    }
}

fn has_expired(arrived: Timestamp, now: Timestamp) -> bool {
    arrived.plus_days(KEPT_DAYS) < now
}

/// A time by which the file was in the folder. Its modification time alone will not do: `unzip`
/// dates a desk's files 1980, and other tools set what they like.
fn arrival(file: &Metadata) -> io::Result<Timestamp> {
    let timestamp = |time: SystemTime| {
        let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        Timestamp::from_unix(seconds.try_into().unwrap_or(i64::MAX))
    };
    #[cfg(unix)]
    let placed = Timestamp::from_unix(std::os::unix::fs::MetadataExt::ctime(file));
    #[cfg(not(unix))]
    let placed = timestamp(file.created()?);
    Ok(placed.max(timestamp(file.modified()?)))
}
