//! Streamed files.

#![cfg(test)]

use std::io::Write;

use futures_executor::block_on;
use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use vault::{
    Cost, Vault, VaultError, open_file,
    stream::{Opener, Sealer, StreamError},
};

const PASSPHRASE: &str = "mañana brings better news";
const CHUNK: usize = 64 * 1024;
const SEALED_CHUNK: usize = CHUNK + 16;

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(1)
}

fn vault() -> Vault {
    Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng()).unwrap()
}

fn seal(vault: &Vault, contents: &[u8]) -> Vec<u8> {
    let mut file = Sealer::new(vault, "note", Vec::new(), &mut rng()).unwrap();
    file.write_all(contents).unwrap();
    file.finish().unwrap()
}

/// Reads `length` bytes, and checks that the file ends there.
fn open(file: &[u8], passphrase: &str, length: usize) -> Result<Vec<u8>, VaultError> {
    let read = async {
        let mut opener = Opener::new(file, "note", passphrase).await?.unwrap();
        let contents = opener.read(length).await?;
        assert!(opener.is_at_end().await?);
        Ok(contents)
    };
    block_on(read).map_err(|error| match error {
        StreamError::Vault(error) => error,
        other => panic!("{other}"),
    })
}

#[test]
fn contents_of_any_length_come_back() {
    for length in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 32 * CHUNK, 33 * CHUNK + 5] {
        let contents: Vec<_> = (0..=250).cycle().take(length).collect();
        assert!(open(&seal(&vault(), &contents), PASSPHRASE, length) == Ok(contents), "{length}");
    }
}

#[test]
fn a_chunk_that_is_altered_moved_or_missing_is_damage() {
    let file = seal(&vault(), &vec![7; 3 * CHUNK]);
    let (header, body) = file.split_at(file.len() - 3 * SEALED_CHUNK);
    let chunks: Vec<_> = body.chunks(SEALED_CHUNK).collect();
    for order in [&[][..], &[0], &[0, 1], &[0, 2], &[1, 0, 2], &[0, 1, 2, 2]] {
        let body = order.iter().flat_map(|&index: &usize| chunks[index]);
        let changed: Vec<_> = header.iter().chain(body).copied().collect();
        let opened = open(&changed, PASSPHRASE, order.len() * CHUNK);
        assert_eq!(opened.err(), Some(VaultError::Damaged), "{order:?}");
    }
    let mut altered = file.clone();
    altered[header.len() + 5] ^= 1;
    assert_eq!(open(&altered, PASSPHRASE, 3 * CHUNK).err(), Some(VaultError::Damaged));
}

#[test]
fn a_stream_that_cannot_be_opened_says_why() {
    let file = seal(&vault(), b"Ada");
    assert_eq!(open(&file, "wrong", 3), Err(VaultError::WrongPassphrase));
    let newer = [br#"{"format":3"#, &file[11..]].concat();
    assert_eq!(open(&newer, PASSPHRASE, 3), Err(VaultError::Format(3)));
    let mistaken = open_file("desk backup", &file, PASSPHRASE).unwrap_err().to_string();
    assert_eq!(mistaken, "This file is a note, and a desk backup is needed here.");
}

#[test]
fn after_a_new_passphrase_an_old_backups_key_opens_nothing_new() {
    let old = vault();
    let new = old.successor("an altogether new one", &mut ChaCha20Rng::seed_from_u64(2)).unwrap();
    let record = new.seal("case/1", b"Ada", &mut rng());
    assert_eq!(old.open("case/1", &record), Err(VaultError::Damaged));
    let lock = serde_json::to_value(new.lock()).unwrap();
    assert_eq!(lock["argon2id"], serde_json::to_value(Cost::STANDARD).unwrap());
}
