//! The printed key from which a team's root key is derived. No computer keeps it.

use std::{fmt, str::FromStr};

use attest::encoding::{Hash, random_bytes};
use base32::Alphabet::Crockford;
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use crate::{Identity, SyncError, joining::in_groups};

const SECRET: usize = 18;
const CHECKSUM: usize = 2;

/// Whoever has it can make themselves a supervisor, and read all that the team has.
#[derive(Clone, PartialEq)]
pub struct RecoveryKey(Zeroizing<[u8; SECRET]>);

impl RecoveryKey {
    /// The key of a new team.
    pub fn generate(rng: &mut impl CryptoRng) -> Self {
        Self(Zeroizing::new(random_bytes(rng)))
    }

    pub(crate) fn root(&self) -> Identity {
        Hash::of([b"attestry recovery key 1", &self.0[..]].concat()).0.into()
    }

    fn checksum(&self) -> [u8; CHECKSUM] {
        Hash::of(&self.0[..]).prefix()
    }
}

/// Eight groups of four symbols.
impl fmt::Display for RecoveryKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&in_groups(&[&self.0[..], &self.checksum()].concat(), SECRET + CHECKSUM))
    }
}

/// Case, spaces, dashes and look-alike letters are forgiven.
impl FromStr for RecoveryKey {
    type Err = SyncError;

    fn from_str(typed: &str) -> Result<Self, SyncError> {
        let symbols: String = typed.chars().filter(|c| c.is_alphanumeric()).collect();
        if symbols.chars().count() != (SECRET + CHECKSUM) * 8 / 5 {
            return Err(SyncError::Input("A recovery key has eight groups of four characters."));
        }
        let bytes = Zeroizing::new(base32::decode(Crockford, &symbols).unwrap_or_default());
        let key = bytes.first_chunk().map(|secret| Self(Zeroizing::new(*secret)));
        key.filter(|key| bytes[SECRET..] == key.checksum()).ok_or(SyncError::Input(
            "A character of the recovery key is mistyped. Check it against the sheet.",
        ))
    }
}
