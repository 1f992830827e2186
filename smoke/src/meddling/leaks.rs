//! Searches what crossed a boundary for values that must not have.
//!
//! A value is found in either letter case, as UTF-8 or UTF-16, and under up to three layers of
//! base64, hexadecimal or a list of bytes in decimal.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::Result;
use attest::encoding::from_base64;
use axum::{body::to_bytes, extract::Request, http::header, response::Response};
use vault::Vault;

use crate::{Page, Sites};

const LAYERS: usize = 3;
/// Shorter runs of an encoding's alphabet cannot hold a distinctive value.
const SHORTEST_RUN: usize = 8;
const LOCK_RECORD: &str = "\u{ffff}lock";

/// What each place held, with all that can be decoded from it.
#[derive(Default)]
pub struct Haystack(BTreeMap<&'static str, BTreeSet<Vec<u8>>>);

impl Haystack {
    pub fn add(&mut self, place: &'static str, bytes: impl AsRef<[u8]>) {
        let (pieces, mut layer) = (self.0.entry(place).or_default(), bytes.as_ref().to_vec());
        for _ in 0..=LAYERS {
            if !pieces.insert(normalized(&layer)) {
                break;
            }
            layer = decoded(&layer);
        }
    }

    /// The name and the contents of every file under `folder`.
    pub fn add_folder(&mut self, place: &'static str, folder: &Path) -> Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            self.add(place, path.as_os_str().as_encoded_bytes());
            if path.is_dir() {
                self.add_folder(place, &path)?;
            } else {
                self.add(place, fs::read(&path)?);
            }
        }
        Ok(())
    }

    /// All that a page's origin has stored, as "storage". What `passphrase` opens of it is added as
    /// "storage, decrypted".
    pub async fn add_storage(&mut self, page: &Page, passphrase: &str) -> Result<()> {
        let records = page.storage().await?;
        let lock = records.iter().find(|(key, _)| key == LOCK_RECORD);
        let vault = match lock {
            Some((_, lock)) => Some(Vault::unlock(serde_json::from_slice(lock)?, passphrase)?),
            None => None,
        };
        for (key, bytes) in &records {
            self.add("storage", [key.as_bytes(), bytes].join(&b' '));
            // The record with no name holds what is outside IndexedDB.
            if let Some(vault) = vault.as_ref().filter(|_| !["", LOCK_RECORD].contains(&&key[..])) {
                self.add("storage, decrypted", vault.open(key, bytes)?);
            }
        }
        Ok(())
    }

    pub fn places(&self) -> Vec<&'static str> {
        self.0.keys().copied().collect()
    }

    /// Each of `needles` that is found, with the place.
    pub fn find<N: AsRef<[u8]> + Copy>(&self, needles: &[N]) -> Vec<(&'static str, N)> {
        // One pass for all the needles, since the tests are not optimised.
        let mut by_first_byte = vec![Vec::new(); 256];
        for (index, needle) in needles.iter().enumerate() {
            let needle = normalized(needle.as_ref());
            by_first_byte[usize::from(needle[0])].push((index, needle));
        }
        let mut found = BTreeSet::new();
        for (place, pieces) in &self.0 {
            for piece in pieces {
                for (at, byte) in piece.iter().enumerate() {
                    for (index, needle) in &by_first_byte[usize::from(*byte)] {
                        if piece[at..].starts_with(needle) && !is_chance(&piece[..at], needle) {
                            found.insert((*place, *index));
                        }
                    }
                }
            }
        }
        found.into_iter().map(|(place, index)| (place, needles[index])).collect()
    }
}

/// A short number turns up inside hashes, so it counts only at the start of a word.
fn is_chance(before: &[u8], needle: &[u8]) -> bool {
    needle.iter().all(u8::is_ascii_digit) && before.last().is_some_and(u8::is_ascii_alphanumeric)
}

/// In lower case, and without the zeros that UTF-16 has between letters.
fn normalized(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().filter(|byte| **byte != 0).map(u8::to_ascii_lowercase).collect()
}

/// Whatever in `bytes` can be read as an encoding, wherever in a run that starts.
fn decoded(bytes: &[u8]) -> Vec<u8> {
    let runs = |is_symbol: fn(&u8) -> bool| {
        let runs = bytes.split(move |byte| !is_symbol(byte));
        runs.filter(|run| run.len() >= SHORTEST_RUN).map(String::from_utf8_lossy)
    };
    let mut found = Vec::new();
    for run in runs(|byte| byte.is_ascii_alphanumeric() || b"-_+/".contains(byte)) {
        // The decoder takes only whole groups of four.
        let run = run.replace('+', "-").replace('/', "_") + "AAA";
        found.extend((0..4).filter_map(|at| from_base64(&run[at..][..(run.len() - at) / 4 * 4])));
    }
    for run in runs(u8::is_ascii_hexdigit) {
        let byte = |at: usize| u8::from_str_radix(run.get(at..at + 2)?, 16).ok();
        found.extend([0, 1].map(|at| (at..).step_by(2).map_while(byte).collect()));
    }
    for run in runs(|byte| byte.is_ascii_digit() || b", ".contains(byte)) {
        found.push(run.split(',').filter_map(|number| number.trim().parse().ok()).collect());
    }
    found.join(&b'\n')
}

/// One request that a site received, and its response.
#[derive(Clone)]
pub struct Exchange {
    pub site: &'static str,
    /// Its line, headers and body.
    pub request: Vec<u8>,
    pub response_head: String,
    /// It is left out for the site's code, which was built before anything was planted.
    pub response_body: Vec<u8>,
}

impl Sites {
    /// Keeps all that the `sites` receive and send from now on, uncompressed, and gives a way to
    /// read it. It takes the place of any other interceptor.
    pub fn record_traffic(&self, sites: &[&'static str]) -> impl Fn() -> Vec<Exchange> + use<> {
        let traffic = Arc::new(Mutex::new(Vec::new()));
        for &site in sites {
            let traffic = traffic.clone();
            self.intercept(site, move |request, next| {
                let traffic = traffic.clone();
                async move {
                    let (exchange, response) = record(site, request, next).await;
                    traffic.lock().unwrap_or_else(PoisonError::into_inner).push(exchange);
                    response
                }
            });
        }
        move || traffic.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

async fn record(site: &'static str, request: Request, next: crate::Next) -> (Exchange, Response) {
    let (mut head, body) = request.into_parts();
    let is_code = head.uri.path().starts_with("/assets/");
    if !is_code {
        head.headers.remove(header::ACCEPT_ENCODING);
    }
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let request = [format!("{head:?}").as_bytes(), &body].join(&b' ');
    let (head, body) = next.run(Request::from_parts(head, body.into())).await.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let response_body = if is_code { Vec::new() } else { body.to_vec() };
    let exchange = Exchange { site, request, response_head: format!("{head:?}"), response_body };
    (exchange, Response::from_parts(head, body.into()))
}
