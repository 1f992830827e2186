//! An agency's frame: it follows one release and answers the broker's questions from it.
//!
//! It runs in the caseworker's browser, so it never holds a record or a signing key, and it puts
//! no answer in its own text.

#![cfg(target_arch = "wasm32")]

mod commands;
mod desk_window;
mod pairing;
mod tools;

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};

use attest::{
    protocol::{CONNECT, FrameSite, FromFrame, Hint},
    watch::POLL_MS,
};
use polling::Host;
use wasm_bindgen::prelude::wasm_bindgen;
use web::{Sleep, channel::Port, fetch::Browser};

use crate::{desk_window::DeskWindow, pairing::Pairing, tools::Tools};

struct Frame {
    site: FrameSite,
    host: Rc<Host<Browser>>,
    /// Whether the workbench was last told that the host is slow.
    told_slow: Cell<bool>,
    desk: DeskWindow,
    tools: Tools,
    broker: OnceCell<Port>,
    pairing: RefCell<Option<Rc<Pairing>>>,
    calls: Cell<usize>,
}

#[wasm_bindgen(start)]
pub fn start() {
    web::spawn(async {
        let site: FrameSite = web::site();
        let (desk, tools) = (DeskWindow::new(&site.title), Tools::new(&site).await);
        // The frame lasts as long as its page.
        let frame: &'static Frame = Box::leak(Box::new(Frame {
            site,
            host: Host::new(Browser),
            told_slow: Cell::new(false),
            desk,
            tools,
            broker: OnceCell::new(),
            pairing: RefCell::new(None),
            calls: Cell::new(0),
        }));
        frame.offer_desk();
        frame.connect();
        loop {
            Sleep::new(POLL_MS).await;
            if let Some(pairing) = frame.paired() {
                web::spawn(async move { frame.poll(&pairing).await });
            }
        }
    });
}

impl Frame {
    fn connect(&'static self) {
        let Ok(Some(parent)) = web::window().parent() else { return };
        if let Some(port) =
            Port::offer(&parent, &self.site.broker_origin, CONNECT, |message| self.receive(message))
        {
            self.broker.get_or_init(|| port);
        }
    }

    fn tell(&self, message: &FromFrame) {
        if let Some(broker) = self.broker.get() {
            broker.send(message);
        }
    }

    /// Tells the workbench if the host has become slow, or has stopped being so.
    fn tell_of_slowness(&self) {
        let is_slow = self.host.is_slow();
        if self.told_slow.replace(is_slow) != is_slow
            && let Some(broker) = self.broker.get()
        {
            broker.send(&Hint::HostIsSlow(is_slow));
        }
    }

    fn paired(&self) -> Option<Rc<Pairing>> {
        self.pairing.borrow().clone()
    }
}
