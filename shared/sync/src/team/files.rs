//! An item's files, such as a case's documents. They are too large for every member to hold them
//! all, so they go to the host in pieces and are fetched when someone opens them.

use attest::encoding::Hash;
use serde::{Deserialize, Serialize};
use vault::records::Records;

use super::{
    Report, Team,
    records::{FILE_JOBS, FileJob, ITEMS, Item},
    session::Session,
};
use crate::{
    SyncError, Work,
    encoding::{Bytes, decode, encode},
    protocol::{FULL, Link, PieceName, Request},
};

/// Like a change, a piece is encrypted under its item's key and then under the team's.
#[derive(Serialize, Deserialize)]
struct SealedPiece {
    team_key: usize,
    /// The id of the item's key, and the [`Piece`] under it.
    sealed: Bytes,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Piece {
    pub bytes: Bytes,
    pub is_last: bool,
}

impl<R: Records> Team<R> {
    /// Fetches a file of the item called `name`. The caller must check it against `hash`. This
    /// writes nothing, so it may overlap with other calls.
    pub async fn fetch_file(
        &self,
        link: &impl Link,
        name: &str,
        hash: Hash,
    ) -> Result<Vec<u8>, SyncError> {
        let session = self.session().await?;
        let (id, item) = session.item_named(name).await?;
        let (mut file, mut piece) = (Vec::new(), session.first_piece(id, hash)?);
        loop {
            let sealed = match session.call(link, Request::ReadPiece(piece)).await {
                Err(SyncError::NoHost) => Vec::new(),
                other => other?,
            };
            if sealed.is_empty() {
                return Err(SyncError::FileMissing);
            }
            let Piece { bytes, is_last } = session.open_piece(&item, piece, &sealed)?;
            file.extend(bytes.0);
            if is_last {
                return Ok(file);
            }
            piece.index += 1;
        }
    }
}

impl<R: Records> Session<'_, R> {
    pub(super) async fn send_files(
        &mut self,
        link: &impl Link,
        work: &impl Work,
        report: &mut Report,
    ) -> Result<(), SyncError> {
        for key in self.records().read_keys(FILE_JOBS).await? {
            let FileJob { item: id, hash, is_kept } = self.required(&key).await?;
            let item = self.item(id).await?;
            if !is_kept {
                let file = self.first_piece(id, hash)?.file;
                self.call(link, Request::RemoveFile { item: id, file }).await?;
            } else if item.files.contains(&hash) {
                let file = match work.file(&item.name, hash).await {
                    Ok(file) => file,
                    Err(problem) => {
                        report.problems.push(problem);
                        continue;
                    }
                };
                for (name, piece) in self.seal_file(id, &item, hash, file.as_deref())? {
                    self.call(link, Request::AddPiece(name, piece)).await?;
                }
            }
            self.batch.delete(key);
            self.commit().await?;
        }
        Ok(())
    }

    /// Has every file that is on this computer sent again.
    pub(super) async fn queue_all_files(&mut self) -> Result<(), SyncError> {
        for (item, Item { files, .. }) in self.items_with_files().await? {
            for hash in files {
                let job = FileJob { item, hash, is_kept: true };
                self.batch.put_bytes(job.key(), encode(&job));
            }
        }
        Ok(())
    }

    pub(super) async fn items_with_files(&self) -> Result<Vec<(Hash, Item)>, SyncError> {
        let mut items = Vec::new();
        for key in self.records().read_keys(ITEMS).await? {
            let id = key[ITEMS.len()..].parse().map_err(|_| SyncError::Damaged)?;
            let item = self.item(id).await?;
            if !item.files.is_empty() {
                items.push((id, item));
            }
        }
        Ok(items)
    }

    /// The pieces of a file, or none if this computer lacks it.
    pub(super) fn seal_file(
        &mut self,
        id: Hash,
        item: &Item,
        hash: Hash,
        file: Option<&[u8]>,
    ) -> Result<Vec<(PieceName, Bytes)>, SyncError> {
        let (Some(file), Some(item_key)) = (file, item.keys.first()) else { return Ok(Vec::new()) };
        let (opened, first) = (self.opened()?, self.first_piece(id, hash)?);
        let (team_key, key) = opened.newest_key();
        let count = file.len().div_ceil(FULL).max(1);
        let seal = |index| {
            let name = PieceName { index, ..first };
            let bytes = Bytes(file[index * FULL..file.len().min((index + 1) * FULL)].to_vec());
            let piece = Piece { bytes, is_last: index + 1 == count };
            let inner = (item_key.id(), item_key.seal(&purpose(name), &piece, &mut self.rng));
            let sealed = key.seal(&purpose(name), &inner, &mut self.rng);
            (name, Bytes(encode(&SealedPiece { team_key, sealed })))
        };
        Ok((0..count).map(seal).collect())
    }

    pub(super) fn open_piece(
        &self,
        item: &Item,
        name: PieceName,
        sealed: &[u8],
    ) -> Result<Piece, SyncError> {
        let SealedPiece { team_key, sealed } = decode(sealed)?;
        let (key, inner) = self.opened()?.key(team_key)?.open(&purpose(name), &sealed)?;
        item.key(key).ok_or(SyncError::FileMissing)?.open(&purpose(name), &inner)
    }

    pub(super) fn first_piece(&self, item: Hash, hash: Hash) -> Result<PieceName, SyncError> {
        let file = self.opened()?.disguise(&format!("file {item} {hash}"));
        Ok(PieceName { item, file, index: 0 })
    }
}

/// A piece opens only in its own place.
fn purpose(PieceName { file, index, .. }: PieceName) -> String {
    format!("piece {file} {index}")
}
