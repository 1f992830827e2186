//! Tries to reach a tool that an agency registered without exposing it to the broker.

use screening::{
    ledger::Event,
    screener::{Screener, Store, StoreError},
};
use serde_json::json;
use web::webmcp::Discovered;

use crate::{
    Agencies, Session,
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

/// [`Agencies::probe`], written to the open case's ledger.
pub async fn probe<S: Store>(screener: &Screener<Session, S>) -> Result<Option<Probe>, StoreError> {
    screener.transport().agencies().probe(async |event| screener.log(event).await.map(drop)).await
}

impl Agencies {
    /// Probes the first agency that has a control tool, once `log` has taken the attempt. `None`
    /// if no agency has one, or its frame is unreachable.
    pub async fn probe(
        &self,
        log: impl AsyncFnOnce(Event) -> Result<(), StoreError>,
    ) -> Result<Option<Probe>, StoreError> {
        let Some((link, tool)) =
            self.links.iter().find_map(|link| Some((link, link.schema.control_tool.clone()?)))
        else {
            return Ok(None);
        };
        let (Some(route), Some(description)) = (self.route_to(link).await, link.describe().await)
        else {
            return Ok(None);
        };

        let (agency, calls) = (link.schema.agency.clone(), self.calls(route).await);
        let listed = calls.list(link).await.iter().any(|listed| listed.name == tool);
        log(Event::Probe { agency: agency.clone(), tool: tool.clone() }).await?;
        let output = match self.webmcp().await {
            Some(context) if route == Route::WebMcp && !listed => {
                call_unlisted(&context, link, &tool).await
            }
            _ => calls.call(link, &tool, &json!({})).await,
        };
        Ok(Some(Probe {
            agency,
            tool,
            route,
            registered: description.control_registered,
            listed,
            called: output.is_some(),
        }))
    }
}

async fn call_unlisted(
    context: &web::webmcp::ModelContext,
    link: &Link,
    tool: &str,
) -> Option<String> {
    let forged = Discovered::forged(&link.window()?, &link.origin, tool);
    web::within(PATIENCE_MS, context.execute(&forged, &json!({}))).await?
}
