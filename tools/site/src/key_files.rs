//! The public keys in an agency's folder: its own, and those of the office that it serves. Keys are
//! only ever added, or marked compromised.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use attest::{
    encoding::to_json,
    inbox::BROKER_KEYS_PATH,
    inbox_key::PublishedKeys,
    keys::{self, KeySet},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{durable, headers::file_of};

const DESKS: &str = "a jwks.json as a desk saves it";
const OFFICES: &str = "an office-keys.json as the workbench saves it";

/// Publishes the keys in `file` beside those that the site has. A key that either of them marks
/// compromised stays so, and the site's keys of other types stay as they are.
pub fn add_keys(folder: &Path, file: &Path) -> Result<KeySet> {
    let path = folder.join(file_of(keys::PATH));
    let new = read_keys(file)?;
    ensure!(
        !new.keys.is_empty() || members(&read(file, DESKS)?).is_empty(),
        "{} is not {DESKS}: it has no signing key.",
        file.display()
    );
    ensure!(
        !overlap(&new, &read_or_default(&folder.join(file_of(BROKER_KEYS_PATH)), OFFICES)?),
        "{} has a key of the office's, which must never sign this agency's releases. Publish the \
         office's keys with --broker-keys.",
        file.display()
    );
    let set = merged(new, read_or_default(&path, DESKS)?);
    let mut inbox = read::<PublishedKeys>(file, DESKS)?.inbox;
    inbox.extend(read_or_default::<PublishedKeys>(&path, DESKS)?.inbox);
    let ours = PublishedKeys::new(set, inbox);

    let mut others = members(&read_or_default(&path, DESKS)?).to_vec();
    others.retain(|key| !keys::is_signing_key(key));
    let json = if others.is_empty() {
        to_json(&ours)
    } else {
        let mut json = serde_json::to_value(&ours)?;
        json["keys"].as_array_mut().context("a key set has a list of keys")?.extend(others);
        to_json(&json)
    };
    durable::replace(&path, json.as_bytes())?;
    Ok(ours.signing)
}

/// Like [`add_keys`], for the keys with which the broker's office signs its requests.
pub fn add_broker_keys(folder: &Path, file: &Path) -> Result<KeySet> {
    let path = folder.join(file_of(BROKER_KEYS_PATH));
    let new: KeySet = read(file, OFFICES)?;
    ensure!(new != KeySet::default(), "{} is not {OFFICES}: it has no key.", file.display());
    let is_an_agencys = !read::<PublishedKeys>(file, OFFICES)?.inbox.is_empty()
        || overlap(&new, &read_or_default(&folder.join(file_of(keys::PATH)), DESKS)?);
    ensure!(
        !is_an_agencys,
        "{} has an agency's keys. Ask the office for the office-keys.json that its workbench saves.",
        file.display()
    );
    let set = merged(new, read_or_default(&path, OFFICES)?);
    durable::replace(&path, to_json(&set).as_bytes())?;
    Ok(set)
}

/// Reads a JWK Set. Only the public members of each key survive.
pub fn read_keys(file: &Path) -> Result<KeySet> {
    read(file, DESKS)
}

fn merged(mut set: KeySet, published: KeySet) -> KeySet {
    for key in published.keys {
        if !set.keys.contains(&key) {
            set.keys.push(key);
        }
    }
    set.compromised.extend(published.compromised);
    set.compromised.sort_unstable();
    set.compromised.dedup();
    set.keys.retain(|key| !set.compromised.contains(&key.id()));
    set
}

fn overlap(one: &KeySet, other: &KeySet) -> bool {
    one.keys.iter().any(|key| other.trusted(key.id()).is_ok())
}

fn members(set: &Value) -> &[Value] {
    set["keys"].as_array().map_or(&[], Vec::as_slice)
}

fn read<T: DeserializeOwned>(file: &Path, expected: &str) -> Result<T> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    // The file goes by email, and an editor on its way may add a byte-order mark.
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(json).with_context(|| format!("{} is not {expected}", file.display()))
}

fn read_or_default<T: DeserializeOwned + Default>(file: &Path, expected: &str) -> Result<T> {
    if file.exists() { read(file, expected) } else { Ok(T::default()) }
}
