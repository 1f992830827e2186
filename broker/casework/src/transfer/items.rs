//! What a file of cases holds, inside its encryption.
//!
//! It is a row of frames, each a big-endian `u32` and that many bytes. A frame holds one [`Item`]
//! as JSON, except that a blob's item is followed by its chunks and then an empty frame.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    rc::Rc,
};

use attest::{encoding::Hash, request::CaseId, watch::Memory};
use screening::ledger::{self, Chain};
use serde::{Deserialize, Serialize};
use vault::{
    VaultError,
    stream::{Opener, Source, StreamError},
};

use crate::{
    StorageError,
    copy::CaseCopy,
    history::{self, History},
    paperless::OfficeKeys,
    settings::Settings,
};

/// The version of a file of cases. Version 1 is an [`Archive`](crate::archive::Archive).
pub(super) const FORMAT: u32 = 2;
/// A frame is read into memory whole. This is far more than the JSON of any case.
const LARGEST_FRAME: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Item {
    /// Always the first. Only a backup has settings and keys.
    Start {
        format: u32,
        settings: Option<Settings>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        office_keys: Option<OfficeKeys>,
    },
    Case(CaseItem),
    /// A blob of the case before it.
    Blob(Hash),
}

#[derive(Serialize, Deserialize)]
pub(super) struct CaseItem {
    pub id: CaseId,
    /// Each entry's own text.
    history: Vec<String>,
    chains: Vec<ChainItem>,
    memories: BTreeMap<Hash, Memory>,
}

#[derive(Serialize, Deserialize)]
struct ChainItem {
    name: Option<Hash>,
    entries: Vec<ledger::Entry>,
}

impl From<&CaseCopy> for CaseItem {
    fn from(copy: &CaseCopy) -> Self {
        let chain = |it: &Chain| ChainItem { name: it.name(), entries: it.entries().to_vec() };
        Self {
            id: copy.id.clone(),
            history: copy.history.entries().iter().map(|entry| entry.text().to_owned()).collect(),
            chains: copy.chains.iter().map(chain).collect(),
            memories: copy.memories.clone(),
        }
    }
}

impl CaseItem {
    /// Checks the history and every chain.
    pub(super) fn into_copy(self) -> Result<CaseCopy, StorageError> {
        let entries = self.history.into_iter().map(|text| history::Entry::parse(text).map(Rc::new));
        let (history, loose) = History::of(entries.collect::<Result<Vec<_>, _>>()?);
        if !loose.is_empty() {
            return Err(StorageError::Damaged);
        }
        let chains = self.chains.into_iter().map(|it| Chain::open(&self.id, it.name, it.entries));
        let chains = Chain::union(chains.collect::<Result<Vec<_>, _>>()?);
        Ok(CaseCopy { id: self.id, history, chains, memories: self.memories })
    }
}

pub(super) fn write_frame(file: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    let length = u32::try_from(bytes.len()).ok().filter(|_| bytes.len() <= LARGEST_FRAME);
    file.write_all(&length.ok_or(io::ErrorKind::FileTooLarge)?.to_be_bytes())?;
    file.write_all(bytes)
}

pub(super) fn write_item(file: &mut impl Write, item: &Item) -> io::Result<()> {
    write_frame(file, &serde_json::to_vec(item)?)
}

pub(super) async fn read_frame(
    file: &mut Opener<'_, impl Source + ?Sized>,
) -> Result<Vec<u8>, StreamError> {
    let length = file.read(4).await?.try_into().map_err(|_| VaultError::Damaged)?;
    match u32::from_be_bytes(length) as usize {
        length @ ..=LARGEST_FRAME => file.read(length).await,
        _ => Err(VaultError::Damaged.into()),
    }
}
