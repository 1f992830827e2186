//! What every version of an encrypted file says about itself.

use serde::Deserialize;

use crate::VaultError;

#[derive(Deserialize)]
pub(crate) struct Label {
    pub format: u8,
    kind: Option<String>,
}

impl Label {
    /// Reads the JSON that a file starts with, whatever follows it.
    pub(crate) fn of(file: &[u8]) -> Option<Self> {
        serde_json::Deserializer::from_slice(file).into_iter().next()?.ok()
    }

    pub(crate) fn check_kind(&self, expected: &str) -> Result<(), VaultError> {
        match &self.kind {
            Some(found) if found != expected => Err(VaultError::OtherKind {
                found: found.chars().take(40).collect(),
                expected: expected.into(),
            }),
            _ => Ok(()),
        }
    }
}
