//! The agency's desk, opened from the frame in this same browser. It tells the frame of a grant
//! or a withdrawal at once, with no host in between.

use std::cell::RefCell;

use attest::{
    calendar::Moment,
    protocol::{FromDesk, ToDesk},
    watch::Source,
};
use web::{EventListener, Sleep, channel};
use web_sys::{Element, Window};

use crate::{Frame, pairing::Pairing};

/// How long a check waits for the desk's reply: this many steps of [`STEP_MS`].
const STEPS: u32 = 40;
const STEP_MS: u32 = 25;
/// A window and not a tab, so that the workbench stays in sight.
const BESIDE: &str = "popup,width=720,height=860";

pub(crate) struct DeskWindow {
    button: Element,
    opened: RefCell<Option<(Window, EventListener)>>,
}

impl DeskWindow {
    pub(crate) fn new(title: &str) -> Self {
        let document = web::document();
        let button = document.create_element("button").expect("button is an element's name");
        button.set_text_content(Some(&format!("Open {title} desk")));
        let app = document.get_element_by_id("app").expect("a page is built with its root");
        app.replace_children_with_node_1(&button);
        let desk = Self { button, opened: RefCell::new(None) };
        desk.set_enabled(false);
        desk
    }

    pub(crate) fn set_enabled(&self, enabled: bool) {
        self.button
            .toggle_attribute_with_force("disabled", !enabled)
            .expect("disabled is an attribute's name");
    }

    fn window(&self) -> Option<Window> {
        self.opened
            .borrow()
            .as_ref()
            .map(|(window, _)| window.clone())
            .filter(|window| window.closed() == Ok(false))
    }

    pub(crate) fn ask(&self, pairing: &Pairing) {
        if let Some(window) = self.window() {
            channel::post(
                &window,
                &web::origin(),
                &ToDesk { locator: *pairing.watch().borrow().locator(), asked: web::moment().0 },
            );
        }
    }

    /// Gives an open desk time to confirm what the host has not.
    pub(crate) async fn wait_for_confirmation(&self, pairing: &Pairing) {
        for _ in 0..STEPS {
            if pairing.is_fresh() || pairing.status().memory.hosted || self.window().is_none() {
                return;
            }
            Sleep::new(STEP_MS).await;
        }
    }
}

impl Frame {
    pub(crate) fn offer_desk(&'static self) {
        EventListener::new(&self.desk.button, "click", |_| self.open_desk()).forget();
    }

    fn open_desk(&'static self) {
        let Some(pairing) = self.paired() else { return };
        let link = pairing.watch().borrow().request().link(&web::origin());
        let name = format!("attestry-desk-{}", self.site.agency);
        let opened = web::window().open_with_url_and_target_and_features(&link, &name, BESIDE);
        let Ok(Some(window)) = opened else { return };
        let listener =
            channel::listen(window.clone(), web::origin(), |message| self.hear_desk(message));
        self.desk.opened.replace(Some((window, listener)));
    }

    fn hear_desk(&'static self, FromDesk { locator, file, asked }: FromDesk) {
        let Some(pairing) =
            self.paired().filter(|pairing| *pairing.watch().borrow().locator() == locator)
        else {
            return;
        };
        let bytes = file.map(|file| file.as_bytes().to_vec());
        // A file that fails its checks confirms nothing, and nothing more needs doing about it.
        let _ = pairing.watch().borrow_mut().observe(
            Source::DeskWindow,
            bytes,
            &self.host.keys(),
            Moment(asked),
        );
        web::spawn(async move { self.announce(&pairing).await });
    }
}
