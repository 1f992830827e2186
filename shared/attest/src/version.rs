//! The order of a request's release files, and the latest that a case has seen.

use serde::{Deserialize, Serialize};

use crate::keys::KeyId;

/// One release file, by the things that order it among the others of its request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub key: KeyId,
    pub generation: u32,
    pub sequence: u64,
    pub withdrawn: bool,
}

impl Version {
    /// Stands for the household's own withdrawal, which has no file and outranks every file. Its
    /// sequence number is the highest that is exact as a JSON number.
    pub const BY_HOUSEHOLD: Self = Self {
        key: KeyId([0; 32]),
        generation: u32::MAX,
        sequence: (1 << 53) - 1,
        withdrawn: true,
    };

    pub fn is_later_than(&self, other: &Self) -> bool {
        let rank = |version: &Self| (version.generation, version.sequence, version.withdrawn);
        rank(self) > rank(other)
    }
}

/// What a case remembers between visits, so that an old file cannot undo a withdrawal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    pub latest: Option<Version>,
    /// The host has served this release, so a desk window can no longer confirm it.
    pub hosted: bool,
}
