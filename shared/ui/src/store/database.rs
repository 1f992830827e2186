//! IndexedDB as an ordered map from text to bytes, with futures.

use std::{cell::Cell, rc::Rc};

use futures_channel::oneshot;
use gloo_events::EventListener;
use js_sys::{Array, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    DomException, EventTarget, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction,
};

use super::StoreError;
use crate::window;

const VERSION: u32 = 1;
const RECORDS: &str = "records";

#[wasm_bindgen]
extern "C" {
    /// web-sys has no stable binding for a transaction's options.
    type WithOptions;

    #[wasm_bindgen(method, catch)]
    fn transaction(
        this: &WithOptions,
        store: &str,
        mode: &str,
        options: &Object,
    ) -> Result<IdbTransaction, JsValue>;

    /// Nor has it one for this.
    type Committable;

    #[wasm_bindgen(method, catch)]
    fn commit(this: &Committable) -> Result<(), JsValue>;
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

#[derive(Clone, PartialEq)]
pub(super) struct Database(IdbDatabase);

impl Database {
    pub(super) async fn open(name: &str) -> Result<Self, StoreError> {
        let factory = window().indexed_db()?.ok_or(JsValue::NULL)?;
        let request = factory.open_with_u32(name, VERSION)?;
        let _upgrade = EventListener::once(&request, "upgradeneeded", {
            let request = request.clone();
            // If this fails, so does the first transaction, and that one is reported.
            move |_| {
                let database = request.result().map(JsCast::unchecked_into::<IdbDatabase>);
                database.and_then(|database| database.create_object_store(RECORDS)).ok();
            }
        });
        Ok(Self(result(&request).await?.unchecked_into()))
    }

    pub(super) fn read(&self) -> Result<Transaction, StoreError> {
        Transaction::new(self.0.transaction_with_str(RECORDS)?)
    }

    /// A transaction that is complete only once it is on the disk.
    pub(super) fn write(&self) -> Result<Transaction, StoreError> {
        let options = Object::new();
        Reflect::set(&options, &"durability".into(), &"strict".into())?;
        let database = self.0.unchecked_ref::<WithOptions>();
        Transaction::new(database.transaction(RECORDS, "readwrite", &options)?)
    }
}

/// Await nothing else while it is in use, or the browser ends it. Dropping it undoes its writes.
pub(super) struct Transaction {
    inner: IdbTransaction,
    records: IdbObjectStore,
    wrote: Cell<bool>,
}

impl Transaction {
    fn new(inner: IdbTransaction) -> Result<Self, StoreError> {
        Ok(Self { records: inner.object_store(RECORDS)?, inner, wrote: Cell::new(false) })
    }

    pub(super) async fn get(&self, key: &str) -> Result<Option<Vec<u8>>, StoreError> {
        Ok(self.get_all(&[key]).await?.pop().flatten())
    }

    /// Asks for them all at once, which takes one trip to the browser's storage.
    pub(super) async fn get_all(&self, keys: &[&str]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        let requests = keys.iter().map(|&key| self.records.get(&key.into()));
        let requests = requests.collect::<Result<Vec<_>, _>>()?;
        // Requests finish in the order in which they were made.
        if let Some(last) = requests.last() {
            result(last).await?;
        }
        let read = |request: &IdbRequest| {
            let value = request.result()?;
            Ok((!value.is_undefined()).then(|| Uint8Array::new(&value).to_vec()))
        };
        requests.iter().map(read).collect()
    }

    /// The first `limit` keys with this prefix.
    pub(super) async fn keys(&self, prefix: &str, limit: u32) -> Result<Vec<String>, StoreError> {
        let request = self.records.get_all_keys_with_key_and_limit(&range(prefix)?, limit)?;
        let keys: Array = result(&request).await?.unchecked_into();
        Ok(keys.iter().filter_map(|key| key.as_string()).collect())
    }

    /// The values of [`Self::keys`].
    pub(super) async fn values(
        &self,
        prefix: &str,
        limit: u32,
    ) -> Result<Vec<Vec<u8>>, StoreError> {
        let request = self.records.get_all_with_key_and_limit(&range(prefix)?, limit)?;
        let values: Array = result(&request).await?.unchecked_into();
        Ok(values.iter().map(|value| Uint8Array::new(&value).to_vec()).collect())
    }

    pub(super) fn put(&self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.put_with_key(&Uint8Array::from(value), &key.into())?;
        Ok(())
    }

    /// If the record exists, committing fails as a conflict.
    pub(super) fn insert(&self, key: &str, value: &[u8]) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.add_with_key(&Uint8Array::from(value), &key.into())?;
        Ok(())
    }

    pub(super) fn delete(&self, key: &str) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.delete(&key.into())?;
        Ok(())
    }

    pub(super) fn delete_prefix(&self, prefix: &str) -> Result<(), StoreError> {
        self.wrote.set(true);
        self.records.delete(&range(prefix)?)?;
        Ok(())
    }

    pub(super) async fn commit(self) -> Result<(), StoreError> {
        // Left to itself, the browser would first report on every write.
        self.inner.unchecked_ref::<Committable>().commit()?;
        self.wrote.set(false);
        if succeeds(&self.inner, "complete", "abort").await {
            Ok(())
        } else {
            Err(JsValue::from(self.inner.error()).into())
        }
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if self.wrote.get() {
            // This fails only if the browser has aborted it already.
            self.inner.abort().ok();
        }
    }
}

fn range(prefix: &str) -> Result<JsValue, JsValue> {
    Ok(IdbKeyRange::bound(&prefix.into(), &format!("{prefix}\u{ffff}").into())?.into())
}

async fn result(request: &IdbRequest) -> Result<JsValue, JsValue> {
    if succeeds(request, "success", "error").await {
        request.result()
    } else {
        Err(request.error()?.into())
    }
}

/// Waits for one of two events, and says whether it was the first.
async fn succeeds(target: &EventTarget, success: &'static str, failure: &'static str) -> bool {
    let (sender, receiver) = oneshot::channel();
    let sender = Rc::new(Cell::new(Some(sender)));
    let _listeners = [(success, true), (failure, false)].map(|(event, succeeded)| {
        let sender = sender.clone();
        EventListener::once(target, event, move |_| {
            sender.take().map(|sender| sender.send(succeeded));
        })
    });
    receiver.await.unwrap_or(false)
}
