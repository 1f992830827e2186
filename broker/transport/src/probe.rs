//! Tries to reach a tool that an agency registered without exposing it to the broker.

use attest::protocol::{Command, Response};
use screening::{
    ledger::Event,
    screener::{Screener, Store, StoreError},
};
use serde_json::json;
use web::webmcp::Discovered;

use crate::{
    Session,
    link::{Link, PATIENCE_MS},
    route::Route,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Probe {
    pub agency: String,
    pub tool: String,
    /// Over [`Route::Messages`] only the frame's own refusal is tested, not the browser's boundary.
    pub route: Route,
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
        self.route == Route::WebMcp && self.registered
    }
}

/// Probes the first agency that has a control tool. `None` if none has, or its frame is unreachable.
pub async fn probe<S: Store>(screener: &Screener<Session, S>) -> Result<Option<Probe>, StoreError> {
    let agencies = screener.transport().agencies();
    let Some((link, tool)) =
        agencies.links.iter().find_map(|link| Some((link, link.schema.control_tool.clone()?)))
    else {
        return Ok(None);
    };
    let Some(route) = agencies.route_to(link).await else { return Ok(None) };
    let Some(Response::Description { control_registered: registered, .. }) =
        link.send(Command::Describe).await
    else {
        return Ok(None);
    };

    let (agency, calls) = (link.schema.agency.clone(), agencies.calls(route).await);
    let listed = calls.list(link).await.iter().any(|listed| listed.name == tool);
    screener.log(Event::Probe { agency: agency.clone(), tool: tool.clone() }).await?;
    screener.transport().count_call();
    let output = match agencies.webmcp().await {
        Some(context) if route == Route::WebMcp && !listed => {
            call_unlisted(&context, link, &tool).await
        }
        _ => calls.call(link, &tool, &json!({})).await,
    };
    Ok(Some(Probe { agency, tool, route, registered, listed, called: output.is_some() }))
}

async fn call_unlisted(
    context: &web::webmcp::ModelContext,
    link: &Link,
    tool: &str,
) -> Option<String> {
    let forged = Discovered::forged(&link.window()?, &link.origin, tool);
    web::within(PATIENCE_MS, context.execute(&forged, &json!({}))).await?
}
