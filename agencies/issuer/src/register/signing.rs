//! Seals a decision in a file, with a sequence number that outranks the files before it.
//!
//! A host that takes uploads accepts only a file that names the one it holds, so no clerk replaces
//! a withdrawal unseen. Saved files are published later and in any order, and the highest number
//! wins. For those, every desk starts a request at the same number and gives a withdrawal a lead.

use attest::{
    calendar::Timestamp,
    encoding::{Hash, random_bytes},
    keys::SigningKey,
    release::{Link, ReleaseError, ReleaseFile},
};
use rand_core::CryptoRng;
use screening::site::Publishing;

use super::{Release, release::Stamp};

/// How far ahead a withdrawal's sequence number starts, so that it outranks any grants that
/// colleagues make without having seen it.
const WITHDRAWAL_LEAD: u64 = 1 << 16;

/// A key, and how the files that it signs reach the host.
#[derive(Clone, Copy)]
pub(crate) struct Signer<'a> {
    pub key: &'a SigningKey,
    pub publishing: Publishing,
}

impl<'a> Signer<'a> {
    pub(super) fn for_upload(key: &'a SigningKey) -> Self {
        Self { key, publishing: Publishing::Put }
    }
}

impl Release {
    /// Prepares a file for the entry just recorded. It replaces `over` or, without that, what the
    /// host held at the last look.
    pub(crate) fn prepare(
        &mut self,
        over: Option<Link>,
        signer: Signer,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<(), ReleaseError> {
        let presumed = self.on_host().map(|replaces| Link { after: 0, replaces });
        self.seal(self.entries.len() - 1, over.or(presumed), signer, now, rng).map(drop)
    }

    /// Prepares a file for an entry that replaces `host` and outranks every file so far. An
    /// `after` of 0 in `host` means that its file gives no number that can be trusted.
    pub(super) fn seal(
        &mut self,
        index: usize,
        host: Option<Link>,
        signer: Signer,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<ReleaseFile, ReleaseError> {
        let own = self.last_stamp().map(|last| Link { after: last.sequence, replaces: last.hash });
        let highest = host.iter().chain(&own).map(|link| link.after).max();
        let mut after = match highest {
            Some(after @ 1..) => after,
            _ => self.first_number(signer.publishing, rng),
        };
        if signer.publishing == Publishing::Files && self.entries[index].is_withdrawal() {
            after = after.saturating_add(WITHDRAWAL_LEAD);
        }
        let replaces = host.or(own).map_or_else(|| Hash(random_bytes(rng)), |link| link.replaces);
        let link = Some(Link { after, replaces });
        let decision = &self.entries[index].decision;
        let file = ReleaseFile::seal_after(self.request(), decision, link, signer.key, now, rng)?;
        self.entries[index].add(Stamp::of(&file));
        self.prepared = Some(file.clone());
        Ok(file)
    }

    /// Forty-eight bits that the host cannot predict, so one file does not show how many came
    /// before it. More would not stay exact as a JSON number.
    fn first_number(&self, publishing: Publishing, rng: &mut impl CryptoRng) -> u64 {
        let bytes = match publishing {
            Publishing::Put => random_bytes(rng),
            Publishing::Files => {
                let request = self.request().to_bytes();
                Hash::of([b"attestry first sequence 1", &request[..]].concat()).prefix()
            }
        };
        u64::from_be_bytes(bytes) >> 16
    }

    fn last_stamp(&self) -> Option<&Stamp> {
        self.entries.iter().flat_map(|entry| &entry.files).max_by_key(|stamp| stamp.sequence)
    }
}
