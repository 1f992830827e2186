//! A caller giving up on one call.

use std::{cell::Cell, rc::Rc};

use screening::screener::{Store, Transport};

use crate::Surface;

/// Ties a call to [`Surface::cancel`]. Clones stand for the same call.
#[derive(Debug, Clone, Default)]
pub struct Cancellation(Rc<Cell<bool>>);

impl Cancellation {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.get()
    }
}

impl<T: Transport, S: Store> Surface<T, S> {
    /// Stops one call and no other. A screening asks nothing more, and a proposal is taken off the
    /// page unless another call still waits for it.
    pub fn cancel(&self, call: &Cancellation) {
        call.0.set(true);
        self.dismiss_cancelled_callers();
    }
}
