//! An office's storage is the encrypted store, and its host is this page's own origin.

use attest::{
    calendar::Timestamp,
    encoding::{Hash, from_json, to_json},
};
use issuer::{
    keyring::Keyring,
    office::{Environment, OfficeError, ReleaseUpdate},
    queue::Waiting,
    register::{RecordWithdrawals, Register, Release},
};
use rand_core::CryptoRng;
use serde::{Serialize, de::DeserializeOwned};
use sync::outbox;
use ui::store::{Batch, Store, StoreError};
use wasm_bindgen::JsCast;
use web::{EventListener, fetch::Response};
use web_sys::{BroadcastChannel, MessageEvent};
use yew::Callback;

use crate::settings::Settings;

// The records' keys, which are also what the team calls them.
pub(crate) const KEYS: &str = "keys";
pub(crate) const SETTINGS: &str = "settings";
pub(crate) const RECORD_WITHDRAWALS: &str = "record-withdrawals";
pub(crate) const RELEASES: &str = "release/";

const QUEUE: &str = "queue/";
/// The picture of a paper form, for as long as it is in the queue.
const SCANS: &str = "scan/";

pub(crate) struct Browser {
    pub store: Store,
    /// Tells the desk's other tabs which releases to read again.
    tabs: Option<BroadcastChannel>,
    pub onchange: Callback<()>,
}

impl Browser {
    pub(crate) fn new(store: Store, onchange: Callback<()>) -> Self {
        Self { store, tabs: BroadcastChannel::new("desk").ok(), onchange }
    }

    pub(crate) async fn load(&self) -> Result<(Keyring, Register, Settings), StoreError> {
        let releases = self.store.list(RELEASES).await?.into_iter().map(|(_, release)| release);
        Ok((
            self.keyring().await?,
            releases.collect(),
            self.store.get(SETTINGS).await?.unwrap_or_default(),
        ))
    }

    pub(crate) async fn keyring(&self) -> Result<Keyring, StoreError> {
        Ok(self.store.get(KEYS).await?.unwrap_or_default())
    }

    pub(crate) async fn erase(&self) -> Result<(), StoreError> {
        self.store.write(Batch::new().delete_prefix("")).await
    }

    /// The picture of a queued paper form, as a data URL.
    pub(crate) async fn scan(&self, locator: &Hash) -> Option<String> {
        self.store.get(&format!("{SCANS}{locator}")).await.ok()?
    }

    pub(crate) async fn keep_scan(&self, locator: &Hash, picture: &str) -> Result<(), StoreError> {
        self.store.write(Batch::new().put(format!("{SCANS}{locator}"), &picture)).await
    }

    pub(crate) fn on_other_tabs_change(
        &self,
        receive: impl Fn(Vec<Hash>) + 'static,
    ) -> Option<EventListener> {
        Some(EventListener::new(self.tabs.as_ref()?, "message", move |event| {
            let json = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
            receive(from_json(json.as_bytes()).unwrap_or_default());
        }))
    }

    pub(crate) async fn change_settings(
        &self,
        change: &dyn Fn(&mut Settings),
    ) -> Result<Settings, OfficeError> {
        let change = |settings: &mut Settings| settings.change(change, web::now());
        self.change_record(SETTINGS, &change).await
    }

    async fn change_record<T: Default + Serialize + DeserializeOwned>(
        &self,
        key: &str,
        change: &dyn Fn(&mut T),
    ) -> Result<T, OfficeError> {
        loop {
            let (stored, revision) =
                self.store.get_with_revision(key).await.map_err(storage)?.unzip();
            let mut value: T = stored.unwrap_or_default();
            let before = to_json(&value);
            change(&mut value);
            let mut batch = Batch::new();
            batch.require(key, revision).put(key, &value);
            outbox::changed(key, &mut batch);
            if to_json(&value) == before || self.commit(&batch, &[]).await? {
                return Ok(value);
            }
        }
    }

    /// Gives `false` if another tab wrote first.
    async fn commit(&self, batch: &Batch, locators: &[Hash]) -> Result<bool, OfficeError> {
        match self.store.write(batch).await {
            Err(StoreError::Conflict) => return Ok(false),
            written => written.map_err(storage)?,
        }
        self.tabs.as_ref().map(|tabs| tabs.post_message(&to_json(&locators).into()));
        Ok(true)
    }
}

impl Environment for Browser {
    fn now(&self) -> Timestamp {
        web::now()
    }

    fn rng(&self) -> impl CryptoRng {
        web::rng()
    }

    async fn get(&self, path: &str) -> Result<Option<Vec<u8>>, OfficeError> {
        let response = web::fetch::get(path).await.ok_or_else(no_reply)?;
        match response.status {
            200 | 410 => Ok(Some(response.body)),
            // Object stores say "forbidden" of a file that they do not have.
            403 | 404 => Ok(None),
            status => Err(OfficeError::Unreachable(format!("status {status}"))),
        }
    }

    async fn put(&self, path: &str, bytes: &[u8]) -> Result<(), OfficeError> {
        let response = web::fetch::put(path, bytes).await.ok_or_else(no_reply)?;
        match response.status {
            200..300 | 409 => Ok(()),
            _ => Err(OfficeError::Refused(reason(&response))),
        }
    }

    async fn change(
        &self,
        locators: &[Hash],
        change: &ReleaseUpdate<'_>,
    ) -> Result<Vec<Release>, OfficeError> {
        loop {
            let (mut batch, mut releases, mut written) = (Batch::new(), Vec::new(), Vec::new());
            for locator in locators {
                let key = format!("{RELEASES}{locator}");
                let (stored, revision): (Option<Release>, _) =
                    self.store.get_with_revision(&key).await.map_err(storage)?.unzip();
                let changed = change(locator, stored.clone())?;
                if let Some(release) = changed.as_ref().filter(|_| changed != stored) {
                    batch.require(&key, revision).put(&key, release);
                    outbox::changed(&key, &mut batch);
                    written.push(*locator);
                }
                releases.extend(changed.or(stored));
            }
            if written.is_empty() || self.commit(&batch, &written).await? {
                return Ok(releases);
            }
        }
    }

    async fn keep_keys(&self, keyring: &Keyring) -> Result<Keyring, OfficeError> {
        self.change_record(KEYS, &|stored: &mut Keyring| stored.merge(keyring)).await
    }

    async fn keep_withdrawals(
        &self,
        withdrawals: &RecordWithdrawals,
    ) -> Result<RecordWithdrawals, OfficeError> {
        let merge = |stored: &mut RecordWithdrawals| stored.merge(withdrawals);
        self.change_record(RECORD_WITHDRAWALS, &merge).await
    }

    async fn stored_queue(&self) -> Result<Vec<Waiting>, OfficeError> {
        let stored = self.store.list(QUEUE).await.map_err(storage)?;
        Ok(stored.into_iter().map(|(_, waiting)| waiting).collect())
    }

    async fn keep_queue(&self, added: &[Waiting], removed: &[Hash]) -> Result<(), OfficeError> {
        let mut batch = Batch::new();
        for waiting in added {
            batch.put(format!("{QUEUE}{}", waiting.request.locator()), waiting);
        }
        for locator in removed {
            batch.delete(format!("{QUEUE}{locator}")).delete(format!("{SCANS}{locator}"));
        }
        self.store.write(&batch).await.map_err(storage)
    }

    fn changed(&self) {
        self.onchange.emit(());
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is passed to map_err")]
fn storage(error: StoreError) -> OfficeError {
    OfficeError::Storage(error.to_string())
}

fn no_reply() -> OfficeError {
    OfficeError::Unreachable("no reply".into())
}

fn reason(response: &Response) -> String {
    let text = String::from_utf8_lossy(&response.body);
    match response.status {
        401 => "it needs the upload password. Reload the page to be asked for it.".into(),
        405 | 501 => "it takes no uploads. Save the files and have them deployed.".into(),
        status if text.trim().is_empty() || text.contains('<') => format!("status {status}."),
        _ => text.trim().chars().take(300).collect(),
    }
}
