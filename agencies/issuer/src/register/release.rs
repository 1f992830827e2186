//! The history of one request. Entries are only ever added, so two desks' histories merge by union.

use std::collections::BTreeSet;

use attest::{
    calendar::{Day, Timestamp},
    encoding::{Hash, random_bytes},
    keys::{KeyId, SigningKey},
    release::{Decision, Grant, Link, ReleaseError, ReleaseFile},
    request::Request,
    submission::Submission,
};
use rand_core::CryptoRng;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{publication::Finding, signing::Signer};
use crate::{extract::Row, format::Format};

/// Whom a decision was made about: enough to find it when the household phones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// Empty if no record was used, as when a request is declined unseen.
    pub record_id: String,
    pub name: String,
    pub birth_date: Option<Day>,
}

impl Subject {
    /// Whether this may be the person for whom `request` was made.
    pub fn fits(&self, request: &Request) -> bool {
        self.birth_date.is_some_and(|born| request.fits(&self.name, born))
    }
}

impl From<Row<'_>> for Subject {
    fn from(row: Row) -> Self {
        Self { record_id: row.id().to_owned(), name: row.name(), birth_date: row.birth_date() }
    }
}

/// What a clerk does about a request.
#[derive(Debug, Clone, PartialEq)]
pub struct Act {
    pub decision: Decision,
    pub subject: Option<Subject>,
    pub clerk: String,
    /// A colleague's file on the host, which the clerk was told of and chose to replace.
    pub over: Option<Link>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub(super) id: Hash,
    pub at: Timestamp,
    pub clerk: String,
    pub decision: Decision,
    pub subject: Option<Subject>,
    /// The further adults whose records the decision covers together with the subject's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) others: Vec<Subject>,
    /// The entries that the clerk's desk knew of.
    pub(super) follows: BTreeSet<Hash>,
    /// The hash of [`Act::over`].
    pub(super) over: Option<Hash>,
    /// The household's [`super::RecordWithdrawal`]s that the clerk's desk knew of.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) known_withdrawals: BTreeSet<Hash>,
    /// Each file that has carried this decision, by rising sequence number. A withdrawal has none
    /// while its desk has no key that may sign.
    pub(super) files: Vec<Stamp>,
}

/// A summary of a release file. At 8 kB each, the files themselves are kept only until they are live.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub sequence: u64,
    pub hash: Hash,
    pub key: KeyId,
    /// It has been read back from the host.
    pub was_live: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Release {
    format: Format,
    request: Request,
    /// Oldest first, and never empty.
    #[serde(deserialize_with = "not_empty")]
    pub(super) entries: Vec<Entry>,
    /// The latest file that is not known to be live.
    pub(super) prepared: Option<ReleaseFile>,
    pub(super) finding: Option<Finding>,
    /// The form, if it was signed on screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) submission: Option<Box<Submission>>,
    /// When the household showed the host its secret, or when a desk first saw that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) household_withdrawal: Option<Timestamp>,
}

/// Where a release stands, as staff say it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Granted,
    Declined,
    NoRecord,
    Withdrawn,
    Expired,
}

impl Stage {
    pub fn of(decision: &Decision) -> Self {
        match decision {
            Decision::Granted(_) => Self::Granted,
            Decision::Declined => Self::Declined,
            Decision::NoRecord => Self::NoRecord,
            Decision::Withdrawn => Self::Withdrawn,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Granted => "Granted",
            Self::Declined => "Declined",
            Self::NoRecord => "No record",
            Self::Withdrawn => "Withdrawn",
            Self::Expired => "Expired",
        }
    }
}

impl Stamp {
    pub(super) fn of(file: &ReleaseFile) -> Self {
        Self { sequence: file.sequence(), hash: file.hash(), key: file.key(), was_live: false }
    }
}

impl Entry {
    pub fn grant(&self) -> Option<&Grant> {
        if let Decision::Granted(grant) = &self.decision { Some(grant) } else { None }
    }

    pub fn is_withdrawal(&self) -> bool {
        self.decision == Decision::Withdrawn
    }

    /// Everyone whom the decision is about: its subject, then any further adults.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.subject.iter().chain(&self.others)
    }

    /// Letter case is ignored, since this only warns and a clerk may have typed the ID.
    pub(super) fn concerns(&self, record_id: &str) -> bool {
        self.subjects().any(|it| it.record_id.eq_ignore_ascii_case(record_id))
    }

    /// Whether both say the same to the broker, whatever the dates of their data.
    fn agrees_with(&self, other: &Self) -> bool {
        match self.grant().zip(other.grant()) {
            Some((ours, theirs)) => {
                ours.answers == theirs.answers
                    && self.subject.iter().all(|subject| other.concerns(&subject.record_id))
            }
            None => self.decision == other.decision,
        }
    }

    pub(super) fn stamp(&self, file: Hash) -> Option<&Stamp> {
        self.files.iter().find(|stamp| stamp.hash == file)
    }

    pub(super) fn was_live(&self) -> bool {
        self.files.iter().any(|stamp| stamp.was_live)
    }

    /// Whether its clerk knew of `other`, from the register or from the host.
    pub(super) fn supersedes(&self, other: &Self) -> bool {
        self.follows.contains(&other.id)
            || self.over.is_some_and(|file| other.stamp(file).is_some())
    }

    pub(super) fn add(&mut self, stamp: Stamp) {
        match self.files.iter_mut().find(|known| known.hash == stamp.hash) {
            Some(known) => known.was_live |= stamp.was_live,
            None => self.files.push(stamp),
        }
        self.files.sort_by_key(|stamp| (stamp.sequence, stamp.hash));
    }
}

impl Release {
    /// Adds `act` to a request's history, or starts one, and prepares its file.
    pub fn decide(
        earlier: Option<Self>,
        request: &Request,
        act: Act,
        key: &SigningKey,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, ReleaseError> {
        let over = act.over;
        let mut release = earlier.unwrap_or_else(|| Self::blank(request));
        release.record(act, Vec::new(), now, rng);
        release.prepare(over, Signer::for_upload(key), now, rng)?;
        Ok(release)
    }

    /// Adds `act` to the history, unsigned.
    pub(crate) fn record(
        &mut self,
        act: Act,
        others: Vec<Subject>,
        now: Timestamp,
        rng: &mut impl CryptoRng,
    ) {
        self.enter(Hash(random_bytes(rng)), act, others, now);
    }

    /// A history with no entry yet. [`Self::record`] must follow.
    pub(crate) fn blank(request: &Request) -> Self {
        Self {
            format: Format,
            request: request.clone(),
            entries: Vec::new(),
            prepared: None,
            finding: None,
            submission: None,
            household_withdrawal: None,
        }
    }

    pub(super) fn enter(&mut self, id: Hash, act: Act, mut others: Vec<Subject>, at: Timestamp) {
        let Act { decision, subject, clerk, over } = act;
        // A withdrawal stays filed under every adult of the decision that it ends.
        if decision == Decision::Withdrawn
            && others.is_empty()
            && !self.entries.is_empty()
            && let Some(ended) = self.naming_entry().filter(|entry| entry.subject == subject)
        {
            others.clone_from(&ended.others);
        }
        self.entries.push(Entry {
            id,
            at,
            clerk,
            decision,
            subject,
            others,
            follows: self.entries.iter().map(|entry| entry.id).collect(),
            over: over.map(|link| link.replaces),
            known_withdrawals: BTreeSet::new(),
            files: Vec::new(),
        });
    }

    /// The hash of the file that the host held when the desk last looked.
    pub fn on_host(&self) -> Option<Hash> {
        self.finding.and_then(|finding| finding.held)
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    /// Oldest first.
    pub fn history(&self) -> &[Entry] {
        &self.entries
    }

    /// The decision that stands. Of several made without knowledge of each other, a withdrawal
    /// wins, and otherwise the one that reached the host.
    pub fn standing(&self) -> &Entry {
        &self.entries[self.standing_index()]
    }

    pub(super) fn standing_index(&self) -> usize {
        let held = self.on_host();
        let weight = |&index: &usize| {
            let entry = &self.entries[index];
            let open = !self.entries.iter().any(|other| other.supersedes(entry));
            let on_host = held.is_some_and(|file| entry.stamp(file).is_some());
            let sequence = entry.files.last().map(|stamp| stamp.sequence);
            (open, entry.is_withdrawal(), on_host, entry.was_live(), sequence, entry.id)
        };
        (0..self.entries.len()).max_by_key(weight).expect("a release has an entry")
    }

    /// Whether two clerks decided it differently, neither knowing of the other, and nobody has
    /// decided since. A withdrawal is in no dispute: it stands.
    pub fn is_disputed(&self) -> bool {
        let standing = self.standing();
        let is_open = |entry: &&Entry| !self.entries.iter().any(|other| other.supersedes(entry));
        !standing.is_withdrawal()
            && self.entries.iter().filter(is_open).any(|entry| !entry.agrees_with(standing))
    }

    pub fn stage(&self, now: Timestamp) -> Stage {
        match Stage::of(&self.standing().decision) {
            Stage::Granted if self.has_expired(now) => Stage::Expired,
            stage => stage,
        }
    }

    pub fn has_expired(&self, now: Timestamp) -> bool {
        self.request.expires <= now
    }

    /// Whom it was last decided on.
    pub fn subject(&self) -> Option<&Subject> {
        self.naming_entry()?.subject.as_ref()
    }

    /// Everyone whom it was last decided on: [`Self::subject`], then any further adults.
    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.naming_entry().into_iter().flat_map(Entry::subjects)
    }

    /// The standing entry or, if that names nobody, the latest that does.
    fn naming_entry(&self) -> Option<&Entry> {
        let mut entries = [self.standing()].into_iter().chain(self.entries.iter().rev());
        entries.find(|entry| entry.subject.is_some())
    }

    /// The standing grant or, if there is none, the latest.
    pub fn last_grant(&self) -> Option<(&Entry, &Grant)> {
        let mut entries = [self.standing()].into_iter().chain(self.entries.iter().rev());
        entries.find_map(|entry| Some((entry, entry.grant()?)))
    }

    /// Whether this desk, or a colleague whose register it has merged, made or replaced the file.
    pub fn knows(&self, file: Hash) -> bool {
        self.entries.iter().any(|entry| entry.stamp(file).is_some() || entry.over == Some(file))
    }

    /// Takes in another desk's history of the same request.
    pub fn merge(&mut self, other: &Self) {
        if let Some(submission) = other.submission() {
            self.keep_submission(submission);
        }
        if let Some(at) = other.household_withdrawal {
            self.note_household_withdrawal(at);
        }
        for theirs in &other.entries {
            match self.entries.iter_mut().find(|ours| ours.id == theirs.id) {
                Some(ours) => {
                    theirs.files.iter().for_each(|&stamp| ours.add(stamp));
                    // A desk that predates joint releases drops the further adults from its copy.
                    if ours.others.is_empty() {
                        ours.others.clone_from(&theirs.others);
                    }
                }
                None => self.entries.push(theirs.clone()),
            }
        }
        // Sort by the number of predecessors first, since two desks' clocks may disagree.
        self.entries.sort_by_key(|entry| (entry.follows.len(), entry.at, entry.id));
        let standing = self.standing();
        let waiting =
            |file: &&ReleaseFile| standing.stamp(file.hash()).is_some_and(|stamp| !stamp.was_live);
        let prepared = self.prepared.iter().chain(&other.prepared).filter(waiting);
        let prepared = prepared.max_by_key(|file| file.sequence()).cloned();
        let about_it = |finding: &Finding| finding.entry == standing.id;
        // A colleague's backup may be days old, so it never overrules what this desk has seen.
        let agrees = |theirs: &Finding| self.finding.is_none_or(|ours| ours.held == theirs.held);
        let finding =
            self.finding.filter(about_it).or(other.finding.filter(about_it).filter(agrees));
        (self.prepared, self.finding) = (prepared, finding.or(self.finding));
    }
}

fn not_empty<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Entry>, D::Error> {
    let entries = Vec::<Entry>::deserialize(from)?;
    if entries.is_empty() { Err(Error::custom("a release has no entries")) } else { Ok(entries) }
}
