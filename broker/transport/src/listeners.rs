//! Callbacks that last as long as their subscriptions.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

/// Dropping this ends the subscription.
#[must_use = "dropping the subscription ends it"]
pub struct Subscription(#[expect(dead_code, reason = "it is only kept alive")] Rc<dyn Fn()>);

#[derive(Default)]
pub(crate) struct Listeners(RefCell<Vec<Weak<dyn Fn()>>>);

impl Listeners {
    pub(crate) fn add(&self, listener: impl Fn() + 'static) -> Subscription {
        let listener: Rc<dyn Fn()> = Rc::new(listener);
        let mut listeners = self.0.borrow_mut();
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Rc::downgrade(&listener));
        Subscription(listener)
    }

    pub(crate) fn notify(&self) {
        let listeners: Vec<_> = self.0.borrow().iter().filter_map(Weak::upgrade).collect();
        for listener in listeners {
            listener();
        }
    }
}
