//! Records in IndexedDB, each one JSON encrypted under the vault's key.

mod batch;
mod database;

use std::{cell::RefCell, rc::Rc};

use attest::encoding::{from_json, to_json};
use serde::{Serialize, de::DeserializeOwned};
use vault::{Cost, Lock, Vault, VaultError};
use wasm_bindgen_futures::JsFuture;

pub use batch::{Batch, Revision};

use crate::window;
use batch::Change;
use database::{Database, Transaction};

/// The one record that is not encrypted. It sorts after every prefix's range, even the empty one.
const LOCK: &str = "\u{ffff}lock";
/// Only the vault's key opens this record, whatever the passphrase has become.
const WITNESS: &str = "\u{ffff}witness";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("Another tab changed this first. Nothing was overwritten. Try again.")]
    Conflict,
    #[error("The page is locked. Unlock it and try again.")]
    Locked,
    #[error("Another tab erased this site's storage. Reload the page.")]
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
        Store { database: self.0.clone(), vault: Rc::new(RefCell::new(Some(vault))) }
    }
}

/// An unlocked store. Clones share the key, and locking takes it from all of them.
#[derive(Clone)]
pub struct Store {
    database: Database,
    vault: Rc<RefCell<Option<Vault>>>,
}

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
        let Some(sealed) = self.database.read()?.get(key).await? else { return Ok(None) };
        Ok(Some((parse(key, &self.vault()?.open(key, &sealed)?)?, Revision::of(&sealed))))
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
        let records = self.decrypted(prefix, limit).await?.into_iter();
        records.map(|(key, json)| parse(&key, &json).map(|value| (key, value))).collect()
    }

    async fn decrypted(
        &self,
        prefix: &str,
        limit: u32,
    ) -> Result<Vec<(String, Vec<u8>)>, StoreError> {
        let transaction = self.database.read()?;
        let keys = transaction.keys(prefix, limit).await?;
        let values = transaction.values(prefix, limit).await?;
        let vault = self.vault()?;
        let open =
            |(key, sealed): (String, Vec<u8>)| vault.open(&key, &sealed).map(|json| (key, json));
        Ok(keys.into_iter().zip(values).map(open).collect::<Result<_, _>>()?)
    }

    pub async fn keys(&self, prefix: &str) -> Result<Vec<String>, StoreError> {
        self.database.read()?.keys(prefix, u32::MAX).await
    }

    /// Returns once all of the batch is on the disk, or none of it is.
    pub async fn write(&self, batch: &Batch) -> Result<(), StoreError> {
        self.apply(batch).await?.0.commit().await
    }

    /// Writes one record along with `batch`, and gives its new revision.
    pub async fn write_with(
        &self,
        key: &str,
        value: &impl Serialize,
        batch: &Batch,
    ) -> Result<Revision, StoreError> {
        let (transaction, vault) = self.apply(batch).await?;
        let sealed = vault.seal(key, to_json(value).as_bytes(), &mut web::rng());
        transaction.put(key, &sealed)?;
        transaction.commit().await.map(|()| Revision::of(&sealed))
    }

    async fn apply(&self, batch: &Batch) -> Result<(Transaction, Vault), StoreError> {
        let (transaction, vault) = self.begin(&batch.conditions).await?;
        let seal = |key: &str, json: &str| vault.seal(key, json.as_bytes(), &mut web::rng());
        for change in &batch.changes {
            match change {
                Change::Put(key, json) => transaction.put(key, &seal(key, json)),
                Change::Insert(key, json) => transaction.insert(key, &seal(key, json)),
                Change::Delete(key) => transaction.delete(key),
                Change::DeletePrefix(prefix) => transaction.delete_prefix(prefix),
            }?;
        }
        Ok((transaction, vault))
    }

    pub async fn change_passphrase(&self, passphrase: &str) -> Result<(), StoreError> {
        let vault = self.vault()?.with_passphrase(passphrase, &mut web::rng())?;
        let (transaction, _) = self.begin(&[]).await?;
        transaction.put(LOCK, to_json(vault.lock()).as_bytes())?;
        transaction.commit().await
    }

    /// A file that the current passphrase opens, with [`vault::open_file`].
    pub async fn seal_file(&self, kind: &str, contents: &[u8]) -> Result<String, StoreError> {
        // Another tab may have changed the passphrase since this one was unlocked.
        let (transaction, vault) = self.begin(&[]).await?;
        let lock = parse("lock", &transaction.get(LOCK).await?.ok_or(StoreError::Erased)?)?;
        Ok(vault.relocked(lock).seal_file(kind, contents, &mut web::rng()))
    }

    /// Refuses to write under a key that the store no longer has, which nobody could read back.
    async fn begin(
        &self,
        conditions: &[(String, Option<Revision>)],
    ) -> Result<(Transaction, Vault), StoreError> {
        let transaction = self.database.write()?;
        // A record that is still as this key read it is as good a witness.
        let needs_witness = conditions.iter().all(|(_, revision)| revision.is_none());
        let keys = conditions.iter().map(|(key, _)| &key[..]);
        let keys: Vec<_> = keys.chain(needs_witness.then_some(WITNESS)).collect();
        let (mut found, vault) = (transaction.get_all(&keys).await?, self.vault()?);
        if needs_witness {
            check_witness(&vault, found.pop().flatten())?;
        }
        let revisions = found.iter().map(|sealed| sealed.as_deref().map(Revision::of));
        if revisions.ne(conditions.iter().map(|(_, revision)| *revision)) {
            check_witness(&vault, transaction.get(WITNESS).await?)?;
            return Err(StoreError::Conflict);
        }
        Ok((transaction, vault))
    }

    fn vault(&self) -> Result<Vault, StoreError> {
        self.vault.borrow().clone().ok_or(StoreError::Locked)
    }

    pub(crate) fn close(&self) -> Locked {
        self.vault.take();
        Locked(self.database.clone())
    }
}

/// Asks the browser never to clear this site's storage to make room, and says whether it agreed.
pub async fn persist() -> bool {
    let Ok(promise) = window().navigator().storage().persist() else { return false };
    JsFuture::from(promise).await.is_ok_and(|granted| granted.is_truthy())
}

fn check_witness(vault: &Vault, sealed: Option<Vec<u8>>) -> Result<(), StoreError> {
    vault.open(WITNESS, &sealed.unwrap_or_default()).map(drop).map_err(|_| StoreError::Erased)
}

fn parse<T: DeserializeOwned>(key: &str, json: &[u8]) -> Result<T, StoreError> {
    from_json(json)
        .map_err(|cause| StoreError::Unreadable { key: key.into(), cause: cause.to_string() })
}
