//! Records in IndexedDB, each one JSON encrypted under the vault's key.

mod database;

use std::{cell::RefCell, rc::Rc};

use attest::encoding::{from_json, to_json};
use futures_util::{future::join, lock::Mutex};
use serde::{Serialize, de::DeserializeOwned};
use vault::{
    Cost, Lock, Vault, VaultError,
    records::{Operation, Record, RecordError, Records},
};
use wasm_bindgen_futures::JsFuture;

pub use vault::records::{Batch, Revision};

use crate::window;
use database::{Database, Transaction};

/// The one record that is not encrypted. It sorts after every prefix's range, even the empty one.
const LOCK: &str = "\u{ffff}lock";
/// An empty record under the store's current key. A tab whose key does not open it must not write.
const WITNESS: &str = "\u{ffff}witness";
/// How many records are in memory at once while the key is changed.
const RECORDS_AT_ONCE: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("Another tab changed this first. Nothing was overwritten. Try again.")]
    Conflict,
    #[error("The page is locked. Unlock it and try again.")]
    Locked,
    #[error("Another tab erased this site's storage or changed its passphrase. Reload the page.")]
    Erased,
    #[error("The browser has no room to store this. Free some disk space and try again.")]
    Full,
    #[error("The browser's storage failed ({0}). Check that site data is allowed, then reload.")]
    Browser(String),
    #[error("The stored record {key} cannot be read ({cause}). A newer site may have written it.")]
    Unreadable { key: String, cause: String },
    #[error(transparent)]
    Vault(#[from] VaultError),
}

impl From<StoreError> for RecordError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Conflict => Self::Conflict,
            other => Self::Storage(other.to_string()),
        }
    }
}

/// A store before its passphrase is known.
#[derive(Clone, PartialEq)]
pub struct Locked(Database);

impl Locked {
    pub async fn open(database: &str) -> Result<Self, StoreError> {
        Database::open(database).await.map(Self)
    }

    /// Whether a passphrase has been chosen.
    pub async fn exists(&self) -> Result<bool, StoreError> {
        Ok(self.0.read()?.get(LOCK).await?.is_some())
    }

    pub async fn unlock(&self, passphrase: &str) -> Result<Store, StoreError> {
        let lock = self.0.read()?.get(LOCK).await?.ok_or(StoreError::Erased)?;
        Ok(self.with(Vault::unlock(parse::<Lock>("lock", &lock)?, passphrase)?))
    }

    /// Never replaces a key, even if another tab sets one up at the same moment.
    pub async fn create_or_unlock(
        &self,
        passphrase: &str,
        cost: Cost,
    ) -> Result<Store, StoreError> {
        let vault = Vault::create(passphrase, cost, &mut web::rng())?;
        let transaction = self.0.write()?;
        if transaction.get(LOCK).await?.is_some() {
            return self.unlock(passphrase).await;
        }
        transaction.put(LOCK, to_json(vault.lock()).as_bytes())?;
        transaction.put(WITNESS, &vault.seal(WITNESS, &[], &mut web::rng()))?;
        transaction.commit().await?;
        Ok(self.with(vault))
    }

    pub async fn erase(&self) -> Result<(), StoreError> {
        let transaction = self.0.write()?;
        transaction.delete_prefix("")?;
        transaction.delete_prefix("\u{ffff}")?;
        transaction.commit().await
    }

    fn with(&self, vault: Vault) -> Store {
        Store {
            database: self.0.clone(),
            vault: Rc::new(RefCell::new(Some(vault))),
            listener: Rc::default(),
            changing_key: Rc::default(),
        }
    }
}

/// An unlocked store. Clones share the key, and locking takes it from all of them.
#[derive(Clone)]
pub struct Store {
    database: Database,
    vault: Rc<RefCell<Option<Vault>>>,
    listener: Rc<RefCell<Option<WriteListener>>>,
    /// Held while the key is changed, so that no batch is encrypted under the outgoing one.
    changing_key: Rc<Mutex<()>>,
}

type WriteListener = Rc<dyn Fn(&Batch)>;

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.vault, &other.vault)
    }
}

impl Store {
    pub async fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, StoreError> {
        Ok(self.get_with_revision(key).await?.map(|(value, _)| value))
    }

    /// Pass the revision to [`Batch::require`] to change the record only if no other tab has.
    pub async fn get_with_revision<T: DeserializeOwned>(
        &self,
        key: &str,
    ) -> Result<Option<(T, Revision)>, StoreError> {
        let Some(record) = self.record(key).await? else { return Ok(None) };
        Ok(Some((parse(key, &record.contents?)?, record.revision)))
    }

    /// Every record whose key starts with `prefix`, in the order of the keys.
    pub async fn list<T: DeserializeOwned>(
        &self,
        prefix: &str,
    ) -> Result<Vec<(String, T)>, StoreError> {
        self.first(prefix, u32::MAX).await
    }

    /// The first `limit` records of [`Self::list`], without reading the others.
    pub async fn first<T: DeserializeOwned>(
        &self,
        prefix: &str,
        limit: u32,
    ) -> Result<Vec<(String, T)>, StoreError> {
        let read = |Record { key, contents, .. }| parse(&key, &contents?).map(|value| (key, value));
        self.records(prefix, limit).await?.into_iter().map(read).collect()
    }

    async fn record(&self, key: &str) -> Result<Option<Record>, StoreError> {
        let sealed = self.database.read()?.get(key).await?;
        let vault = self.vault()?;
        Ok(sealed.map(|sealed| decrypt(&vault, key.to_owned(), &sealed)))
    }

    async fn records(&self, prefix: &str, limit: u32) -> Result<Vec<Record>, StoreError> {
        let transaction = self.database.read()?;
        let (keys, values) =
            join(transaction.keys(prefix, limit), transaction.values(prefix, limit)).await;
        let vault = self.vault()?;
        Ok(keys?.into_iter().zip(values?).map(|(key, it)| decrypt(&vault, key, &it)).collect())
    }

    pub async fn keys(&self, prefix: &str) -> Result<Vec<String>, StoreError> {
        self.database.read()?.keys(prefix, u32::MAX).await
    }

    /// Returns once all of the batch is on the disk, or none of it is.
    pub async fn write(&self, batch: &Batch) -> Result<(), StoreError> {
        self.apply(batch, None).await.map(drop)
    }

    /// Writes one record along with `batch`, and gives its new revision.
    pub async fn write_with(
        &self,
        key: &str,
        value: &impl Serialize,
        batch: &Batch,
    ) -> Result<Revision, StoreError> {
        let last = Operation::Put(key.to_owned(), to_json(value).into_bytes());
        Ok(self.apply(batch, Some(&last)).await?.expect("a record was stored"))
    }

    /// Gives the revision of the last record that was stored.
    async fn apply(
        &self,
        batch: &Batch,
        last: Option<&Operation>,
    ) -> Result<Option<Revision>, StoreError> {
        drop(self.changing_key.lock().await);
        let (transaction, vault) = (self.database.write()?, self.vault()?);
        // The browser takes requests in order, so the check reads what was there before the batch,
        // and the batch is encrypted while those reads are under way. A failure undoes the writes.
        let checking = self.check(&transaction, batch.conditions());
        let operations = batch.operations().iter().chain(last);
        let writing = async { write_all(&transaction, &vault, operations) };
        let (checked, written) = join(checking, writing).await;
        let revision = checked.and(written)?;
        transaction.commit().await?;
        let listener = self.listener.borrow().clone();
        if let Some(listener) = listener {
            listener(batch);
        }
        Ok(revision)
    }

    /// Has `listener`, in place of any earlier one, told of each batch that this tab stores.
    pub fn after_each_write(&self, listener: impl Fn(&Batch) + 'static) {
        self.listener.replace(Some(Rc::new(listener)));
    }

    /// Encrypts every record again under a new key, so that an old backup and its passphrase open
    /// nothing later. It is one transaction: a crash leaves the old passphrase and key in force.
    /// Every revision changes, and other tabs must be unlocked again.
    pub async fn change_passphrase(&self, passphrase: &str) -> Result<(), StoreError> {
        let _changing = self.changing_key.lock().await;
        let new = self.vault()?.successor(passphrase, &mut web::rng())?;
        let (transaction, old) = self.begin().await?;
        let keys = transaction.keys("", u32::MAX).await?;
        let keys: Vec<_> = keys.iter().map(String::as_str).chain([WITNESS]).collect();
        for keys in keys.chunks(RECORDS_AT_ONCE) {
            for (key, sealed) in keys.iter().zip(transaction.get_all(keys).await?) {
                match old.open(key, &sealed.unwrap_or_default()) {
                    Ok(contents) => {
                        transaction.put(key, &new.seal(key, &contents, &mut web::rng()))?;
                    }
                    // No key opens it, so it loses nothing by staying as it is.
                    Err(VaultError::Damaged) => {}
                    Err(newer) => return Err(newer.into()),
                }
            }
        }
        transaction.put(LOCK, to_json(new.lock()).as_bytes())?;
        transaction.commit().await?;
        // The page may have been locked meanwhile, and must then stay so.
        if let Some(vault) = self.vault.borrow_mut().as_mut() {
            *vault = new;
        }
        Ok(())
    }

    /// Fails unless `passphrase` is the store's. It takes as long as unlocking.
    pub async fn check_passphrase(&self, passphrase: &str) -> Result<(), StoreError> {
        Locked(self.database.clone()).unlock(passphrase).await.map(drop)
    }

    /// The store's key under its current passphrase, to seal a file with.
    pub async fn current_vault(&self) -> Result<Vault, StoreError> {
        // A tab of an earlier release may have changed the passphrase and kept the key.
        let (transaction, vault) = self.begin().await?;
        let lock = parse("lock", &transaction.get(LOCK).await?.ok_or(StoreError::Erased)?)?;
        Ok(vault.relocked(lock))
    }

    /// A file that the current passphrase opens, with [`vault::open_file`].
    pub async fn seal_file(&self, kind: &str, contents: &[u8]) -> Result<String, StoreError> {
        Ok(self.current_vault().await?.seal_file(kind, contents, &mut web::rng()))
    }

    async fn begin(&self) -> Result<(Transaction, Vault), StoreError> {
        let transaction = self.database.write()?;
        self.check(&transaction, &[]).await?;
        Ok((transaction, self.vault()?))
    }

    /// Fails if a condition does not hold, or if the store no longer has this tab's key. Nobody
    /// could read back what was written under that key.
    async fn check(
        &self,
        transaction: &Transaction,
        conditions: &[(String, Option<Revision>)],
    ) -> Result<(), StoreError> {
        let keys: Vec<_> = conditions.iter().map(|(key, _)| &key[..]).chain([WITNESS]).collect();
        let mut found = transaction.get_all(&keys).await?;
        let witness = found.pop().flatten().unwrap_or_default();
        self.vault()?.open(WITNESS, &witness).map_err(|_| StoreError::Erased)?;
        let revisions = found.iter().map(|sealed| sealed.as_deref().map(Revision::of));
        if revisions.ne(conditions.iter().map(|(_, revision)| *revision)) {
            return Err(StoreError::Conflict);
        }
        Ok(())
    }

    fn vault(&self) -> Result<Vault, StoreError> {
        self.vault.borrow().clone().ok_or(StoreError::Locked)
    }

    pub(crate) fn close(&self) -> Locked {
        self.vault.take();
        Locked(self.database.clone())
    }
}

impl Records for Store {
    async fn read(&self, key: &str) -> Result<Option<Record>, RecordError> {
        Ok(self.record(key).await?)
    }

    async fn read_range(&self, prefix: &str, limit: u32) -> Result<Vec<Record>, RecordError> {
        Ok(self.records(prefix, limit).await?)
    }

    async fn read_keys(&self, prefix: &str) -> Result<Vec<String>, RecordError> {
        Ok(self.keys(prefix).await?)
    }

    async fn commit(&self, batch: &Batch) -> Result<Option<Revision>, RecordError> {
        Ok(self.apply(batch, None).await?)
    }
}

/// Asks the browser never to clear this site's storage to make room, and says whether it agreed.
pub async fn persist() -> bool {
    let Ok(promise) = window().navigator().storage().persist() else { return false };
    JsFuture::from(promise).await.is_ok_and(|granted| granted.is_truthy())
}

/// Gives the revision of the last record that it stores.
fn write_all<'a>(
    transaction: &Transaction,
    vault: &Vault,
    operations: impl Iterator<Item = &'a Operation>,
) -> Result<Option<Revision>, StoreError> {
    let mut revision = None;
    let mut seal = |key: &str, contents: &[u8]| {
        let sealed = vault.seal(key, contents, &mut web::rng());
        revision = Some(Revision::of(&sealed));
        sealed
    };
    for operation in operations {
        match operation {
            Operation::Put(key, contents) => transaction.put(key, &seal(key, contents)),
            Operation::Insert(key, contents) => transaction.insert(key, &seal(key, contents)),
            Operation::Delete(key) => transaction.delete(key),
            Operation::DeletePrefix(prefix) => transaction.delete_prefix(prefix),
        }?;
    }
    Ok(revision)
}

fn decrypt(vault: &Vault, key: String, sealed: &[u8]) -> Record {
    let contents = vault.open(&key, sealed);
    Record::new(key, contents, Revision::of(sealed))
}

/// The parser's own message may quote the record, so only the place is given.
fn parse<T: DeserializeOwned>(key: &str, json: &[u8]) -> Result<T, StoreError> {
    from_json(json).map_err(|cause| StoreError::Unreadable {
        key: key.into(),
        cause: format!("at character {}", cause.column()),
    })
}
