//! Messages between windows, as JSON text. Each goes to one named origin and is taken from one.

use attest::encoding::{from_json, to_json};
use gloo_events::EventListener;
use js_sys::{Array, Object};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageChannel, MessageEvent, MessagePort, Window};

/// Sends `message` to `target`, unless that window has since gone to another origin.
pub fn post(target: &Window, origin: &str, message: &impl Serialize) {
    // This fails only for a malformed origin, and a lost message is noticed by its missing reply.
    let _ = target.post_message(&to_json(message).into(), origin);
}

/// Calls `receive` with each message that `sender` posts to this window from `origin`.
#[must_use = "dropping the listener stops it"]
pub fn listen_raw(
    sender: Window,
    origin: String,
    mut receive: impl FnMut(&MessageEvent) + 'static,
) -> EventListener {
    EventListener::new(&crate::window(), "message", move |event| {
        let event: &MessageEvent = event.unchecked_ref();
        if event.origin() == origin
            && event.source().is_some_and(|source| Object::is(&source, &sender))
        {
            receive(event);
        }
    })
}

/// Like [`listen_raw`], for the messages that are a `T`.
#[must_use = "dropping the listener stops it"]
pub fn listen<T: DeserializeOwned>(
    sender: Window,
    origin: String,
    mut receive: impl FnMut(T) + 'static,
) -> EventListener {
    listen_raw(sender, origin, move |event| read(event).into_iter().for_each(&mut receive))
}

/// The window that opened this one, if any.
pub fn opener() -> Option<Window> {
    // A window from another realm fails `instanceof`, so the cast cannot be a checked one.
    crate::window().opener().ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}

/// One end of a `MessageChannel`. Dropping it closes the channel.
#[derive(Debug)]
pub struct Port {
    port: MessagePort,
    listeners: Vec<EventListener>,
}

impl Port {
    fn new<T: DeserializeOwned>(port: MessagePort, receive: impl FnMut(T) + 'static) -> Self {
        port.start();
        Self { port, listeners: Vec::new() }.also(receive)
    }

    /// Also calls `receive`, with each message that is a `T`.
    #[must_use = "dropping the port closes it"]
    pub fn also<T: DeserializeOwned>(mut self, mut receive: impl FnMut(T) + 'static) -> Self {
        self.listeners.push(EventListener::new(&self.port, "message", move |event| {
            read(event.unchecked_ref()).into_iter().for_each(&mut receive);
        }));
        self
    }

    /// Opens a channel and hands its other end to `target`, if that window is on `origin`.
    pub fn offer<T: DeserializeOwned>(
        target: &Window,
        origin: &str,
        greeting: &str,
        receive: impl FnMut(T) + 'static,
    ) -> Option<Self> {
        let channel = MessageChannel::new().ok()?;
        target
            .post_message_with_transfer(&greeting.into(), origin, &Array::of1(&channel.port2()))
            .ok()?;
        Some(Self::new(channel.port1(), receive))
    }

    /// Takes up the channel that `event` offers with `greeting`.
    pub fn accept<T: DeserializeOwned>(
        event: &MessageEvent,
        greeting: &str,
        receive: impl FnMut(T) + 'static,
    ) -> Option<Self> {
        let port = event.ports().get(0).dyn_into().ok().filter(|_| event.data() == greeting)?;
        Some(Self::new(port, receive))
    }

    pub fn send(&self, message: &impl Serialize) {
        // Text can always be cloned, and a closed port drops messages without an error.
        let _ = self.port.post_message(&to_json(message).into());
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.port.close();
    }
}

fn read<T: DeserializeOwned>(event: &MessageEvent) -> Option<T> {
    from_json(event.data().as_string()?.as_bytes()).ok()
}
