//! A signal from one of a site's tabs to the others, such as a press of "Lock".

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use web_sys::BroadcastChannel;

/// Listens until it is dropped. The browser keeps a channel within its origin.
pub struct TabChannel {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl TabChannel {
    /// Calls `onsignal` whenever another channel of this name sends its signal.
    pub fn open(name: &str, onsignal: impl Fn() + 'static) -> Self {
        let channel =
            BroadcastChannel::new(name).expect("a page with an origin can open a channel");
        let listener = EventListener::new(&channel, "message", move |_| onsignal());
        Self { channel, _listener: listener }
    }

    pub fn signal_others(&self) {
        self.channel.post_message(&JsValue::NULL).expect("the channel is open until it is dropped");
    }
}

impl Drop for TabChannel {
    fn drop(&mut self) {
        self.channel.close();
    }
}
