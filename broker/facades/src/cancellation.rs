//! A caller giving up on one call.

use std::{cell::Cell, rc::Rc};

/// Ties a call to [`Surface::cancel`](crate::Surface::cancel). Clones stand for the same call.
#[derive(Debug, Clone, Default)]
pub struct Cancellation(Rc<Cell<bool>>);

impl Cancellation {
    /// Whether the caller has given up.
    pub fn is_cancelled(&self) -> bool {
        self.0.get()
    }

    pub(crate) fn cancel(&self) {
        self.0.set(true);
    }
}
