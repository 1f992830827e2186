//! Routes live in the fragment, which static hosts need not know about and never see.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::window;

/// The route without its `#/`, such as `case/7KQ2/ledger`.
pub fn current() -> String {
    let fragment = window().location().hash().unwrap_or_default();
    let route = fragment.trim_start_matches('#').trim_matches('/');
    js_sys::decode_uri_component(route).map_or_else(|_| route.to_owned(), String::from)
}

/// The current route. The component renders again when it changes.
#[hook]
pub fn use_route() -> String {
    let update = use_force_update();
    use_memo((), |()| EventListener::new(&window(), "hashchange", move |_| update.force_update()));
    current()
}

pub fn go(route: &str) {
    // Only a sandboxed frame is refused, and these pages cannot be framed.
    window().location().set_hash(&format!("/{route}")).ok();
}

/// Goes to `route` without leaving the current one in the history.
pub fn replace(route: &str) {
    let location = window().location();
    let query = location.search().unwrap_or_default();
    location.replace(&format!("{query}#/{route}")).ok();
}
