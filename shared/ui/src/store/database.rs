//! IndexedDB as an ordered map from text to bytes.

use std::cell::Cell;

use futures_channel::oneshot;
use futures_util::future::{join_all, select};
use idb::{KeyRange, ObjectStore, Query};
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DomException, IdbDatabase, IdbTransaction};

use super::StoreError;

const VERSION: u32 = 1;
const RECORDS: &str = "records";

#[wasm_bindgen]
extern "C" {
    /// Neither `idb` nor web-sys can ask for a transaction's durability.
    type WithOptions;

    #[wasm_bindgen(method, catch)]
    fn transaction(
        this: &WithOptions,
        store: &str,
        mode: &str,
        options: &Object,
    ) -> Result<IdbTransaction, JsValue>;
}

impl From<JsValue> for StoreError {
    fn from(error: JsValue) -> Self {
        match error.dyn_ref::<DomException>() {
            Some(error) if error.name() == "QuotaExceededError" => Self::Full,
            Some(error) if error.name() == "ConstraintError" => Self::Conflict,
            Some(error) => Self::Browser(error.message()),
            None => Self::Browser("no reason given".into()),
        }
    }
}

impl From<idb::Error> for StoreError {
    fn from(error: idb::Error) -> Self {
        match error {
            idb::Error::DomException(error) => JsValue::from(error).into(),
            idb::Error::AddFailed(error) | idb::Error::UpdateFailed(error) => error.into(),
            other => Self::Browser(other.to_string()),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Database(IdbDatabase);

impl Database {
    pub(super) async fn open(name: &str) -> Result<Self, StoreError> {
        let builder = idb::Database::builder(name).version(VERSION);
        Ok(Self(builder.add_object_store(ObjectStore::builder(RECORDS)).build().await?.into()))
    }

    pub(super) fn read(&self) -> Result<Transaction, StoreError> {
        Transaction::new(self.0.transaction_with_str(RECORDS)?.into())
    }

    /// A transaction that is complete only once it is on the disk.
    pub(super) fn write(&self) -> Result<Transaction, StoreError> {
        let options = Object::new();
        Reflect::set(&options, &"durability".into(), &"strict".into())?;
        let database = self.0.unchecked_ref::<WithOptions>();
        Transaction::new(database.transaction(RECORDS, "readwrite", &options)?.into())
    }
}

/// Await nothing else while it is in use, or the browser ends it. Dropping it undoes its writes.
pub(super) struct Transaction {
    records: ObjectStore,
    wrote: Cell<bool>,
}

impl Transaction {
    #[expect(clippy::needless_pass_by_value, reason = "the store keeps its transaction")]
    fn new(transaction: idb::Transaction) -> Result<Self, StoreError> {
        Ok(Self { records: transaction.object_store(RECORDS)?, wrote: Cell::new(false) })
    }

    pub(super) async fn get(&self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        Ok(self.records.get(JsValue::from(key))?.await?.as_ref().map(bytes))
    }

    /// Asks for them all at once, which takes one trip to the browser's storage.
    pub(super) async fn get_all(&self, keys: &[&str]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        join_all(keys.iter().map(|key| self.get(key))).await.into_iter().collect()
    }

    /// The first `limit` keys with this prefix.
    pub(super) async fn keys(&self, prefix: &str, limit: u32) -> Result<Vec<String>, StoreError> {
        let keys = self.records.get_all_keys(Some(range(prefix)?), Some(limit))?.await?;
        Ok(keys.iter().filter_map(JsValue::as_string).collect())
    }

    /// The values of [`Self::keys`].
    pub(super) async fn values(
        &self,
        prefix: &str,
        limit: u32,
    ) -> Result<Vec<Vec<u8>>, StoreError> {
        let values = self.records.get_all(Some(range(prefix)?), Some(limit))?.await?;
        Ok(values.iter().map(bytes).collect())
    }

    pub(super) fn put(&self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.put(&Uint8Array::from(value), Some(&key.into()))?;
        Ok(())
    }

    /// If the record exists, committing fails as a conflict.
    pub(super) fn insert(&self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.add(&Uint8Array::from(value), Some(&key.into()))?;
        Ok(())
    }

    pub(super) fn delete(&self, key: &str) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.delete(JsValue::from(key))?;
        Ok(())
    }

    pub(super) fn delete_prefix(&self, prefix: &str) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.delete(range(prefix)?)?;
        Ok(())
    }

    pub(super) async fn commit(self) -> Result<(), StoreError> {
        // Left to itself, the browser would first report on every write.
        let mut transaction = self.records.transaction().commit()?;
        self.wrote.set(false);
        // Awaiting the transaction itself would lose the reason for an abort, such as a full disk.
        let (tell_complete, complete) = oneshot::channel();
        let (tell_aborted, aborted) = oneshot::channel();
        transaction.on_complete(move |_| _ = tell_complete.send(true));
        transaction.on_abort(move |_| _ = tell_aborted.send(false));
        match select(complete, aborted).await.factor_first() {
            (Ok(true), _) => Ok(()),
            _ => Err(JsValue::from(transaction.error()).into()),
        }
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if self.wrote.get() {
            // This fails only if the browser has aborted it already.
            self.records.transaction().abort().ok();
        }
    }
}

fn range(prefix: &str) -> Result<Query, idb::Error> {
    KeyRange::bound(&prefix.into(), &format!("{prefix}\u{ffff}").into(), None, None)
        .map(Query::from)
}

fn bytes(value: &JsValue) -> Vec<u8> {
    Uint8Array::new(value).to_vec()
}
