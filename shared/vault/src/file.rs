//! A small encrypted file, such as a desk's backup: JSON that carries its own lock, so the
//! passphrase alone opens it. A file that may be large is a [stream](crate::stream).

use attest::encoding::{self, from_json, to_json};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::{FORMAT, Lock, Vault, VaultError, label::Label};

#[derive(Serialize, Deserialize)]
struct SealedFile {
    format: u8,
    kind: String,
    lock: Lock,
    #[serde(with = "encoding::base64")]
    contents: Vec<u8>,
}

impl Vault {
    /// A file that this vault's passphrase opens. `kind` is a noun that errors quote, such as
    /// "desk backup". Whoever opens the file holds this vault's key, so seal a file for someone
    /// else with a vault created for it.
    pub fn seal_file(&self, kind: &str, contents: &[u8], rng: &mut impl CryptoRng) -> String {
        let contents = self.key.seal(&format!("file {kind}"), contents, rng);
        to_json(&SealedFile {
            format: FORMAT,
            kind: kind.into(),
            lock: self.lock.clone(),
            contents,
        })
    }
}

/// The contents of a file that [`Vault::seal_file`] made.
pub fn open_file(kind: &str, file: &[u8], passphrase: &str) -> Result<Vec<u8>, VaultError> {
    let label = Label::of(file).ok_or(VaultError::NotSealed)?;
    label.check_kind(kind)?;
    if label.format > FORMAT {
        return Err(VaultError::Format(label.format));
    }
    let file: SealedFile = from_json(file).map_err(|_| VaultError::NotSealed)?;
    file.lock.open(passphrase)?.open(&format!("file {kind}"), &file.contents)
}
