//! What one member adds to the team's work at one time.
//!
//! A change is encrypted twice: under its item's key, and then under the team's. Removing a member
//! replaces the team's key, and deleting an item destroys the item's.

use std::collections::BTreeMap;

use attest::encoding::Hash;
use serde::{Deserialize, Serialize};

use crate::{
    MemberId, TeamKey,
    encoding::Bytes,
    identity::{Signable, Signed},
};

/// The purposes for which the parts of an entry are encrypted.
pub(crate) const PARTS: &str = "parts";
pub(crate) const CHANGE: &str = "change";
pub(crate) const ITEM_KEY: &str = "item key";

/// The host can read all but `parts`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub team: TeamKey,
    /// Each member's entries count from 1.
    pub number: u64,
    /// The digest of the author's entry before this one.
    pub previous: Hash,
    /// How many entries of other members the author had, where that has grown since `previous`.
    pub follows: BTreeMap<MemberId, u64>,
    /// Which of the team's keys encrypts it.
    pub team_key: usize,
    /// The item keys that are first used here. They travel beside the entry, to be erasable.
    pub new_keys: Vec<KeyName>,
    /// The items that are deleted for everyone.
    pub erases: Vec<Hash>,
    /// A list of [`Part`]s.
    pub parts: Bytes,
}

impl Signable for Entry {
    const PURPOSE: &str = "entry 1";
}

/// One key of one item. An item has several if two members began it at the same time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeyName {
    pub item: Hash,
    pub key: Hash,
}

/// A [`Change`] under the key that is named.
#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    pub key: KeyName,
    pub change: Bytes,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    pub name: String,
    pub facts: Vec<Bytes>,
    /// Each file that the item has gained (`true`) or lost.
    pub files: Vec<(Hash, bool)>,
}

/// An entry on its way, with those of its new keys that have not been erased.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Delivery {
    pub entry: Signed<Entry>,
    /// Under the entry's team key.
    pub keys: Vec<(KeyName, Bytes)>,
}

/// A member's latest entry. The default stands for none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tip {
    pub number: u64,
    pub digest: Hash,
}
