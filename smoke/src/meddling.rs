//! Makes a party misbehave, to see that the others notice.

pub mod leaks;

use anyhow::{Context, Result};
use attest::{
    protocol::Ticket,
    release::{Decision, ReleaseFile},
};
use axum::{
    body::{Body, to_bytes},
    extract::Request,
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde_json::{Value, json};

use crate::{Browser, Page, Sites, workbench::Workbench};

/// Defines `window.tap` in the workbench.
pub const WIRETAP: &str = include_str!("../js/page/wiretap.js");
/// Defines `tamper(change)` in a frame.
pub const TAMPER: &str = include_str!("../js/page/tamper.js");

impl Sites {
    /// Has `site`'s pages run `script` before their own code, until [`Self::restore`].
    pub fn inject(&self, site: &str, script: &str) {
        self.rewrite(site, script, |html| html);
    }

    /// Like [`Self::inject`], and also changes the pages' HTML, which holds their settings.
    pub fn rewrite(
        &self,
        site: &str,
        script: &str,
        change: impl Fn(String) -> String + Clone + Send + Sync + 'static,
    ) {
        let script = script.to_owned();
        self.intercept(site, move |mut request: Request, next| {
            let (script, change) = (script.clone(), change.clone());
            async move {
                match request.uri().path() {
                    "/injected.js" => {
                        return ([(header::CONTENT_TYPE, "text/javascript")], script)
                            .into_response();
                    }
                    path if path.ends_with('/') => {
                        request.headers_mut().remove(header::ACCEPT_ENCODING)
                    }
                    _ => return next.run(request).await,
                };
                request.headers_mut().remove(header::IF_NONE_MATCH);
                let (mut parts, body) = next.run(request).await.into_parts();
                let html =
                    String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap_or_default())
                        .into_owned();
                parts.headers.remove(header::CONTENT_LENGTH);
                (
                    parts,
                    Body::from(change(html).replacen(
                        "<script",
                        "<script src=\"/injected.js\"></script><script",
                        1,
                    )),
                )
                    .into_response()
            }
        });
    }

    /// Has `site` answer 502 for every module that its pages load on demand, until [`Self::restore`].
    pub fn refuse_later_code(&self, site: &str) {
        self.intercept(site, async |request: Request, next| {
            if request.uri().path().ends_with("-later.wasm") {
                return StatusCode::BAD_GATEWAY.into_response();
            }
            next.run(request).await
        });
    }

    pub fn ticket(&self, case_id: &str, agency: &str) -> Result<Ticket> {
        Ok(self
            .sample(case_id)?
            .case
            .requests
            .remove(agency)
            .context("the sample has no such request")?
            .ticket)
    }

    /// Publishes a decision on a demo's sample with no desk, and gives the file that it replaced.
    pub fn decide(&self, case_id: &str, agency: &str, decision: &Decision) -> Result<ReleaseFile> {
        let request = self.ticket(case_id, agency)?.request;
        let previous =
            self.release(agency, &request.locator())?.context("the sample has no release")?;
        let file = ReleaseFile::seal(
            &request,
            decision,
            Some(&previous),
            self.signing_key(agency)?,
            attestry::now(),
            &mut rand::rng(),
        )?;
        self.set_release(agency, &request.locator(), file.as_bytes())?;
        Ok(previous)
    }
}

/// A demo's sample in a workbench with [`WIRETAP`], once every release shows as granted.
pub async fn tapped(sites: &Sites, browser: &Browser, case_id: &str) -> Result<Workbench> {
    sites.inject("broker", WIRETAP);
    let workbench = Workbench::sample(browser, &sites.origin("broker"), case_id).await?;
    for agency in ["Revenue", "Health", "Housing"] {
        workbench.wait_for_release(agency, "Granted").await?;
    }
    Ok(workbench)
}

/// Calls an agency's tool with the pairing token but past the ledger. Null if there is no such tool.
pub async fn call_directly(page: &Page, origin: &str, tool: &str, input: Value) -> Result<Value> {
    page.eval("return tap.call(...arguments)", &[json!(origin), json!(tool), input]).await
}
