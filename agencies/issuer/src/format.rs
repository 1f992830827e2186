//! The version number in a desk's stored records and backups.

use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// The version of everything that a desk stores. No other deserialises.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Format;

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        FORMAT
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        (format == FORMAT)
            .then_some(Self)
            .ok_or_else(|| format!("it is in format {format}, and this desk reads format {FORMAT}"))
    }
}
