//! What colleagues have done, from when it has been checked until it has been merged. The two are
//! apart because an item may be in use, as when its case is open in another tab.

use vault::records::{Batch, Records};

use super::{
    Team,
    records::{ARRIVED, Arrived, arrived_key, arrived_prefix},
};
use crate::{SyncError, encoding::decode, outbox};

/// All that is waiting for one item. Merging it twice must be harmless.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Arrival {
    /// The item's name.
    pub name: String,
    /// A colleague has deleted the item. Delete it here before merging any `facts`.
    pub is_erased: bool,
    /// In the order in which they were shared.
    pub facts: Vec<Vec<u8>>,
    keys: Vec<String>,
}

impl Arrival {
    /// Has `batch` take this off the waiting list. Commit that once it has been merged.
    pub fn settle(&self, batch: &mut Batch) {
        for key in &self.keys {
            batch.delete(key);
        }
    }
}

impl<R: Records> Team<R> {
    /// A ticket for each item that has something waiting, to give to [`Self::arrival`].
    pub async fn arrivals(&self) -> Result<Vec<String>, SyncError> {
        let keys = self.records.read_keys(ARRIVED).await?;
        let prefix = |key: &String| Some(key[..=key.rfind('/')?].to_owned());
        let mut tickets: Vec<_> = keys.iter().filter_map(prefix).collect();
        tickets.dedup();
        Ok(tickets)
    }

    /// `None` if it has been merged meanwhile, or if its item is being deleted from here.
    pub async fn arrival(&self, ticket: &str) -> Result<Option<Arrival>, SyncError> {
        let mut arrival = Arrival::default();
        for record in self.records.read_range(ticket, u32::MAX).await? {
            let Arrived { name, facts } = decode(&record.contents?)?;
            arrival.is_erased |= record.key == arrived_key(&name, 0);
            arrival.facts.extend(facts.into_iter().map(|fact| fact.0));
            arrival.keys.push(record.key);
            arrival.name = name;
        }
        let deletion = self.records.read(&outbox::key(outbox::DELETED, &arrival.name)).await?;
        Ok(Some(arrival).filter(|it| !it.keys.is_empty() && deletion.is_none()))
    }

    /// What is waiting for the item called `name`.
    pub async fn arrival_for(&self, name: &str) -> Result<Option<Arrival>, SyncError> {
        self.arrival(&arrived_prefix(name)).await
    }
}
