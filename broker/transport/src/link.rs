//! One agency's frame and the channel to it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use attest::{
    protocol::{CONNECT, Command, Description, FRAME_PATH, FromFrame, Hint, Response, ToFrame},
    request::Request,
    schema::Schema,
    watch::Memory,
};
use futures_channel::oneshot;
use screening::site::Agency;
use wasm_bindgen::prelude::*;
use web::{
    EventListener,
    channel::{self, Port},
    webmcp::Discovered,
};
use web_sys::{Element, HtmlIFrameElement, MessageEvent, Window};

use crate::{call_method::CallMethod, listeners::Listeners};

/// A frame that is removed or navigates says nothing, so every call has a time limit.
pub(crate) const CALL_TIMEOUT_MS: u32 = 10_000;

#[wasm_bindgen]
extern "C" {
    /// web-sys has no stable binding for this, and not every browser has it.
    type Mover;

    #[wasm_bindgen(method, catch, js_name = moveBefore)]
    fn move_before(this: &Mover, node: &Element, before: Option<&Element>) -> Result<(), JsValue>;
}

/// What happened to the frames.
#[derive(Default)]
pub(crate) struct Events {
    /// A release changed, or a frame came or went.
    pub releases: Listeners,
    pub tools: Listeners,
    /// A host became slow, or stopped being so.
    pub slowness: Listeners,
}

/// What a frame has been told to follow.
#[derive(Clone, PartialEq)]
pub(crate) struct Paired {
    pub request: Request,
    pub token: String,
    pub route: CallMethod,
    /// A withdrawal that the frame has just reported, which serves as the next status.
    pub withdrawn: Option<Memory>,
}

pub(crate) struct Link {
    pub origin: String,
    pub schema: Schema,
    pub paired: RefCell<Option<Paired>>,
    /// The route to this frame, once it is known.
    pub route: Cell<Option<CallMethod>>,
    /// The browser has been seen to list this frame's tools.
    pub shows_tools: Cell<bool>,
    /// What the browser listed last. It refuses a call to a tool that has gone since.
    pub listed: RefCell<Vec<Discovered>>,
    /// The frame says that its host is slow.
    pub is_slow: Cell<bool>,
    iframe: HtmlIFrameElement,
    port: RefCell<Option<Port>>,
    /// Callers that are waiting for the first connection. Later ones are not waited for.
    waiting: RefCell<Option<Vec<oneshot::Sender<()>>>>,
    pending: RefCell<BTreeMap<u32, oneshot::Sender<Response>>>,
    next_id: Cell<u32>,
    events: Rc<Events>,
    listeners: RefCell<Vec<EventListener>>,
}

impl Link {
    pub(crate) fn mount(agency: &Agency, parent: &Element, events: Rc<Events>) -> Rc<Self> {
        let iframe: HtmlIFrameElement = web::document()
            .create_element("iframe")
            .expect("iframe is an element's name")
            .unchecked_into();
        iframe.set_title(&format!("{}'s frame", agency.schema.title.en));
        iframe.set_attribute("allow", "tools").expect("allow is an attribute's name");
        iframe.set_src(&format!("{}{FRAME_PATH}", agency.origin));
        parent.append_child(&iframe).expect("an element takes a child");
        let link = Rc::new(Self {
            origin: agency.origin.clone(),
            schema: agency.schema.clone(),
            paired: RefCell::new(None),
            route: Cell::new(None),
            shows_tools: Cell::new(false),
            listed: RefCell::default(),
            is_slow: Cell::new(false),
            iframe,
            port: RefCell::new(None),
            waiting: RefCell::new(Some(Vec::new())),
            pending: RefCell::default(),
            next_id: Cell::new(0),
            events,
            listeners: RefCell::default(),
        });
        link.listen();
        link
    }

    pub(crate) fn window(&self) -> Option<Window> {
        self.iframe.content_window()
    }

    /// Unlike `append`, this does not load the frame again.
    pub(crate) fn move_into(&self, parent: &Element) -> bool {
        parent.unchecked_ref::<Mover>().move_before(&self.iframe, None).is_ok()
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.port.borrow().is_some()
    }

    pub(crate) fn reload(&self) {
        self.iframe.set_src(&self.iframe.src());
    }

    /// Fails the calls that are waiting for the frame's first start.
    pub(crate) fn stop_waiting(&self) {
        if self.waiting.borrow().is_some() {
            self.reset(None);
        }
    }

    fn listen(self: &Rc<Self>) {
        let window = self.window().expect("the frames' parent is in the document");
        let link = Rc::downgrade(self);
        let offers = channel::listen_raw(window, self.origin.clone(), move |event| {
            link.upgrade().iter().for_each(|link| link.connect(event));
        });
        let link = Rc::downgrade(self);
        // Whether the old page is gone shows in whether it still replies.
        let loads = EventListener::new(&self.iframe, "load", move |_| {
            link.upgrade().iter().for_each(|link| link.events.releases.notify());
        });
        self.listeners.replace(vec![offers, loads]);
    }

    /// A frame offers a channel each time it starts, knowing nothing of any earlier pairing.
    fn connect(self: &Rc<Self>, event: &MessageEvent) {
        let link = Rc::downgrade(self);
        let receive = move |message| {
            if let Some(link) = link.upgrade() {
                link.receive(message);
            }
        };
        let link = Rc::downgrade(self);
        let take_hint = move |hint| {
            if let (Some(link), Hint::HostIsSlow(is_slow)) = (link.upgrade(), hint) {
                link.set_slow(is_slow);
            }
        };
        if let Some(port) = Port::accept(event, CONNECT, receive) {
            self.reset(Some(port.also(take_hint)));
        }
    }

    fn set_slow(&self, is_slow: bool) {
        if self.is_slow.replace(is_slow) != is_slow {
            self.events.slowness.notify();
        }
    }

    fn reset(&self, port: Option<Port>) {
        self.port.replace(port);
        self.paired.take();
        self.route.take();
        self.listed.take();
        self.pending.take();
        self.waiting.take();
        self.set_slow(false);
        self.events.releases.notify();
        self.events.tools.notify();
    }

    fn receive(&self, message: FromFrame) {
        match message {
            FromFrame::Reply { id, response } => {
                if let Some(caller) = self.pending.borrow_mut().remove(&id) {
                    // The caller may have given up.
                    let _ = caller.send(response);
                }
            }
            FromFrame::Changed => self.events.releases.notify(),
            FromFrame::Withdrawn { token, memory } => {
                if let Some(paired) =
                    self.paired.borrow_mut().as_mut().filter(|it| it.token == token)
                {
                    paired.withdrawn = Some(memory);
                }
                self.events.releases.notify();
            }
            FromFrame::ToolChange if self.route.get() == Some(CallMethod::Messages) => {
                self.events.tools.notify();
            }
            FromFrame::ToolChange => {}
        }
    }

    /// Waits for the frame's first start. After that, a missing frame fails calls at once.
    pub(crate) async fn started(&self) {
        let (sender, receiver) = oneshot::channel();
        if self.waiting.borrow_mut().as_mut().map(|waiting| waiting.push(sender)).is_some() {
            let _ = receiver.await;
        }
    }

    /// Sends `command` now, so that commands arrive in the order of these calls.
    pub(crate) fn send(&self, command: Command) -> impl Future<Output = Option<Response>> {
        let id = self.next_id.replace(self.next_id.get().wrapping_add(1));
        let (sender, receiver) = oneshot::channel();
        if let Some(port) = &*self.port.borrow() {
            self.pending.borrow_mut().insert(id, sender);
            port.send(&ToFrame { id, command });
        }
        async move {
            let reply = web::within(CALL_TIMEOUT_MS, receiver).await;
            if reply.is_none() {
                self.reset(None);
            }
            reply?.ok()
        }
    }

    pub(crate) async fn describe(&self) -> Option<Description> {
        self.started().await;
        match self.send(Command::Describe).await? {
            Response::Description(description) => Some(description),
            _ => None,
        }
    }

    pub(crate) fn unpair(&self) {
        if self.paired.take().is_some()
            && let Some(port) = &*self.port.borrow()
        {
            port.send(&ToFrame { id: u32::MAX, command: Command::Unpair });
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.iframe.remove();
    }
}
