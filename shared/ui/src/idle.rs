//! Notices that nobody is at the computer.

use std::{cell::Cell, rc::Rc};

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use js_sys::Date;
use yew::Callback;

use crate::document;

/// Watches until it is dropped.
pub(crate) struct IdleWatch {
    _activity: [EventListener; 4],
    _timer: Interval,
}

impl IdleWatch {
    /// Goes by the wall clock, because timers stand still while a laptop sleeps.
    pub(crate) fn new(minutes: u32, onidle: Callback<()>) -> Self {
        let last_active = Cell::new(Date::now());
        let check = Rc::new(move |active: bool| {
            if Date::now() - last_active.get() >= f64::from(minutes) * 60_000.0 {
                onidle.emit(());
            } else if active {
                last_active.set(Date::now());
            }
        });
        let listen = |event| {
            let check = check.clone();
            EventListener::new(&document(), event, move |_| check(true))
        };
        Self {
            _activity: ["keydown", "pointerdown", "pointermove", "wheel"].map(listen),
            _timer: Interval::new(1000, move || check(false)),
        }
    }
}
