//! State that redraws only the components that read it.

use std::{
    cell::{Ref, RefCell},
    rc::{Rc, Weak},
};

use yew::prelude::*;

/// A value that tells its subscribers when it changes. Clones share the value. `Watched<()>` is a
/// plain signal, for state that is kept elsewhere.
#[derive(Default)]
pub struct Watched<T>(Rc<Shared<T>>);

#[derive(Default)]
struct Shared<T> {
    value: RefCell<T>,
    listeners: RefCell<Vec<Weak<dyn Fn()>>>,
}

/// Its listener is called for as long as this is kept.
#[must_use]
pub struct Subscription {
    _listener: Rc<dyn Fn()>,
}

impl<T> Watched<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(Shared { value: RefCell::new(value), listeners: RefCell::default() }))
    }

    /// Do not hold this across an `await` or a change.
    pub fn borrow(&self) -> Ref<'_, T> {
        self.0.value.borrow()
    }

    /// Stores `value`, tells the subscribers, and gives the value that it replaces.
    pub fn replace(&self, value: T) -> T {
        let earlier = self.0.value.replace(value);
        self.notify();
        earlier
    }

    /// Tells the subscribers that what this stands for has changed.
    pub fn notify(&self) {
        // A listener may subscribe or unsubscribe, so the list must not be borrowed meanwhile.
        let listeners = self.0.listeners.borrow().clone();
        for listener in listeners.iter().filter_map(Weak::upgrade) {
            listener();
        }
    }

    pub fn subscribe(&self, listener: impl Fn() + 'static) -> Subscription {
        let listener: Rc<dyn Fn()> = Rc::new(listener);
        let mut listeners = self.0.listeners.borrow_mut();
        listeners.retain(|listener| listener.strong_count() > 0);
        listeners.push(Rc::downgrade(&listener));
        Subscription { _listener: listener }
    }
}

impl<T: Clone> Watched<T> {
    pub fn get(&self) -> T {
        self.borrow().clone()
    }
}

impl<T: PartialEq> Watched<T> {
    /// Stores `value`, and tells the subscribers if it differs.
    pub fn set(&self, value: T) {
        if *self.borrow() != value {
            self.replace(value);
        }
    }
}

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Watched<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// The value as it is now. The component renders again whenever it changes.
#[hook]
pub fn use_watched<T>(watched: &Watched<T>) -> T
where
    T: Clone + 'static,
{
    let redraw = use_force_update();
    use_memo(watched.clone(), |watched| watched.subscribe(move || redraw.force_update()));
    watched.get()
}
