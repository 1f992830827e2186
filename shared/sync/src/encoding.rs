//! The binary form of everything that is stored or sent: a version byte, then postcard.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_with::As;

use crate::SyncError;

/// The version of rosters, entries, calls and a member's own records.
pub(crate) const FORMAT: u8 = 1;

/// Bytes that are copied whole, where serde would take them one by one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bytes(#[serde(with = "As::<serde_with::Bytes>")] pub Vec<u8>);

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![FORMAT]).expect("a vector has room for any value")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SyncError> {
    match bytes.split_first() {
        Some((&FORMAT, rest)) => postcard::from_bytes(rest).map_err(|_| SyncError::Damaged),
        Some((&format, _)) if format > FORMAT => Err(SyncError::Newer),
        _ => Err(SyncError::Damaged),
    }
}
