//! Checking the rosters and entries that arrive, whoever delivers them.

use attest::encoding::Hash;
use vault::records::Records;

use super::{
    records::{Arrived, Item, arrived_key, arrived_prefix, roster_key},
    session::Session,
};
use crate::{
    SyncError,
    cipher::SharedKey,
    encoding::encode,
    entry::{CHANGE, Change, Delivery, Entry, ITEM_KEY, PARTS, Part, Tip},
    identity::Signed,
    outbox,
    roster::{Opened, Seating, Standing},
};

impl<R: Records> Session<'_, R> {
    /// Takes in the next roster. One that is here already is passed over.
    pub(super) fn receive_roster(&mut self, signed: Signed<Seating>) -> Result<(), SyncError> {
        let seating = signed.verify()?;
        if !seating.is_of(self.state.team) {
            return Err(SyncError::OtherTeam);
        }
        let is_latest =
            self.latest_roster.as_ref().is_some_and(|it| it.digest() == signed.digest());
        if is_latest || seating.number + 1 < self.state.rosters {
            return Ok(());
        }
        Seating::check(&signed, self.state.team, self.latest_roster.as_ref())?;
        self.batch.put_bytes(roster_key(seating.number), encode(&signed));
        self.state.rosters += 1;
        self.latest_roster = Some(signed);
        Ok(())
    }

    /// Takes in an entry, and gives its number. One that is here already is passed over.
    pub(super) async fn receive_entry(&mut self, delivery: &Delivery) -> Result<u64, SyncError> {
        let (signed, opened) = (&delivery.entry, self.opened()?);
        let entry = signed.verify()?;
        if !self.is_next(signed, &entry, &opened)? {
            return Ok(entry.number);
        }
        let team_key = opened.key(entry.team_key)?;
        self.append(signed, entry.number);
        for id in entry.erases {
            self.receive_erasure(id).await?;
        }
        for (name, key) in &delivery.keys {
            let (key, mut item): (SharedKey, _) =
                (team_key.open(ITEM_KEY, key)?, self.item(name.item).await?);
            if key.id() == name.key && entry.new_keys.contains(name) && !item.is_erased {
                item.keys.push(key);
                self.set_item(name.item, item);
            }
        }
        for part in team_key.open::<Vec<Part>>(PARTS, &entry.parts)? {
            self.receive_part(part).await?;
        }
        Ok(entry.number)
    }

    /// Whether the entry is new here, and all that it follows is here.
    fn is_next(
        &self,
        signed: &Signed<Entry>,
        entry: &Entry,
        Opened { seating, .. }: &Opened,
    ) -> Result<bool, SyncError> {
        let (author, state) = (signed.signer.id(), &self.state);
        let tip = state.tip(author);
        let last = seating.standing(author).and_then(Standing::last);
        let contradicts =
            |known: Tip| known.number == entry.number && known.digest != signed.digest();
        let lacks = |(id, number): (&_, &u64)| {
            let here = state.tip(*id).number;
            here < *number && (seating.standing(*id).is_none() || seating.counts(*id, here + 1))
        };
        if entry.team != state.team {
            Err(SyncError::OtherTeam)
        } else if !seating.counts(author, entry.number) || last.is_some_and(contradicts) {
            Err(SyncError::Forged)
        } else if contradicts(tip) {
            Err(SyncError::Forked)
        } else if entry.number <= tip.number {
            Ok(false)
        } else if entry.number > tip.number + 1 || entry.follows.iter().any(lacks) {
            Err(SyncError::Dropped)
        } else if entry.previous != tip.digest {
            Err(SyncError::Forked)
        } else {
            Ok(true)
        }
    }

    async fn receive_part(&mut self, Part { key, change }: Part) -> Result<(), SyncError> {
        let mut item = self.item(key.item).await?;
        let Some(item_key) = item.key(key.key) else {
            if !item.is_erased {
                self.state.lacking_keys.insert(key.item);
            }
            return Ok(());
        };
        let Change { name, facts, files } = item_key.open(CHANGE, &change)?;
        for fact in &facts {
            item.learn(&fact.0);
        }
        for file in files {
            item.learn_of_file(file);
        }
        item.name.clone_from(&name);
        self.set_item(key.item, item);
        let key = arrived_key(&name, self.state.log_length);
        self.batch.put_bytes(key, encode(&Arrived { name, facts }));
        Ok(())
    }

    async fn receive_erasure(&mut self, id: Hash) -> Result<(), SyncError> {
        let name = self.item(id).await?.name;
        self.erase(id, &name);
        // An item that never came with its key has no name here, and nothing to delete.
        if !name.is_empty() {
            outbox::forget(&name, &mut self.batch);
            let key = arrived_key(&name, 0);
            self.batch.put_bytes(key, encode(&Arrived { name, facts: Vec::new() }));
        }
        Ok(())
    }

    /// Destroys this computer's keys to an item, which leaves its entries unreadable.
    pub(super) fn erase(&mut self, id: Hash, name: &str) {
        self.set_item(id, Item { is_erased: true, ..Item::default() });
        self.state.lacking_keys.remove(&id);
        self.batch.delete_prefix(arrived_prefix(name));
    }
}
