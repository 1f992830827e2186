//! An encrypted file of any size, written and read a chunk at a time.
//!
//! The file is one line of JSON, with the lock that the passphrase opens, and then the contents in
//! the STREAM construction. A chunk that is altered, moved or missing fails to decrypt, and so does
//! a file that is cut short.

use std::io::{self, Write};

use aead_stream::{DecryptorBE32, EncryptorBE32};
use attest::encoding::{self, random_bytes, to_json};
use chacha20poly1305::{XChaCha20Poly1305, aead::Payload};
use rand_core::CryptoRng;
use serde::{Deserialize, Serialize};

use crate::{Lock, Vault, VaultError, label::Label};

/// The version of streamed files. Version 1 is [`Vault::seal_file`]'s.
pub const FORMAT: u8 = 2;
/// How many bytes of the contents each chunk holds, apart from the last.
const CHUNK: usize = 64 * 1024;
const SEALED_CHUNK: usize = CHUNK + 16;
/// How many chunks are read from a source at once.
const CHUNKS_PER_READ: usize = 32;
const LONGEST_HEADER: usize = 4096;

/// A file that can be read in parts.
#[expect(async_fn_in_trait, reason = "a file never leaves its thread")]
pub trait Source {
    /// In bytes.
    fn size(&self) -> u64;

    /// The `length` bytes from `offset` on, or fewer where the file ends.
    async fn read_at(&self, offset: u64, length: usize) -> io::Result<Vec<u8>>;
}

impl Source for [u8] {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    async fn read_at(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        let rest = rest.unwrap_or_default();
        Ok(rest[..length.min(rest.len())].to_vec())
    }
}

/// Why a streamed file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The file does not decrypt.
    #[error(transparent)]
    Vault(#[from] VaultError),
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u8,
    kind: String,
    lock: Lock,
    #[serde(with = "encoding::base64")]
    nonce: [u8; 19],
}

/// Encrypts what is written to it. The file opens only after [`Self::finish`].
pub struct Sealer<W> {
    encryptor: EncryptorBE32<XChaCha20Poly1305>,
    purpose: String,
    chunk: Vec<u8>,
    file: W,
}

impl<W: Write> Sealer<W> {
    /// Starts a file that `vault`'s passphrase opens. `kind` is a noun that errors quote. Whoever
    /// opens the file holds the vault's key, so seal one for someone else with a vault of its own.
    pub fn new(
        vault: &Vault,
        kind: &str,
        mut file: W,
        rng: &mut impl CryptoRng,
    ) -> io::Result<Self> {
        let nonce = random_bytes(rng);
        let header = Header { format: FORMAT, kind: kind.into(), lock: vault.lock.clone(), nonce };
        writeln!(file, "{}", to_json(&header))?;
        let encryptor = EncryptorBE32::from_aead(vault.key.cipher(), &nonce.into());
        Ok(Self { encryptor, purpose: purpose(kind), chunk: Vec::with_capacity(CHUNK), file })
    }

    /// Writes the last chunk, and gives the file back.
    pub fn finish(mut self) -> io::Result<W> {
        let payload = Payload { msg: &self.chunk, aad: self.purpose.as_bytes() };
        let sealed =
            self.encryptor.encrypt_last(payload).map_err(|_| io::ErrorKind::FileTooLarge)?;
        self.file.write_all(&sealed)?;
        self.file.flush()?;
        Ok(self.file)
    }
}

impl<W: Write> Write for Sealer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.chunk.len() == CHUNK {
            let payload = Payload { msg: &self.chunk, aad: self.purpose.as_bytes() };
            let sealed = self.encryptor.encrypt_next(payload);
            self.file.write_all(&sealed.map_err(|_| io::ErrorKind::FileTooLarge)?)?;
            self.chunk.clear();
        }
        let taken = bytes.len().min(CHUNK - self.chunk.len());
        self.chunk.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    /// A chunk that is not full stays here until [`Self::finish`].
    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Decrypts a file that a [`Sealer`] wrote. It gives out only bytes that have been authenticated.
pub struct Opener<'a, S: ?Sized> {
    source: &'a S,
    /// How far the source has been read.
    offset: u64,
    /// `None` once the last chunk has been decrypted.
    decryptor: Option<DecryptorBE32<XChaCha20Poly1305>>,
    purpose: String,
    /// Decrypted, and not yet given out.
    ready: Vec<u8>,
}

impl<'a, S: Source + ?Sized> Opener<'a, S> {
    /// `None` if the file is not a stream. It may then be one for [`crate::open_file`].
    pub async fn new(
        source: &'a S,
        kind: &str,
        passphrase: &str,
    ) -> Result<Option<Self>, StreamError> {
        let start = source.read_at(0, LONGEST_HEADER).await?;
        let Some(label) = Label::of(&start).filter(|label| label.format >= FORMAT) else {
            return Ok(None);
        };
        if label.format > FORMAT {
            return Err(VaultError::Format(label.format).into());
        }
        label.check_kind(kind)?;
        let line = start.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let header: Header = serde_json::from_slice(line).map_err(|_| VaultError::NotSealed)?;
        let cipher = header.lock.open(passphrase)?.cipher();
        Ok(Some(Self {
            source,
            offset: line.len() as u64,
            decryptor: Some(DecryptorBE32::from_aead(cipher, &header.nonce.into())),
            purpose: purpose(kind),
            ready: Vec::new(),
        }))
    }

    /// Whether all of the contents have been read.
    pub async fn is_at_end(&mut self) -> Result<bool, StreamError> {
        self.fill(1).await?;
        Ok(self.ready.is_empty())
    }

    /// The next `length` bytes of the contents. It is damage if there are fewer.
    pub async fn read(&mut self, length: usize) -> Result<Vec<u8>, StreamError> {
        self.fill(length).await?;
        if self.ready.len() < length {
            return Err(VaultError::Damaged.into());
        }
        Ok(self.ready.drain(..length).collect())
    }

    async fn fill(&mut self, length: usize) -> Result<(), StreamError> {
        while self.ready.len() < length && self.decryptor.is_some() {
            let sealed = self.source.read_at(self.offset, CHUNKS_PER_READ * SEALED_CHUNK).await?;
            if sealed.is_empty() {
                return Err(VaultError::Damaged.into());
            }
            sealed.chunks(SEALED_CHUNK).try_for_each(|chunk| self.decrypt(chunk))?;
        }
        Ok(())
    }

    fn decrypt(&mut self, sealed: &[u8]) -> Result<(), VaultError> {
        let payload = Payload { msg: sealed, aad: self.purpose.as_bytes() };
        self.offset += sealed.len() as u64;
        let chunk = if self.offset < self.source.size() {
            self.decryptor.as_mut().and_then(|decryptor| decryptor.decrypt_next(payload).ok())
        } else {
            self.decryptor.take().and_then(|decryptor| decryptor.decrypt_last(payload).ok())
        };
        self.ready.extend(chunk.ok_or(VaultError::Damaged)?);
        Ok(())
    }
}

fn purpose(kind: &str) -> String {
    format!("stream {kind}")
}
