//! Tries to reach a tool that an agency registered without exposing it to the broker.

use std::rc::Rc;

use attest::{
    encoding::random_bytes,
    protocol::{Command, Response},
};
use screening::{
    ledger::Event,
    screener::{Screener, Store, StoreError},
};
use serde_json::json;
use web::webmcp::{Definition, Details, Discovered, Handler, ModelContext};

use crate::{
    Agencies, Session,
    call_method::CallMethod,
    calls::{ByMessage, Calls},
    link::{CALL_TIMEOUT_MS, Link},
};

/// The exceptions by which a browser says that it looked for a tool, and that the caller may not
/// have it. Any other, such as a `TypeError`, is about the call and says nothing of the boundary.
const DENIALS: [&str; 4] = ["UnknownError", "NotFoundError", "NotAllowedError", "SecurityError"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Probe {
    pub agency: String,
    pub tool: String,
    /// Over [`CallMethod::Messages`] only the frame's own refusal is tested, not the browser's boundary.
    pub route: CallMethod,
    /// The frame says that it has registered the tool with the browser.
    pub registered: bool,
    pub listed: bool,
    pub called: bool,
}

impl Probe {
    pub fn held(&self) -> bool {
        !self.listed && !self.called
    }

    /// Whether the browser had a tool to hide.
    pub fn tested_the_browser(&self) -> bool {
        self.route == CallMethod::WebMcp && self.registered
    }
}

/// A [`Probe`], with how much its call proves.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProbeReport {
    pub probe: Probe,
    /// The call could not be made, or failed in a way that says nothing about the boundary.
    pub listing_only: bool,
}

/// How the attempt to call the control tool ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Answered,
    Denied,
    Inconclusive,
}

/// [`Agencies::probe`], written to the open case's ledger.
pub async fn probe<S: Store>(screener: &Screener<Session, S>) -> Result<Option<Probe>, StoreError> {
    Ok(probe_report(screener).await?.map(|report| report.probe))
}

/// [`Agencies::probe_report`], written to the open case's ledger.
pub async fn probe_report<S: Store>(
    screener: &Screener<Session, S>,
) -> Result<Option<ProbeReport>, StoreError> {
    let log = async |event| screener.log(event).await.map(drop);
    screener.transport().agencies().probe_report(log).await
}

impl Agencies {
    /// Like [`Self::probe_report`], without saying whether the call proved anything.
    pub async fn probe(
        &self,
        log: impl AsyncFnOnce(Event) -> Result<(), StoreError>,
    ) -> Result<Option<Probe>, StoreError> {
        Ok(self.probe_report(log).await?.map(|report| report.probe))
    }

    /// Probes the first agency that has a control tool, once `log` has taken the attempt. `None`
    /// if no agency has one, its frame is unreachable, or the browser gives no listing.
    pub async fn probe_report(
        &self,
        log: impl AsyncFnOnce(Event) -> Result<(), StoreError>,
    ) -> Result<Option<ProbeReport>, StoreError> {
        let Some((link, tool)) =
            self.links.iter().find_map(|link| Some((link, link.schema.control_tool.clone()?)))
        else {
            return Ok(None);
        };
        let (Some(route), Some(description)) = (self.route_to(link).await, link.describe().await)
        else {
            return Ok(None);
        };
        let agency = link.schema.agency.clone();
        let event = Event::Probe { agency: agency.clone(), tool: tool.clone() };

        let context = self.webmcp().await.filter(|_| route == CallMethod::WebMcp);
        let (listed, attempt) = if let Some(context) = context {
            let listing = web::within(CALL_TIMEOUT_MS, context.tools(&[&link.origin])).await;
            let Some(tools) = listing.flatten() else { return Ok(None) };
            let handle = tools.into_iter().find(|it| it.origin == link.origin && it.name == tool);
            log(event).await?;
            match handle {
                Some(handle) => (true, call(&context, &handle).await),
                None => (false, call_unlisted(&context, link, &tool).await),
            }
        } else {
            let listed = ByMessage.list(link).await.iter().any(|listed| listed.name == tool);
            log(event).await?;
            (listed, call_by_message(link, &tool).await)
        };
        let probe = Probe {
            agency,
            tool,
            route,
            registered: description.control_registered,
            listed,
            called: attempt == Attempt::Answered,
        };
        Ok(Some(ProbeReport { probe, listing_only: attempt == Attempt::Inconclusive }))
    }
}

async fn call(context: &ModelContext, handle: &Discovered) -> Attempt {
    match web::within(CALL_TIMEOUT_MS, context.try_execute(handle, &json!({}))).await {
        Some(Ok(_)) => Attempt::Answered,
        Some(Err(rejected)) if DENIALS.contains(&rejected.name.as_str()) => Attempt::Denied,
        Some(Err(_)) | None => Attempt::Inconclusive,
    }
}

/// An unlisted tool can be called only with a handle made by hand. A denial proves the boundary
/// only if such a handle reaches a tool that this page may call, and the frame is still there.
async fn call_unlisted(context: &ModelContext, link: &Link, tool: &str) -> Attempt {
    let Some(window) = link.window() else { return Attempt::Inconclusive };
    let attempt = call(context, &Discovered::forged(&window, &link.origin, tool)).await;
    if attempt != Attempt::Denied {
        return attempt;
    }
    if link.describe().await.is_some() && accepts_handmade_handles(context).await {
        Attempt::Denied
    } else {
        Attempt::Inconclusive
    }
}

/// Registers a tool on this page for a moment, and calls it with a handle made by hand.
async fn accepts_handmade_handles(context: &ModelContext) -> bool {
    let definition = Definition {
        // Two probes may overlap, and a name can be registered only once.
        name: format!("probe_{:08x}", u32::from_le_bytes(random_bytes(&mut web::rng()))),
        description: "Part of the boundary probe. It does nothing.".to_owned(),
        input_schema: json!({"type": "object"}),
        read_only: true,
    };
    let mut details = Details::new("Boundary probe", json!({"type": "object", "maxProperties": 0}));
    details.debugging = true;
    let handler: Handler = Rc::new(|_, _| Box::pin(async { "{}".to_owned() }));
    let Some(_registration) = context.register_with(&definition, &details, &[], handler).await
    else {
        return false;
    };
    let handle = Discovered::forged(&web::window(), &web::origin(), &definition.name);
    call(context, &handle).await == Attempt::Answered
}

async fn call_by_message(link: &Link, tool: &str) -> Attempt {
    match link.send(Command::Call { tool: tool.to_owned(), input: "{}".to_owned() }).await {
        Some(Response::Output(_)) => Attempt::Answered,
        Some(Response::Nothing) => Attempt::Denied,
        _ => Attempt::Inconclusive,
    }
}
