//! Keeps an open case in step with its releases.

use std::{cell::Cell, rc::Rc};

use attest::watch::POLL_MS;
use screening::screener::{Screener, Store, StoreError};
use web::Sleep;

use crate::{Session, listeners::Subscription};

/// Dropping this closes the case: its screener stops, and the frames forget its releases.
#[must_use = "dropping this closes the case"]
pub struct Following {
    close: Box<dyn Fn()>,
    _changes: Subscription,
}

impl Drop for Following {
    fn drop(&mut self) {
        (self.close)();
    }
}

/// Refreshes `screener` now, whenever a frame reports a change, and on a timer, since a frame that
/// dies reports nothing.
pub fn follow<S: Store + 'static>(
    screener: &Rc<Screener<Session, S>>,
    on_error: impl Fn(StoreError) + 'static,
) -> Following {
    let (open, on_error) = (Rc::new(Cell::new(true)), Rc::new(on_error));
    let weak = Rc::downgrade(screener);
    let refresh = move || {
        let (Some(screener), on_error) = (weak.upgrade(), on_error.clone()) else { return };
        web::spawn(async move { screener.refresh().await.unwrap_or_else(|error| on_error(error)) });
    };
    let changes = screener.transport().agencies().events.releases.add(refresh.clone());
    let still_open = open.clone();
    web::spawn(async move {
        while still_open.get() {
            refresh();
            Sleep::new(POLL_MS).await;
        }
    });
    let screener = screener.clone();
    let close = move || {
        open.set(false);
        screener.close();
        screener.transport().end();
    };
    Following { close: Box::new(close), _changes: changes }
}
