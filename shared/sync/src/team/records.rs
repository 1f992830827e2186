//! What a member stores about the team. Keys are in the clear, so they say nothing about anyone.
//!
//! | Key | Record |
//! |---|---|
//! | `team/identity` | This computer's keys. |
//! | `team/state` | The [`State`]. Every write requires its revision. |
//! | `team/roster/<number>` | A signed roster. |
//! | `team/log/<index>` | A signed entry. Each comes after those that it follows. |
//! | `team/item/<item>` | An [`Item`]. |
//! | `team/changed/…`, `team/deleted/…` | The [outbox](crate::outbox). |
//! | `team/file/<hash>` | A [`FileJob`]. |
//! | `team/arrived/<hash of the name>/<index>` | An [`Arrived`]. Index 0 is an erasure. |

use std::collections::{BTreeMap, BTreeSet};

use attest::encoding::Hash;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use vault::records::Records;

use crate::{
    MemberId, SyncError, TeamKey,
    cipher::SharedKey,
    encoding::{Bytes, decode},
    entry::Tip,
    outbox,
    protocol::Place,
};

pub(super) const EVERYTHING: &str = "team/";
pub(super) const IDENTITY: &str = "team/identity";
pub(super) const ITEMS: &str = "team/item/";
pub(super) const FILE_JOBS: &str = "team/file/";
pub(super) const ARRIVED: &str = "team/arrived/";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub team: TeamKey,
    /// The name in this computer's reply to an invitation.
    pub joining_as: String,
    /// Everything that was here before the team has been put in the outbox.
    pub has_listed_work: bool,
    pub rosters: u32,
    pub log_length: u64,
    pub tips: BTreeMap<MemberId, Tip>,
    /// What this computer's entries have said that they follow.
    pub followed: BTreeMap<MemberId, u64>,
    /// The items that came without their key. That is right only if they turn out to be erased.
    pub lacking_keys: BTreeSet<Hash>,
    pub host: HostState,
    pub has_host: bool,
    pub was_rolled_back: bool,
}

/// What the host has shown that it holds.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HostState {
    pub place: Place,
    pub rosters: u32,
    pub counts: BTreeMap<MemberId, u64>,
    /// It has this many entries from the start of this computer's log.
    pub log_prefix: u64,
}

/// What the team is known to have of one item.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Item {
    pub name: String,
    pub keys: Vec<SharedKey>,
    /// The start of each fact's hash.
    pub facts: BTreeSet<[u8; 16]>,
    pub files: BTreeSet<Hash>,
    pub is_erased: bool,
}

/// A file to put on the host, or to take off it.
#[derive(Serialize, Deserialize)]
pub(super) struct FileJob {
    pub item: Hash,
    pub hash: Hash,
    pub is_kept: bool,
}

/// A colleague's facts, which have yet to be merged.
#[derive(Serialize, Deserialize)]
pub(super) struct Arrived {
    pub name: String,
    pub facts: Vec<Bytes>,
}

impl State {
    pub(super) fn new(team: TeamKey, joining_as: &str) -> Self {
        Self {
            team,
            joining_as: joining_as.to_owned(),
            has_listed_work: false,
            rosters: 0,
            log_length: 0,
            tips: BTreeMap::new(),
            followed: BTreeMap::new(),
            lacking_keys: BTreeSet::new(),
            host: HostState::default(),
            has_host: false,
            was_rolled_back: false,
        }
    }

    pub(super) fn tip(&self, member: MemberId) -> Tip {
        self.tips.get(&member).copied().unwrap_or_default()
    }
}

impl HostState {
    pub(super) fn count(&self, member: MemberId) -> u64 {
        self.counts.get(&member).copied().unwrap_or(0)
    }
}

impl Item {
    pub(super) fn key(&self, id: Hash) -> Option<&SharedKey> {
        self.keys.iter().find(|key| key.id() == id)
    }

    /// Notes that the team has this fact, and says whether that is new.
    pub(super) fn learn(&mut self, fact: &[u8]) -> bool {
        self.facts.insert(Hash::of(fact).prefix())
    }

    /// Notes that the team has or has lost this file, and says whether that is new.
    pub(super) fn learn_of_file(&mut self, (hash, is_kept): (Hash, bool)) -> bool {
        if is_kept { self.files.insert(hash) } else { self.files.remove(&hash) }
    }
}

impl FileJob {
    pub(super) fn key(&self) -> String {
        format!("{FILE_JOBS}{}", Hash::of([self.item.0, self.hash.0].concat()))
    }
}

pub(super) fn roster_key(number: u32) -> String {
    format!("team/roster/{number:010}")
}

pub(super) fn log_key(index: u64) -> String {
    format!("team/log/{index:012}")
}

pub(super) fn item_key(item: Hash) -> String {
    format!("{ITEMS}{item}")
}

pub(super) fn arrived_prefix(name: &str) -> String {
    outbox::key(ARRIVED, name) + "/"
}

pub(super) fn arrived_key(name: &str, index: u64) -> String {
    format!("{}{index:012}", arrived_prefix(name))
}

pub(super) async fn read<T: DeserializeOwned>(
    records: &impl Records,
    key: &str,
) -> Result<Option<T>, SyncError> {
    records.read(key).await?.map(|record| decode(&record.contents?)).transpose()
}
