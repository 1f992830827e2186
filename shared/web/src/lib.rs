//! The browser as every page needs it: clock, randomness, requests, messages and WebMCP.

#![cfg(target_arch = "wasm32")]

pub mod channel;
pub mod fetch;
pub mod inbox;
pub mod lock;
pub mod offline;
pub mod webmcp;

use std::pin::pin;

use attest::{
    calendar::{Day, Moment, Timestamp},
    encoding::from_json,
};
use futures_util::future::{Either, select};
pub use gloo_events::EventListener;
pub use gloo_timers::future::TimeoutFuture as Sleep;
use rand_core::{CryptoRng, UnwrapErr};
use serde::de::DeserializeOwned;
pub use wasm_bindgen_futures::spawn_local as spawn;

pub fn window() -> web_sys::Window {
    web_sys::window().expect("a page has a window")
}

pub fn document() -> web_sys::Document {
    window().document().expect("a page has a document")
}

/// This page's own origin.
pub fn origin() -> String {
    window().origin()
}

/// The settings that the page was built with.
pub fn site<T: DeserializeOwned>() -> T {
    let json = document().get_element_by_id("site").and_then(|element| element.text_content());
    json.and_then(|json| from_json(json.as_bytes()).ok())
        .expect("a page is built with its settings")
}

pub fn moment() -> Moment {
    from_milliseconds(js_sys::Date::now())
}

pub fn now() -> Timestamp {
    moment().timestamp()
}

/// The date on the user's own calendar, which in the evening is not the date in UTC.
pub fn today() -> Day {
    let date = js_sys::Date::new_0();
    from_milliseconds(date.get_time() - date.get_timezone_offset() * 60_000.0).timestamp().day()
}

#[expect(clippy::cast_possible_truncation, reason = "JavaScript's times are whole milliseconds")]
fn from_milliseconds(milliseconds: f64) -> Moment {
    Moment(milliseconds as i64)
}

pub fn rng() -> impl CryptoRng {
    UnwrapErr(getrandom::SysRng)
}

/// The result of `future`, or `None` if it takes longer than `milliseconds`.
pub async fn within<T>(milliseconds: u32, future: impl Future<Output = T>) -> Option<T> {
    match select(pin!(future), Sleep::new(milliseconds)).await {
        Either::Left((value, _)) => Some(value),
        Either::Right(_) => None,
    }
}
