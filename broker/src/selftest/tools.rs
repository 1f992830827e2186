//! The checks on origins, and on which tools the browser shows.

use attest::{schema::Schema, text::counted};
use transport::{Agencies, ProbeReport};

use super::report::Finding;
use crate::{assistant, setup::setup, state::OpenCase};

pub(super) async fn origins(agencies: &Agencies) -> Finding {
    let site = &setup().site;
    if web::origin() != site.origin {
        return Finding::Failed(format!(
            "This page is at {}, but was built for {}.",
            web::origin(),
            site.origin
        ));
    }
    let mut origins = vec![site.origin.as_str()];
    for agency in &site.agencies {
        if origins.contains(&agency.origin.as_str()) {
            return Finding::Failed(format!("Two sites share {}.", agency.origin));
        }
        if agencies.packs(&agency.schema.agency).await.is_none() {
            return Finding::Failed(format!("No frame replies from {}.", agency.origin));
        }
        origins.push(&agency.origin);
    }
    Finding::Passed(format!("{} distinct origins: {}.", origins.len(), origins.join(", ")))
}

pub(super) async fn sources(agencies: &Agencies) -> Finding {
    let setup = setup();
    let mut tools = agencies.every_tool().await;
    tools.retain(|(origin, _)| *origin != web::origin());
    if tools.is_empty() {
        return Finding::Skipped("No release is granted, so there is no tool to look at.");
    }
    let stray = tools.iter().find(|(origin, name)| {
        !setup
            .site
            .agencies
            .iter()
            .any(|agency| agency.origin == *origin && declares(&agency.schema, name))
    });
    Finding::unless(
        stray.map(|(origin, name)| {
            format!("{origin} offers {name}, which no configured agency declares.")
        }),
        format!("{}, each declared by the agency that offers it.", counted(tools.len(), "tool")),
    )
}

pub(super) async fn control(agencies: &Agencies, case: Option<&OpenCase>) -> Finding {
    let report = match case {
        Some(case) => transport::probe_report(&case.screener).await,
        None => agencies.probe_report(async |_| Ok(())).await,
    };
    let ProbeReport { probe, listing_only, .. } = match report {
        Ok(Some(report)) => report,
        Ok(None) => return Finding::Skipped("No agency with a control tool can be reached."),
        Err(error) => return Finding::Failed(error.to_string()),
    };
    let tool = &probe.tool;
    if probe.listed {
        Finding::Failed(format!("{tool} could be listed."))
    } else if probe.called {
        Finding::Failed(format!("{tool} could be called."))
    } else if !probe.tested_the_browser() {
        Finding::Skipped("This browser has no WebMCP, or the agency's frame does not use it.")
    } else if listing_only {
        Finding::ListingOnly(format!(
            "{tool} is registered, and the browser did not list it. This browser would not let the page try the call, so that was not tested."
        ))
    } else {
        Finding::Passed(format!("{tool} is registered, and the browser kept it out of reach."))
    }
}

pub(super) async fn own(agencies: &Agencies, case: Option<&OpenCase>) -> Finding {
    let mut own = agencies.every_tool().await;
    own.retain(|(origin, _)| *origin == web::origin());
    if own.is_empty() {
        return Finding::Skipped(
            "The browser lists no tool of the broker's: assistant access is off, or there is no WebMCP.",
        );
    }
    let (setup, offered) = (setup(), case.map(assistant::tool_names).unwrap_or_default());
    let is_an_agencys =
        |name: &str| setup.site.agencies.iter().any(|agency| declares(&agency.schema, name));
    let stray = own.iter().find(|(_, name)| !offered.contains(name) || is_an_agencys(name));
    Finding::unless(
        stray.map(|(_, name)| format!("The broker offers {name}.")),
        format!("{}, all of them the broker's own.", counted(own.len(), "tool")),
    )
}

fn declares(schema: &Schema, name: &str) -> bool {
    schema.tools().iter().any(|tool| tool.name() == name)
}
