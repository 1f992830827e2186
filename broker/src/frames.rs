//! Has the agencies' frames load while the caseworker types the passphrase.

use std::{cell::Cell, rc::Rc};

use transport::Agencies;
use web_sys::Element;

use crate::setup::setup;

thread_local!(static EARLY: Cell<Option<Rc<Agencies>>> = const { Cell::new(None) });

/// Starts the frames out of sight. Until a case is opened they are told nothing.
pub(crate) fn start() {
    let (document, site) = (web::document(), &setup().site);
    let hidden = document.create_element("div").expect("div is an element's name");
    hidden.set_attribute("hidden", "").expect("hidden is an attribute's name");
    if document.body().is_some_and(|body| body.append_child(&hidden).is_ok()) {
        EARLY.set(Some(Agencies::mount(site, &hidden)));
    }
}

/// The frames that were started, now in `parent`, or else new ones.
pub(crate) fn mount(parent: &Element) -> Rc<Agencies> {
    let early = EARLY.take().filter(|early| early.move_into(parent));
    early.unwrap_or_else(|| Agencies::mount(&setup().site, parent))
}
