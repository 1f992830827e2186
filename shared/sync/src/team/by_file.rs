//! A team file, which carries the same rosters and entries as a host does. Only members can read
//! it, so it needs no passphrase.
//!
//! It starts with [`MAGIC`]. Then come [`Frame`]s, each after its length as a big-endian `u32`.

use std::io::Write;

use serde::{Deserialize, Serialize};
use vault::{records::Records, stream::Source};

use super::{
    Report, Team,
    files::Piece,
    records::{State, log_key},
    session::Session,
};
use crate::{
    RecoveryKey, SyncError, TeamKey, Work,
    encoding::{Bytes, decode, encode},
    entry::{Delivery, Entry},
    identity::Signed,
    protocol::{LARGEST_CALL, PieceName},
    roster::{Seating, checked_name},
};

const MAGIC: &[u8] = b"Attestry team file\n";
const CUT_SHORT: SyncError = SyncError::Input(
    "The team file is cut short or damaged. What came before the damage was taken in. Ask for it again.",
);

#[derive(Serialize, Deserialize)]
enum Frame {
    /// Always the first.
    Rosters(Vec<Signed<Seating>>),
    Entry(Delivery),
    Piece(PieceName, Bytes),
    End,
}

impl<R: Records> Team<R> {
    /// Writes all that this computer has of the team's work.
    pub async fn write_file(
        &self,
        work: &impl Work,
        file: &mut impl Write,
    ) -> Result<Report, SyncError> {
        let (mut session, mut report) = (self.session().await?, Report::default());
        session.seal_outbox(work, &mut report).await?;
        file.write_all(MAGIC)?;
        write_frame(file, &Frame::Rosters(session.rosters_from(0).await?))?;
        for index in 0..session.state.log_length {
            let signed: Signed<Entry> = session.required(&log_key(index)).await?;
            if session.opened()?.seating.counts(signed.signer.id(), signed.read_stored()?.number) {
                write_frame(file, &Frame::Entry(session.delivery(signed).await?))?;
            }
        }
        for (id, item) in session.items_with_files().await? {
            for &hash in &item.files {
                let bytes = work.file(&item.name, hash).await.unwrap_or_else(|problem| {
                    report.problems.push(problem);
                    None
                });
                for (name, piece) in session.seal_file(id, &item, hash, bytes.as_deref())? {
                    write_frame(file, &Frame::Piece(name, piece))?;
                }
            }
        }
        write_frame(file, &Frame::End)?;
        Ok(report)
    }

    /// Takes in what is new in a colleague's file. Its facts then wait in [`Self::arrivals`].
    pub async fn read_file(
        &self,
        work: &impl Work,
        file: &(impl Source + ?Sized),
    ) -> Result<Report, SyncError> {
        let (mut session, mut frames) = (self.session().await?, Frames::open(file).await?);
        session.receive_rosters(&mut frames).await?;
        session.commit().await?;
        session.receive_rest(work, frames).await
    }

    /// Like [`Self::recover`], for a team that has no host.
    pub async fn recover_from_file(
        &self,
        work: &impl Work,
        file: &(impl Source + ?Sized),
        key: &RecoveryKey,
        name: &str,
    ) -> Result<Report, SyncError> {
        let (root, mut frames) = (key.root(), Frames::open(file).await?);
        let state = State::new(TeamKey::of(&root.card()), checked_name(name)?);
        let mut session = self.first_session(state).await?;
        session.receive_rosters(&mut frames).await?;
        session.seat_by_root(&root)?;
        session.commit().await?;
        session.receive_rest(work, frames).await
    }
}

impl<R: Records> Session<'_, R> {
    async fn receive_rosters(
        &mut self,
        frames: &mut Frames<'_, impl Source + ?Sized>,
    ) -> Result<(), SyncError> {
        let Frame::Rosters(rosters) = frames.next().await? else { return Err(CUT_SHORT) };
        rosters.into_iter().try_for_each(|roster| self.receive_roster(roster))
    }

    async fn receive_rest(
        &mut self,
        work: &impl Work,
        mut frames: Frames<'_, impl Source + ?Sized>,
    ) -> Result<Report, SyncError> {
        let (opened, mut report, mut file) = (self.opened()?, Report::default(), Vec::new());
        loop {
            match frames.next().await? {
                Frame::Entry(delivery) => {
                    let (author, entry) = (delivery.entry.signer.id(), delivery.entry.verify()?);
                    // The file's maker may not have heard of a removal yet.
                    if opened.seating.standing(author).is_none()
                        || opened.seating.counts(author, entry.number)
                    {
                        self.receive_entry(&delivery).await?;
                        self.commit().await?;
                    }
                }
                Frame::Piece(name, sealed) => {
                    let item = self.item(name.item).await?;
                    let is_named = |hash: &&_| {
                        self.first_piece(name.item, **hash).is_ok_and(|it| it.file == name.file)
                    };
                    // A file that is not among the item's has been removed since.
                    let Some(&hash) = item.files.iter().find(is_named) else { continue };
                    let Piece { bytes, is_last } = self.open_piece(&item, name, &sealed.0)?;
                    file.extend(bytes.0);
                    if is_last {
                        report.problems.extend(work.keep_file(&item.name, hash, &file).await.err());
                        file.clear();
                    }
                }
                Frame::End => return Ok(report),
                Frame::Rosters(_) => return Err(CUT_SHORT),
            }
        }
    }
}

struct Frames<'a, S: ?Sized> {
    file: &'a S,
    offset: u64,
}

impl<'a, S: Source + ?Sized> Frames<'a, S> {
    async fn open(file: &'a S) -> Result<Self, SyncError> {
        let mut frames = Self { file, offset: 0 };
        if frames.take(MAGIC.len()).await? != MAGIC {
            return Err(SyncError::Input(
                "This is not a team file. Choose one that a colleague saved on the Team page.",
            ));
        }
        Ok(frames)
    }

    async fn next(&mut self) -> Result<Frame, SyncError> {
        let length = self.take(4).await?.try_into().map_err(|_| CUT_SHORT)?;
        let length = u32::from_be_bytes(length) as usize;
        if length > LARGEST_CALL {
            return Err(CUT_SHORT);
        }
        decode(&self.take(length).await?)
            .map_err(|error| if error == SyncError::Damaged { CUT_SHORT } else { error })
    }

    async fn take(&mut self, length: usize) -> Result<Vec<u8>, SyncError> {
        let bytes = self.file.read_at(self.offset, length).await?;
        self.offset += bytes.len() as u64;
        Ok(bytes)
    }
}

fn write_frame(file: &mut impl Write, frame: &Frame) -> Result<(), SyncError> {
    let bytes = encode(frame);
    let length = u32::try_from(bytes.len()).map_err(|_| SyncError::Damaged)?;
    file.write_all(&length.to_be_bytes())?;
    Ok(file.write_all(&bytes)?)
}
