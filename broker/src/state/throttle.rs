//! Puts off work that many changes in a row would otherwise repeat.

use std::{cell::Cell, rc::Rc};

const DELAY_MS: u32 = 100;

#[derive(Default)]
pub(crate) struct Throttle {
    is_due: Rc<Cell<bool>>,
}

impl Throttle {
    /// Runs `work` in a moment, unless earlier work is still waiting to run.
    pub(crate) fn run_soon(&self, work: impl FnOnce() + 'static) {
        if !self.is_due.replace(true) {
            self.spawn(Box::new(work));
        }
    }

    /// Not generic, so that the page carries one copy of it.
    fn spawn(&self, work: Box<dyn FnOnce()>) {
        let is_due = self.is_due.clone();
        web::spawn(async move {
            web::Sleep::new(DELAY_MS).await;
            is_due.set(false);
            work();
        });
    }
}
