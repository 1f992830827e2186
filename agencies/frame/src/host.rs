//! Reads releases and public keys from the agency's own site.

use std::cell::{Cell, Ref, RefCell};

use attest::{
    calendar::Moment,
    keys::{self, KeySet, SignatureError},
    release::{self, ReleaseError},
    watch::{FRESH_MS, Source, Watch},
};

/// A key that the agency marks compromised stops counting in an open frame within this time.
const KEYS_LAST_MS: i64 = 60_000;

#[derive(Default)]
pub(crate) struct Host {
    keys: RefCell<KeySet>,
    keys_read: Cell<Option<Moment>>,
}

impl Host {
    pub(crate) fn keys(&self) -> Ref<'_, KeySet> {
        self.keys.borrow()
    }

    /// Shows `watch` what the host holds now. If the host fails, the confirmation simply runs out.
    pub(crate) async fn read_into(&self, watch: &RefCell<Watch>) {
        let path = release::path(watch.borrow().locator());
        let asked = web::moment();
        // A later reply could not confirm anything, but it could still bring a withdrawal.
        let patience = u32::try_from(2 * FRESH_MS).unwrap_or(u32::MAX);
        let keys_are_fresh = self
            .keys_read
            .get()
            .is_some_and(|read| (0..KEYS_LAST_MS).contains(&(asked.0 - read.0)));
        let refresh_keys = async { keys_are_fresh || self.read_keys().await };
        let (Some(response), has_keys) =
            futures_util::future::join(web::fetch::get_within(patience, &path), refresh_keys).await
        else {
            return;
        };

        response.date.into_iter().for_each(|date| watch.borrow_mut().observe_host_time(date));
        let file = match response.status {
            // Without today's keys, a compromised one could pass.
            200 if has_keys => Some(response.body),
            // Object stores answer 403 for a missing file where listing is not allowed.
            403 | 404 | 410 => None,
            _ => return,
        };
        let observe =
            || watch.borrow_mut().observe(Source::Host, file.clone(), &self.keys(), asked);
        if observe() == Err(ReleaseError::Signature(SignatureError::UnknownKey))
            && self.read_keys().await
        {
            // The agency may have rotated its key. If not, the status says that the file is invalid.
            let _ = observe();
        }
    }

    async fn read_keys(&self) -> bool {
        let asked = web::moment();
        let Some(keys) = web::fetch::json(keys::PATH).await else { return false };
        self.keys.replace(keys);
        self.keys_read.set(Some(asked));
        true
    }
}
