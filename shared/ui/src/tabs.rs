//! Carries a press of "Lock" to the site's other tabs and windows.

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use web_sys::BroadcastChannel;
use yew::Callback;

/// Listens until it is dropped. The browser keeps a channel within its origin.
pub(crate) struct LockChannel {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl LockChannel {
    /// Calls `onlock` when another tab that uses `database` has been locked by hand.
    pub(crate) fn open(database: &str, onlock: Callback<()>) -> Self {
        let channel = BroadcastChannel::new(&format!("lock/{database}"))
            .expect("a page with an origin can open a channel");
        let listener = EventListener::new(&channel, "message", move |_| onlock.emit(()));
        Self { channel, _listener: listener }
    }

    pub(crate) fn lock_others(&self) {
        self.channel.post_message(&JsValue::NULL).expect("the channel is open until it is dropped");
    }
}

impl Drop for LockChannel {
    fn drop(&mut self) {
        self.channel.close();
    }
}
