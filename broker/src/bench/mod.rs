//! The state of an unlocked workbench. It lives above the router, so a case stays open from page
//! to page until another is opened or the workbench is locked.

mod draft;
mod open_case;
mod opening;
mod rounds;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use casework::settings::Settings;
use futures_util::lock::Mutex;
use screening::rules::Rulebook;
use transport::Agencies;
use ui::store::{Store, StoreError};
use yew::prelude::*;

pub(crate) use open_case::OpenCase;
pub(crate) use opening::{OpenError, Slot};
pub(crate) use rounds::Extent;

use crate::{setup::setup, storage::Cabinet};

pub(crate) struct Bench {
    pub cabinet: Cabinet,
    pub agencies: Rc<Agencies>,
    book: RefCell<Rc<Rulebook>>,
    slot: RefCell<Slot>,
    /// Counts changes of case, so that a slow opening cannot land on top of a later one.
    turn: Cell<u32>,
    settings: RefCell<Settings>,
    /// Whether the browser has agreed never to clear the storage by itself.
    persistent: Cell<Option<bool>>,
    draft: draft::DraftKeeper,
    /// Held for a whole check of the releases.
    checking: Mutex<()>,
    stopped: Cell<bool>,
    changes: Cell<u32>,
    redraw: Box<dyn Fn()>,
}

#[derive(Clone)]
pub(crate) struct BenchContext {
    bench: Rc<Bench>,
    changes: u32,
}

impl PartialEq for BenchContext {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.bench, &other.bench) && self.changes == other.changes
    }
}

/// The bench. The component renders again after every change to it or to the open case.
#[hook]
pub(crate) fn use_bench() -> Rc<Bench> {
    use_context::<BenchContext>().expect("the component is inside the workbench").bench
}

impl Bench {
    /// Embeds the agencies' frames in `frames`.
    pub(crate) fn new(
        store: Store,
        frames: &web_sys::Element,
        redraw: impl Fn() + 'static,
    ) -> Rc<Self> {
        Rc::new(Self {
            cabinet: Cabinet(store),
            agencies: crate::frames::mount(frames),
            book: RefCell::new(setup().current().clone()),
            slot: RefCell::new(Slot::Empty),
            turn: Cell::new(0),
            settings: RefCell::default(),
            persistent: Cell::new(None),
            draft: draft::DraftKeeper::default(),
            checking: Mutex::new(()),
            stopped: Cell::new(false),
            changes: Cell::new(0),
            redraw: Box::new(redraw),
        })
    }

    /// Starts the work that goes on behind the pages, until [`Self::stop`].
    pub(crate) fn start(self: &Rc<Self>) {
        let bench = self.clone();
        web::spawn(async move {
            // If storage fails here, the page's own reading of it says so.
            bench.change_settings(&|_| ()).await.ok();
            bench.persistent.set(Some(ui::store::persist().await));
            bench.changed();
        });
        let bench = self.clone();
        web::spawn(async move {
            bench.choose_book().await;
            // By now the frames have loaded, and the line is free for the rounds' code.
            web::spawn(rounds::keep_checking(Rc::downgrade(&bench)));
        });
    }

    pub(crate) fn stop(&self) {
        self.stopped.set(true);
        self.close_case();
    }

    pub(crate) fn context(self: &Rc<Self>) -> BenchContext {
        BenchContext { bench: self.clone(), changes: self.changes() }
    }

    /// Rises with every change, for effects that must read the store again.
    pub(crate) fn changes(&self) -> u32 {
        self.changes.get()
    }

    pub(crate) fn changed(&self) {
        self.changes.set(self.changes().wrapping_add(1));
        (self.redraw)();
    }

    /// The rules for new requests.
    pub(crate) fn book(&self) -> Rc<Rulebook> {
        self.book.borrow().clone()
    }

    /// Sites are updated one at a time, so take the newest version that every agency has.
    async fn choose_book(&self) {
        let setup = setup();
        let mut common: Vec<_> = setup.books.iter().collect();
        for agency in &setup.site.agencies {
            if let Some(theirs) = self.agencies.packs(&agency.schema.agency).await {
                common.retain(|book| theirs.contains(&book.id));
            }
        }
        self.book.replace(common.first().copied().unwrap_or(setup.current()).clone());
        self.changed();
    }

    /// Whether names must be kept off the screen.
    pub(crate) fn is_masked(&self) -> bool {
        self.open_case().is_some_and(|case| case.is_masked())
    }

    pub(crate) fn is_persistent(&self) -> Option<bool> {
        self.persistent.get()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings.borrow().clone()
    }

    /// Starts from what is stored, which another tab may have changed.
    pub(crate) async fn change_settings(
        &self,
        change: &dyn Fn(&mut Settings),
    ) -> Result<(), StoreError> {
        let stored = self.cabinet.settings().await?;
        let mut settings = stored.clone();
        change(&mut settings);
        if settings != stored {
            self.cabinet.save_settings(&settings).await?;
        }
        self.settings.replace(settings);
        self.changed();
        Ok(())
    }
}
