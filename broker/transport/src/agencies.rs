//! Every agency's frame, for as long as the page is open.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use attest::{
    protocol::{Command, Response, Ticket},
    request::PackId,
    watch::Status,
};
use futures_util::future::{FutureExt, LocalBoxFuture, Shared, join_all};
use screening::site::BrokerSite;
use web::{EventListener, webmcp::ModelContext};
use web_sys::Element;

use crate::{
    call_method::CallMethod,
    calls::{ByMessage, Calls, Listed, discover},
    link::{Events, Link},
    listeners::{Listeners, Subscription},
    loading::keep_loaded,
};

/// In some browsers `getTools` never resolves.
const DETECTION_MS: u32 = 5000;

/// The tools that the broker can see at one origin.
#[derive(Debug, Clone, PartialEq)]
pub struct OriginTools {
    pub origin: String,
    /// `None` for the broker's own tools.
    pub agency: Option<String>,
    /// `None` until the agency's frame has connected.
    pub route: Option<CallMethod>,
    pub tools: Vec<Listed>,
}

pub struct Agencies {
    pub(crate) links: Vec<Rc<Link>>,
    pub(crate) events: Rc<Events>,
    /// The number of the one session that may use the frames.
    pub(crate) session: Cell<u64>,
    webmcp: Shared<LocalBoxFuture<'static, Option<ModelContext>>>,
    discovered: RefCell<Vec<OriginTools>>,
    discoveries: Cell<u64>,
    listeners: Listeners,
    _subscriptions: (Subscription, Option<EventListener>),
}

impl Agencies {
    /// Embeds a frame per agency in `parent`, which must be in the document and stay there.
    pub fn mount(site: &BrokerSite, parent: &Element) -> Rc<Self> {
        let events = Rc::<Events>::default();
        let context = ModelContext::get().filter(ModelContext::can_call);
        let tool_changes = context.as_ref().map(|context| {
            let events = events.clone();
            context.on_tool_change(move || events.tools.notify())
        });
        let detect = async {
            let context = context?;
            web::within(DETECTION_MS, context.tools(&[])).await?.map(|_| context)
        };
        let mount = |agency| {
            let link = Link::mount(agency, parent, events.clone());
            web::spawn(keep_loaded(Rc::downgrade(&link)));
            link
        };
        Rc::new_cyclic(|this| {
            let this = this.clone();
            let rediscover = events.tools.add(move || {
                this.upgrade().into_iter().for_each(|this| web::spawn(Self::rediscover(this)));
            });
            Self {
                links: site.agencies.iter().map(mount).collect(),
                events: events.clone(),
                session: Cell::new(0),
                webmcp: detect.boxed_local().shared(),
                discovered: RefCell::default(),
                discoveries: Cell::new(0),
                listeners: Listeners::default(),
                _subscriptions: (rediscover, tool_changes),
            }
        })
    }

    /// Moves the frames as they are, loaded or loading. `false` if the browser cannot.
    pub fn move_into(&self, parent: &Element) -> bool {
        self.links.iter().all(|link| link.move_into(parent))
    }

    pub(crate) fn end_session(&self) {
        self.session.set(self.session.get() + 1);
        self.links.iter().for_each(|link| link.unpair());
    }

    /// The tools of each agency, and then the broker's own if the browser lists them.
    pub fn discovered(&self) -> Vec<OriginTools> {
        self.discovered.borrow().clone()
    }

    /// WebMCP if every connected agency is reached that way. `None` until one has connected.
    pub fn route(&self) -> Option<CallMethod> {
        self.links
            .iter()
            .filter_map(|link| link.route.get())
            .max_by_key(|route| *route == CallMethod::Messages)
    }

    /// Calls `listener` when [`Self::discovered`] or [`Self::route`] has changed.
    pub fn subscribe(&self, listener: impl Fn() + 'static) -> Subscription {
        self.listeners.add(listener)
    }

    /// Whether the agency's host replies, but too late for its releases to be confirmed. An
    /// agency with an older frame never says so.
    pub fn is_slow(&self, agency: &str) -> bool {
        self.link(agency).is_some_and(|link| link.is_slow.get())
    }

    /// Calls `listener` when [`Self::is_slow`] has changed for any agency.
    pub fn on_slowness(&self, listener: impl Fn() + 'static) -> Subscription {
        self.events.slowness.add(listener)
    }

    /// The status of any case's release. This registers no tool and gives no answer.
    pub async fn peek(&self, ticket: &Ticket) -> Option<Status> {
        let link = self.link(&ticket.request.agency)?;
        link.started().await;
        match link.send(Command::Peek(Box::new(ticket.clone()))).await? {
            Response::Status(status) => Some(status),
            _ => None,
        }
    }

    /// The rule packs that the agency's desk can answer, or `None` if it cannot be reached.
    pub async fn packs(&self, agency: &str) -> Option<Vec<PackId>> {
        Some(self.link(agency)?.describe().await?.packs)
    }

    /// How many tool calls the frames say that they have taken.
    pub async fn calls_received(&self) -> usize {
        join_all(self.links.iter().map(|link| link.describe()))
            .await
            .iter()
            .flatten()
            .map(|description| description.calls)
            .sum()
    }

    /// The origin and name of every tool that this page can see now, whoever offers it.
    pub async fn every_tool(&self) -> Vec<(String, String)> {
        let mut tools = Vec::new();
        if let Some(context) = self.webmcp().await {
            let origins: Vec<_> = self.links.iter().map(|link| link.origin.as_str()).collect();
            tools.extend(
                context
                    .tools(&origins)
                    .await
                    .into_iter()
                    .flatten()
                    .map(|tool| (tool.origin, tool.name)),
            );
        }
        for link in &self.links {
            tools.extend(
                ByMessage.list(link).await.into_iter().map(|tool| (link.origin.clone(), tool.name)),
            );
        }
        tools
    }

    pub(crate) fn link(&self, agency: &str) -> Option<&Link> {
        self.links.iter().map(Rc::as_ref).find(|link| link.schema.agency == agency)
    }

    pub(crate) async fn webmcp(&self) -> Option<ModelContext> {
        self.webmcp.clone().await
    }

    /// WebMCP if both ends have it. An agency without an origin-trial token may not.
    pub(crate) async fn route_to(&self, link: &Link) -> Option<CallMethod> {
        link.started().await;
        if link.route.get().is_none() {
            let ours = self.webmcp().await.is_some();
            let native = link.describe().await?.native;
            link.route.set(link.route.get().or(Some(if ours && native {
                CallMethod::WebMcp
            } else {
                CallMethod::Messages
            })));
        }
        link.route.get()
    }

    pub(crate) async fn calls(&self, route: CallMethod) -> Box<dyn Calls> {
        match self.webmcp().await {
            Some(context) if route == CallMethod::WebMcp => Box::new(context),
            _ => Box::new(ByMessage),
        }
    }

    async fn rediscover(self: Rc<Self>) {
        let number = self.discoveries.get() + 1;
        self.discoveries.set(number);
        let mut found = Vec::new();
        for link in &self.links {
            let route = if link.is_connected() { self.route_to(link).await } else { None };
            let tools = match route {
                Some(route) => self.calls(route).await.list(link).await,
                None => Vec::new(),
            };
            found.push(OriginTools {
                origin: link.origin.clone(),
                agency: Some(link.schema.agency.clone()),
                route,
                tools,
            });
            // Registering eleven tools fires eleven events, and only the last listing matters.
            if self.discoveries.get() != number {
                return;
            }
        }
        if let Some(context) = self.webmcp().await {
            let tools =
                discover(&context, &web::origin()).await.into_iter().map(Listed::from).collect();
            found.push(OriginTools {
                origin: web::origin(),
                agency: None,
                route: Some(CallMethod::WebMcp),
                tools,
            });
        }
        for origin in &mut found {
            origin.tools.sort_by(|a, b| a.name.cmp(&b.name));
        }
        if self.discoveries.get() == number && self.discovered.replace(found.clone()) != found {
            self.listeners.notify();
        }
    }
}
