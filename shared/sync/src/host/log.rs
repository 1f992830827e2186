//! One team's objects at the host.
//!
//! | Under `teams/<team>/` | Holds |
//! |---|---|
//! | `log/<position>` | A [`Slot`]. Creating it is what commits a roster or an entry. |
//! | `rosters/<digest>`, `entries/<digest>` | What the slots name. |
//! | `items/<item>/keys/<key>` | An item's key, under the team's. |
//! | `items/<item>/files/<file>/<index>` | A piece of a file. |
//! | `erased/<item>` | Nothing. It keeps the item's keys and files from coming back. |

use std::{
    collections::BTreeMap,
    io,
    sync::{Mutex, PoisonError},
};

use attest::encoding::Hash;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Objects, Refusal};
use crate::{
    MemberId, TeamKey,
    encoding::{Bytes, decode, encode},
    entry::{Delivery, Entry, KeyName},
    identity::Signed,
    protocol::{FULL, News, PieceName, Place},
    roster::Seating,
};

/// A reply reads at most about this many objects, so that a slow store still answers in time.
const READS_PER_REPLY: usize = 400;

/// Where each team's log ended when it was last seen. It only saves reads: it may be out of date.
#[derive(Debug, Default)]
pub struct Positions(Mutex<BTreeMap<String, u64>>);

impl Positions {
    fn replace(&self, team: &str, position: Option<u64>) -> u64 {
        let mut positions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = positions.entry(team.to_owned()).or_default();
        *known = position.unwrap_or(*known);
        *known
    }
}

/// One step of the log, with the totals after it, so that the last slot alone says what may follow.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Slot {
    place: Place,
    /// `None` if this step added a roster.
    entry: Option<Hash>,
    roster: Hash,
    rosters: u32,
    counts: BTreeMap<MemberId, u64>,
}

pub(super) struct Log<'a> {
    team: TeamKey,
    folder: String,
    objects: &'a dyn Objects,
    positions: &'a Positions,
    last: Slot,
}

impl<'a> Log<'a> {
    pub(super) fn open(
        team: TeamKey,
        objects: &'a dyn Objects,
        positions: &'a Positions,
    ) -> io::Result<Self> {
        let folder = format!("teams/{}", team.code());
        let mut log = Self { team, folder, objects, positions, last: Slot::default() };
        log.last = log.slot(positions.replace(&log.folder, None))?.unwrap_or_default();
        log.find_end()?;
        Ok(log)
    }

    /// Takes steps that double while there is more, so a long log costs few reads.
    fn find_end(&mut self) -> io::Result<()> {
        let mut step = 1;
        loop {
            match self.slot(self.last.place.position + step)? {
                Some(slot) => (self.last, step) = (slot, step * 2),
                None if step > 1 => step /= 2,
                None => break,
            }
        }
        self.positions.replace(&self.folder, Some(self.last.place.position));
        Ok(())
    }

    pub(super) fn seating(&self) -> Result<Option<Seating>, Refusal> {
        Ok(self.latest_roster()?.map(|signed| signed.read_stored()).transpose()?)
    }

    pub(super) fn news(&self, after: Place, rosters: u32) -> Result<News, Refusal> {
        if after != self.last.place && self.slot(after.position)?.map(|it| it.place) != Some(after)
        {
            return Ok(News { is_rewound: true, ..News::default() });
        }
        let mut news =
            News { new_rosters: self.rosters_from(rosters)?, place: after, ..News::default() };
        let (mut size, mut reads) = (0, 0);
        for position in after.position + 1..=self.last.place.position {
            if size >= FULL || reads >= READS_PER_REPLY {
                return Ok(news);
            }
            // What the store has lost is passed over. The member notices the gap, and says so.
            let Some(slot) = self.slot(position)? else { continue };
            news.place = slot.place;
            if let Some(delivery) = slot.entry.map(|it| self.delivery(it)).transpose()?.flatten() {
                size += delivery.entry.size();
                reads += 2 + delivery.keys.len();
                news.entries.push(delivery);
            }
        }
        news.totals = Some((self.last.rosters, self.last.counts.clone()));
        Ok(news)
    }

    /// The rosters up to the one that removed `member`, as proof, and nothing else.
    pub(super) fn news_of_removal(&self, member: MemberId, rosters: u32) -> Result<News, Refusal> {
        let mut news = News::default();
        for roster in self.rosters_from(rosters.saturating_sub(1))? {
            let is_last = roster.read_stored()?.removed().any(|(id, _)| id == member);
            news.new_rosters.push(roster);
            if is_last {
                break;
            }
        }
        Ok(news)
    }

    pub(super) fn add_rosters(&mut self, rosters: &[Signed<Seating>]) -> Result<(), Refusal> {
        for signed in rosters {
            let (number, digest) = (signed.verify()?.number, signed.digest());
            loop {
                if number < self.last.rosters {
                    // It is a repeat, unless another roster has taken its number.
                    if self.rosters_from(number)?.first().map(Signed::digest) == Some(digest) {
                        break;
                    }
                    return Err(Refusal::Behind);
                }
                let seating = Seating::check(signed, self.team, self.latest_roster()?.as_ref())?;
                // Colleagues may have taken in every entry that is here, so none may be cut off.
                if seating.removed().any(|(id, last)| last.number < self.count(id)) {
                    return Err(Refusal::Behind);
                }
                self.objects
                    .create(&self.name(format_args!("rosters/{digest}")), &encode(signed))?;
                let slot =
                    Slot { entry: None, roster: digest, rosters: number + 1, ..self.last.clone() };
                if self.append(slot, digest)? {
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_entry(&mut self, delivery: &Delivery) -> Result<(), Refusal> {
        let (signed, entry) = (&delivery.entry, delivery.entry.verify()?);
        let (author, digest) = (signed.signer.id(), signed.digest());
        let mut is_stored = false;
        loop {
            let seating = self.seating()?.ok_or(Refusal::NotMember)?;
            if entry.team != self.team || !seating.counts(author, entry.number) {
                return Err(Refusal::NotMember);
            }
            if entry.number <= self.count(author) {
                let name = self.name(format_args!("entries/{digest}"));
                return self.objects.read(&name)?.map(drop).ok_or(Refusal::Behind);
            }
            let lacks = |(id, number): (&MemberId, &u64)| {
                self.count(*id) < *number && seating.counts(*id, self.count(*id) + 1)
            };
            if entry.number > self.count(author) + 1 || entry.follows.iter().any(lacks) {
                return Err(Refusal::Behind);
            }
            if !is_stored {
                self.store(delivery, &entry)?;
                is_stored = true;
            }
            let mut slot = Slot { entry: Some(digest), ..self.last.clone() };
            slot.counts.insert(author, entry.number);
            if self.append(slot, digest)? {
                return Ok(());
            }
        }
    }

    /// Does all that an entry asks before its slot is written, so a crash leaves nothing half done.
    fn store(&self, delivery: &Delivery, entry: &Entry) -> io::Result<()> {
        for item in &entry.erases {
            self.objects.create(&self.name(format_args!("erased/{item}")), &[])?;
            self.objects.delete_folder(&self.item_folder(*item))?;
        }
        for (name, key) in delivery.keys.iter().filter(|(name, _)| entry.new_keys.contains(name)) {
            self.add_to_item(name.item, &self.key_name(*name), &key.0)?;
        }
        let name = self.name(format_args!("entries/{}", delivery.entry.digest()));
        self.objects.create(&name, &encode(&delivery.entry)).map(drop)
    }

    pub(super) fn piece(&self, name: PieceName) -> io::Result<Option<Vec<u8>>> {
        self.objects.read(&self.piece_name(name))
    }

    pub(super) fn add_piece(&self, name: PieceName, piece: &[u8]) -> io::Result<()> {
        self.add_to_item(name.item, &self.piece_name(name), piece)
    }

    pub(super) fn remove_file(&self, item: Hash, file: Hash) -> io::Result<()> {
        self.objects.delete_folder(&format!("{}/files/{file}", self.item_folder(item)))
    }

    /// Looks for the item's erasure afterwards, so that one at the same moment wins too.
    fn add_to_item(&self, item: Hash, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.objects.create(name, bytes)?;
        if self.objects.read(&self.name(format_args!("erased/{item}")))?.is_some() {
            self.objects.delete_folder(&self.item_folder(item))?;
        }
        Ok(())
    }

    /// Gives `false`, having caught up, if another call took the position first.
    fn append(&mut self, mut slot: Slot, added: Hash) -> io::Result<bool> {
        let Place { position, mark } = self.last.place;
        slot.place = Place { position: position + 1, mark: Hash::of([mark.0, added.0].concat()) };
        let is_ours = self.objects.create(&self.slot_name(position + 1), &encode(&slot))?;
        if is_ours {
            self.positions.replace(&self.folder, Some(position + 1));
            self.last = slot;
        } else {
            self.find_end()?;
        }
        Ok(is_ours)
    }

    fn delivery(&self, digest: Hash) -> Result<Option<Delivery>, Refusal> {
        let name = self.name(format_args!("entries/{digest}"));
        let Some(entry) = self.read::<Signed<Entry>>(&name)? else { return Ok(None) };
        let mut keys = Vec::new();
        for name in entry.read_stored()?.new_keys {
            keys.extend(self.objects.read(&self.key_name(name))?.map(|key| (name, Bytes(key))));
        }
        Ok(Some(Delivery { entry, keys }))
    }

    /// The rosters from this number on, oldest first.
    fn rosters_from(&self, number: u32) -> Result<Vec<Signed<Seating>>, Refusal> {
        let (mut rosters, mut digest) = (Vec::new(), self.last.roster);
        for _ in number..self.last.rosters {
            let roster = self.roster(digest)?;
            digest = roster.read_stored()?.previous;
            rosters.push(roster);
        }
        rosters.reverse();
        Ok(rosters)
    }

    fn latest_roster(&self) -> io::Result<Option<Signed<Seating>>> {
        (self.last.rosters > 0).then(|| self.roster(self.last.roster)).transpose()
    }

    fn roster(&self, digest: Hash) -> io::Result<Signed<Seating>> {
        let roster = self.read(&self.name(format_args!("rosters/{digest}")))?;
        roster.ok_or_else(|| io::Error::other("one of the team's rosters is missing"))
    }

    fn slot(&self, position: u64) -> io::Result<Option<Slot>> {
        if position == 0 { Ok(Some(Slot::default())) } else { self.read(&self.slot_name(position)) }
    }

    fn count(&self, member: MemberId) -> u64 {
        self.last.counts.get(&member).copied().unwrap_or(0)
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> io::Result<Option<T>> {
        self.objects.read(name)?.map(|bytes| decode(&bytes).map_err(io::Error::other)).transpose()
    }

    fn name(&self, rest: std::fmt::Arguments) -> String {
        format!("{}/{rest}", self.folder)
    }

    fn slot_name(&self, position: u64) -> String {
        self.name(format_args!("log/{position:012}"))
    }

    fn item_folder(&self, item: Hash) -> String {
        self.name(format_args!("items/{item}"))
    }

    fn key_name(&self, KeyName { item, key }: KeyName) -> String {
        format!("{}/keys/{key}", self.item_folder(item))
    }

    fn piece_name(&self, PieceName { item, file, index }: PieceName) -> String {
        format!("{}/files/{file}/{index}", self.item_folder(item))
    }
}
