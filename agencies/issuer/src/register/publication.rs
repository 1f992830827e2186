//! Compares a release with what the host holds, and works out what, if anything, to send.
//!
//! A file that the register does not know is a colleague's, and may be a withdrawal. So only a
//! withdrawal goes over it by itself, and only a withdrawal is sent again to a host that lost it.

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    keys::{KeySet, SigningKey},
    release::{Link, ReleaseError, ReleaseFile},
    request::Request,
};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use super::{Act, Entry, Release, Subject, release::Stamp, signing::Signer};

/// How the standing decision relates to the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Publication {
    /// It is recorded, and the host does not serve it yet.
    Prepared,
    /// The same bytes were read back from the host.
    Live,
    /// A colleague's file reached the host first.
    Collided,
    /// It was live, and a colleague has since published something else.
    Superseded,
    /// It was live, and the host has gone back to an older file or to none.
    Lost,
}

/// What the last look at the host showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Finding {
    pub entry: Hash,
    pub held: Option<Hash>,
    pub publication: Publication,
}

#[derive(Debug, Clone, Copy)]
pub struct Keys<'a> {
    pub signer: &'a SigningKey,
    /// The keys whose files count: the desk's and the site's, less those that either disowns.
    pub trusted: &'a KeySet,
    /// What the site serves, which is all that a frame goes by.
    pub served: &'a KeySet,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PublishError {
    #[error("The release cannot be signed: {0}.")]
    Seal(#[from] ReleaseError),
    #[error(
        "A colleague has signed this release with a newer key. Get that key through your team, or from their latest backup."
    )]
    NewerKey,
}

/// The host's file, with its rank if a trusted key signed it.
#[derive(Clone, Copy)]
struct Held {
    hash: Hash,
    rank: Option<(u32, u64)>,
}

impl Held {
    fn of(file: &ReleaseFile, request: &Request, keys: &KeySet) -> Self {
        let signed = file.verify(&request.locator(), keys);
        Self { hash: file.hash(), rank: signed.ok().map(|signed| signed.rank()) }
    }

    fn link(self) -> Link {
        Link { after: self.rank.map_or(0, |(_, sequence)| sequence), replaces: self.hash }
    }
}

impl Release {
    /// An account of `acts`, the last of which is live in `file`, for a demonstration's samples.
    pub(crate) fn recorded(
        request: &Request,
        acts: Vec<Act>,
        others: &[Subject],
        file: &ReleaseFile,
        at: Timestamp,
    ) -> Self {
        let mut release = Self::blank(request);
        for act in acts {
            let id = Hash::of(format!("{} {}", file.hash(), release.entries.len()));
            release.enter(id, act, others.to_vec(), at);
        }
        release.entries.last_mut().expect("there is an act").add(Stamp::of(file));
        release.note(Some(file.hash()), Publication::Live);
        release
    }

    /// What [`Act::over`] must be to replace `file`.
    pub fn link_over(file: &ReleaseFile, request: &Request, keys: &KeySet) -> Link {
        Held::of(file, request, keys).link()
    }

    /// A file is live only while `trusted` has the key that signed it.
    pub fn publication(&self, trusted: &KeySet) -> Publication {
        let standing = self.standing();
        match self.finding.filter(|finding| finding.entry == standing.id) {
            Some(Finding { publication: Publication::Live, held: Some(file), .. }) => {
                let distrusted =
                    standing.stamp(file).is_some_and(|stamp| trusted.trusted(stamp.key).is_err());
                if distrusted { Publication::Prepared } else { Publication::Live }
            }
            Some(finding) => finding.publication,
            None => Publication::Prepared,
        }
    }

    /// Whether the host may serve answers for it, by this desk's doing or a colleague's.
    pub fn may_be_in_force(&self, trusted: &KeySet, now: Timestamp) -> bool {
        let is_live = self.publication(trusted) == Publication::Live;
        !self.has_expired(now) && (self.standing().grant().is_some() || !is_live)
    }

    /// True unless it has expired, or a withdrawal is live or on its way. A declined request can be
    /// withdrawn too, since a colleague may have granted it unseen.
    pub fn can_be_withdrawn(&self, trusted: &KeySet, now: Timestamp) -> bool {
        let holds = matches!(self.publication(trusted), Publication::Prepared | Publication::Live);
        let is_withdrawn = self.standing().is_withdrawal() && holds;
        !self.has_expired(now) && !is_withdrawn
    }

    /// The standing decision's file, while it is not live.
    pub fn prepared(&self) -> Option<&ReleaseFile> {
        self.prepared.as_ref().filter(|file| self.standing().stamp(file.hash()).is_some())
    }

    /// Notes what the host holds, and gives the file that it should be sent, if any.
    pub fn reconcile(
        &mut self,
        host: Option<&ReleaseFile>,
        keys: Keys,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<Option<ReleaseFile>, PublishError> {
        if self.observe(host, keys.trusted, keys.served) != Publication::Prepared {
            return Ok(None);
        }
        self.file_to_send(host, Signer::for_upload(keys.signer), keys.trusted, now, rng).map(Some)
    }

    /// Notes what the host holds. It needs no signing key, so any desk can tell what is live.
    pub(crate) fn observe(
        &mut self,
        host: Option<&ReleaseFile>,
        trusted: &KeySet,
        served: &KeySet,
    ) -> Publication {
        let held = host.map(ReleaseFile::hash);
        // Which of two clerks' decisions stands can depend on what the host holds.
        self.note(held, Publication::Prepared);
        let publication = self.judge(host, trusted, served);
        self.note(held, publication);
        publication
    }

    /// Drops what a colleague found on the host, if this desk saw the file `held` there instead.
    pub(crate) fn correct_finding(&mut self, held: Option<Hash>) {
        if self.on_host() != held {
            self.note(held, Publication::Prepared);
        }
    }

    /// The standing decision in a file that can replace `host`, signed afresh if need be.
    pub(crate) fn file_to_send(
        &mut self,
        host: Option<&ReleaseFile>,
        signer: Signer,
        trusted: &KeySet,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<ReleaseFile, PublishError> {
        let held = host.map(|file| Held::of(file, self.request(), trusted));
        let generation = signer.key.public().generation();
        if held.and_then(|held| held.rank).is_some_and(|(theirs, _)| theirs > generation) {
            return Err(PublishError::NewerKey);
        }
        match self.prepared().filter(|file| self.will_do(file, host, signer.key, trusted)) {
            Some(file) => Ok(file.clone()),
            None => Ok(self.seal(self.standing_index(), held.map(Held::link), signer, now, rng)?),
        }
    }

    fn judge(&self, host: Option<&ReleaseFile>, trusted: &KeySet, served: &KeySet) -> Publication {
        let standing = self.standing();
        let own = host.and_then(|file| standing.stamp(file.hash()));
        let counts = |key| trusted.trusted(key).is_ok() && served.trusted(key).is_ok();
        if own.is_some_and(|stamp| counts(stamp.key) && self.outranks_rivals(stamp.sequence)) {
            return Publication::Live;
        }
        if host.is_some_and(|file| self.is_superseded_by(file, trusted)) {
            return Publication::Superseded;
        }
        if standing.is_withdrawal() {
            return Publication::Prepared;
        }
        let replaced_since = |stamp: &Stamp| {
            standing.files.iter().any(|other| other.was_live && other.sequence > stamp.sequence)
        };
        match (own, host) {
            (Some(stamp), _) if !replaced_since(stamp) => Publication::Prepared,
            _ if standing.was_live() => Publication::Lost,
            (_, Some(file)) if !self.is_ancestor(standing, file.hash()) => Publication::Collided,
            _ => Publication::Prepared,
        }
    }

    /// Whether `file` is a colleague's, from after the standing decision was live.
    fn is_superseded_by(&self, file: &ReleaseFile, trusted: &KeySet) -> bool {
        let standing = self.standing();
        let live = standing.files.iter().rfind(|stamp| stamp.was_live);
        let is_later = live.is_some_and(|live| file.sequence() > live.sequence);
        if !is_later || self.knows(file.hash()) {
            return false;
        }
        if !standing.is_withdrawal() {
            // Its key may have been marked compromised since. That is no sign of a rollback.
            return true;
        }
        // A withdrawal gives way only to a clerk who may have seen it. A file that names an earlier
        // decision as its predecessor shows that its clerk had not.
        let mut decisions = self.entries.iter().filter(|entry| !entry.is_withdrawal());
        let passed_it_by = decisions.any(|entry| entry.stamp(file.replaces()).is_some());
        !passed_it_by && file.verify(&self.request().locator(), trusted).is_ok()
    }

    /// A frame that has seen a superseded grant keeps it until a file has a higher sequence number.
    fn outranks_rivals(&self, sequence: u64) -> bool {
        let grants = self.entries.iter().filter(|entry| !entry.is_withdrawal());
        !self.standing().is_withdrawal()
            || grants.flat_map(|entry| &entry.files).all(|stamp| stamp.sequence <= sequence)
    }

    /// Whether the clerk who made `entry` knew of the decision in `file`.
    fn is_ancestor(&self, entry: &Entry, file: Hash) -> bool {
        let mut known = self.entries.iter().filter(|other| entry.supersedes(other));
        entry.over == Some(file)
            || known.any(|other| other.stamp(file).is_some() || other.over == Some(file))
    }

    fn will_do(
        &self,
        file: &ReleaseFile,
        host: Option<&ReleaseFile>,
        key: &SigningKey,
        trusted: &KeySet,
    ) -> bool {
        let takes_it = |host: &ReleaseFile| {
            let signed = file.verify(&self.request().locator(), trusted);
            host == file || signed.is_ok_and(|signed| signed.may_replace(host, trusted))
        };
        file.key() == key.public().id()
            && self.outranks_rivals(file.sequence())
            && host.is_none_or(takes_it)
    }

    fn note(&mut self, held: Option<Hash>, publication: Publication) {
        let index = self.standing_index();
        let entry = &mut self.entries[index];
        self.finding = Some(Finding { entry: entry.id, held, publication });
        if publication == Publication::Live {
            entry.files.iter_mut().for_each(|stamp| stamp.was_live |= Some(stamp.hash) == held);
            self.prepared = None;
        }
    }
}
