//! Work that is done again whenever something has changed.

use std::cell::RefCell;

use futures_channel::mpsc;
use futures_util::{FutureExt, StreamExt, future::abortable};
use ui::Watched;

/// Runs `work` now and after each signal, until the function that this gives is called. All the
/// signals that come during one run lead to just one more.
pub(crate) fn repeat_on<W: AsyncFn() + 'static>(
    signal: &Watched<()>,
    work: W,
) -> impl FnOnce() + use<W> {
    let (sender, mut signals) = mpsc::channel(0);
    let (working, handle) = abortable(async move {
        work().await;
        while signals.next().await.is_some() {
            work().await;
        }
    });
    web::spawn(working.map(drop));
    let sender = RefCell::new(sender);
    let subscription = signal.subscribe(move || _ = sender.borrow_mut().try_send(()));
    move || {
        drop(subscription);
        handle.abort();
    }
}
