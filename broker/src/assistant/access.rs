//! Keeps the tools that the browser offers in step with those that the case has.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::{Rc, Weak},
};

use attest::calendar::Timestamp;
use casework::history::{Ending, Occurrence};
use facades::{Cancellation, DocumentTools, Facade, Proposal, Surface, SurfaceChange, Verdict};
use locker::AssistantView;
use screening::ledger::Actor;
use transport::Session;
use ui::Subscription;
use web::{
    EventListener,
    webmcp::{Definition, Details, Handler, ModelContext, Registration},
};

use crate::{
    documents, packets,
    state::{OpenCase, Throttle},
    storage::CaseWriter,
};

/// Where the tab keeps which case its assistant last had. Session storage outlasts a lock and a
/// reload, as an assistant's connection to the tab does.
const LAST_CASE_KEY: &str = "attestry-assistant-case";

/// Lasts from when the caseworker switches assistant access on until [`Self::end`].
pub(crate) struct Access {
    pub surface: Rc<Surface<Session, CaseWriter>>,
    /// When the caseworker noted that the household agreed.
    pub agreed: Timestamp,
    /// A name without a registration is on its way, or was refused by the browser.
    registrations: RefCell<BTreeMap<String, Option<Registered>>>,
    /// The tool of each call that is under way.
    running: RefCell<Vec<String>>,
    called: Cell<bool>,
    changed: Rc<dyn Fn(SurfaceChange)>,
    /// Keeps the tools in step with the case.
    _following: Subscription,
}

/// A tool that the browser offers, until this is dropped.
struct Registered {
    description: String,
    _registration: Registration,
}

impl Access {
    /// `redraw` is called when the tools, their activity or the waiting proposal have changed.
    pub(crate) fn begin(case: &Rc<OpenCase>, redraw: impl Fn() + Clone + 'static) -> Rc<Self> {
        let throttle = Throttle::default();
        let changed = Rc::new(move |change| match change {
            // The dialog must never show one proposal while its buttons would decide another.
            SurfaceChange::Proposal => redraw(),
            // Drawing must not come before an assistant's reply.
            SurfaceChange::Activity => throttle.run_soon(redraw.clone()),
        });
        let (listener, weak_case) = (changed.clone(), Rc::downgrade(case));
        let gate = documents::new_gate(case);
        let surface = Surface::new(case.screener.clone(), &mut web::rng(), move |it| listener(it))
            .with_family(DocumentTools::new(AssistantView::new(gate.clone())))
            .with_family(packets::tools(case))
            .with_family(super::plan::tools(case))
            .with_family(super::review::tools(case, AssistantView::new(gate)))
            .with_calendar(web::today)
            .with_switch_guard(last_case().as_deref(), save_last_case)
            .with_verdict_listener(move |proposal, verdict| {
                if let Some(case) = weak_case.upgrade() {
                    case.record(Actor::Assistant, proposed(proposal, verdict));
                }
            });
        let access = Rc::new_cyclic(|access: &Weak<Self>| {
            let access = access.clone();
            Self {
                surface: Rc::new(surface),
                agreed: web::now(),
                registrations: RefCell::default(),
                running: RefCell::default(),
                called: Cell::new(false),
                changed,
                _following: case
                    .changed
                    .subscribe(move || access.upgrade().iter().for_each(Self::update)),
            }
        });
        access.update();
        access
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

    /// Removes the tools that the case no longer has, and registers those that it has gained. A
    /// browser cannot change a description, so a tool with a new one is registered again.
    fn update(self: &Rc<Self>) {
        let Some(context) = ModelContext::get() else { return };
        let (facades, mut registrations) =
            (self.surface.facades(), self.registrations.borrow_mut());
        let before = registrations.len();
        registrations.retain(|name, registered| {
            let is_current = |facade: &&Facade| {
                let description = || self.surface.description(facade);
                facade.name == *name
                    && registered.as_ref().is_none_or(|it| it.description == description())
            };
            facades.iter().any(is_current) || self.running.borrow().contains(name)
        });
        if registrations.len() < before {
            (self.changed)(SurfaceChange::Activity);
        }
        for facade in facades {
            if !registrations.contains_key(&facade.name) {
                registrations.insert(facade.name.clone(), None);
                web::spawn(self.clone().register(context.clone(), facade.clone()));
            }
        }
    }

    fn update_if_outdated(self: &Rc<Self>, tool: &str) {
        let facade = self.surface.facades().into_iter().find(|facade| facade.name == tool);
        let wanted = facade.map(|facade| self.surface.description(facade));
        let is_outdated = match self.registrations.borrow().get(tool) {
            Some(Some(registered)) => wanted.as_ref() != Some(&registered.description),
            _ => wanted.is_none(),
        };
        if is_outdated {
            self.update();
        }
    }

    async fn register(self: Rc<Self>, context: ModelContext, facade: Facade) {
        let description = self.surface.description(&facade);
        let mut details = Details::new(&facade.title, facade.output_schema);
        details.consequential = facade.consequential;
        details.untrusted_content = facade.untrusted_content;
        let Facade { name, input_schema, read_only, .. } = facade;
        let definition = Definition { name: name.clone(), description, input_schema, read_only };
        let handler = self.handler(name.clone());
        let registration = context.register_with(&definition, &details, &[], handler).await;
        let description = definition.description;
        let registered = registration.map(|it| Registered { description, _registration: it });
        if let Some(slot) = self.registrations.borrow_mut().get_mut(&name) {
            *slot = slot.take().or(registered);
        }
        // The description may have changed meanwhile.
        self.update_if_outdated(&name);
        (self.changed)(SurfaceChange::Activity);
    }

    fn handler(self: &Rc<Self>, tool: String) -> Handler {
        let access = Rc::downgrade(self);
        Rc::new(move |input, signal| {
            let (access, tool) = (access.upgrade(), tool.clone());
            Box::pin(async move {
                let Some(access) = access else { return facades::access_off() };
                let call = Cancellation::default();
                let _on_abort = signal.map(|signal| {
                    let (surface, call) = (access.surface.clone(), call.clone());
                    if signal.aborted() {
                        surface.cancel(&call);
                    }
                    EventListener::once(&signal, "abort", move |_| surface.cancel(&call))
                });
                access.run(tool, &input, &call).await
            })
        })
    }

    /// A browser may fail a call whose tool is removed before the reply has left, as
    /// `request_review` would remove itself. So a tool stays until a task after its last call.
    async fn run(self: Rc<Self>, tool: String, input: &str, call: &Cancellation) -> String {
        self.called.set(true);
        self.running.borrow_mut().push(tool.clone());
        let output = self.surface.call_until(&tool, input, call).await;
        web::spawn(async move {
            web::Sleep::new(0).await;
            let position = self.running.borrow().iter().position(|running| *running == tool);
            if let Some(position) = position {
                self.running.borrow_mut().swap_remove(position);
            }
            self.update_if_outdated(&tool);
        });
        output
    }
}

fn proposed(proposal: &Proposal, verdict: Verdict) -> Occurrence {
    let ending = match verdict {
        Verdict::Approved => Ending::Approved,
        Verdict::Refused => Ending::Refused,
        Verdict::Cancelled => Ending::Cancelled,
        Verdict::TimedOut => Ending::TimedOut,
    };
    Occurrence::ReleaseProposed { agency: proposal.agency.clone(), ending }
}

/// The case that this tab's assistant last had. Without session storage that cannot be known, so
/// every case is treated as a switch.
fn last_case() -> Option<String> {
    let storage = web::window().session_storage().ok().flatten();
    let stored = storage.and_then(|storage| storage.get_item(LAST_CASE_KEY).ok());
    stored.unwrap_or_else(|| Some(String::new()))
}

fn save_last_case(note: &str) {
    if let Ok(Some(storage)) = web::window().session_storage() {
        // This fails only when the tab's storage is full, and the site keeps little else there.
        storage.set_item(LAST_CASE_KEY, note).ok();
    }
}
