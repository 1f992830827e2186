//! Keeps the tools that the browser offers in step with those that the case has.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use attest::{calendar::Timestamp, short::Map};
use facades::{Change, Facade, Surface, Verdict};
use transport::Session;
use web::{
    EventListener,
    webmcp::{Definition, Handler, ModelContext, Registration},
};

use crate::{bench::OpenCase, storage::Drawer};

/// Lasts from when the caseworker switches assistant access on until [`Self::end`].
pub(crate) struct Access {
    pub surface: Rc<Surface<Session, Drawer>>,
    /// When the caseworker noted that the household agreed.
    pub agreed: Timestamp,
    /// A name without a registration is on its way, or was refused by the browser.
    registrations: RefCell<Map<String, Option<Registration>>>,
    called: Cell<bool>,
    changed: Box<dyn Fn(Change)>,
    /// Called through a pointer, all the tools' code stays out of the first download.
    update: fn(&Rc<Self>),
}

impl Access {
    pub(crate) fn begin(case: &Rc<OpenCase>) -> Rc<Self> {
        let weak = Rc::downgrade(case);
        let changed = move |change| match (weak.upgrade(), change) {
            // The dialog must never show one proposal while its buttons would decide another.
            (Some(case), Change::Proposal) => case.changed(),
            (Some(case), Change::Activity) => case.change_soon(),
            (None, _) => {}
        };
        Rc::new(Self {
            surface: Rc::new(Surface::new(case.screener.clone(), &mut web::rng(), changed.clone())),
            agreed: web::now(),
            registrations: RefCell::default(),
            called: Cell::new(false),
            changed: Box::new(changed),
            update: Self::register_facades,
        })
    }

    pub(crate) fn end(&self) {
        self.registrations.take();
        self.surface.close();
    }

    pub(crate) fn registered(&self) -> usize {
        self.registrations.borrow().values().flatten().count()
    }

    /// Registered tools show only that the page offers them. A call shows that someone is there.
    pub(crate) fn has_been_called(&self) -> bool {
        self.called.get()
    }

    /// Removes the tools that the case no longer has, and registers those that it has gained.
    pub(crate) fn update(self: &Rc<Self>) {
        (self.update)(self);
    }

    fn register_facades(self: &Rc<Self>) {
        let Some(context) = ModelContext::get() else { return };
        let (facades, mut registrations) =
            (self.surface.facades(), self.registrations.borrow_mut());
        registrations.retain(|name, _| facades.iter().any(|facade| facade.name == *name));
        for facade in facades {
            if !registrations.contains_key(&facade.name) {
                registrations.insert(facade.name.clone(), None);
                web::spawn(self.clone().register(context.clone(), facade.clone()));
            }
        }
    }

    async fn register(self: Rc<Self>, context: ModelContext, facade: Facade) {
        let Facade { name, description, input_schema, read_only, .. } = facade;
        let definition = Definition { name: name.clone(), description, input_schema, read_only };
        let registration = context.register(&definition, &[], self.handler(name.clone())).await;
        if let Some(slot) = self.registrations.borrow_mut().get_mut(&name) {
            *slot = slot.take().or(registration);
        }
        (self.changed)(Change::Activity);
    }

    fn handler(self: &Rc<Self>, tool: String) -> Handler {
        let access = Rc::downgrade(self);
        Rc::new(move |input, signal| {
            let (access, tool) = (access.upgrade(), tool.clone());
            Box::pin(async move {
                let Some(access) = access else { return facades::access_off() };
                access.called.set(true);
                // An assistant that stops waiting must not leave its dialog open.
                let surface = access.surface.clone();
                let _gives_up = signal.filter(|_| tool == "request_release").map(|signal| {
                    EventListener::once(&signal, "abort", move |_| {
                        surface.settle(Verdict::Cancelled);
                    })
                });
                access.surface.call(&tool, &input).await
            })
        })
    }
}
