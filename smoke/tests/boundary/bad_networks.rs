//! Hosts that lose requests, are slow, or serve only static files.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, atomic::Ordering},
    time::Duration,
};

use attest::release::{self, Decision};
use axum::{
    body::to_bytes,
    extract::Request,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use smoke::{Browser, Engine, Next, Result, Sites, network::Loss, wait_for, workbench::Workbench};

use crate::CASE;

#[tokio::test]
async fn lost_requests_change_no_result_and_a_slow_host_is_called_slow() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    // Each agency loses the first request for each of its frame's files and for its keys, and then
    // three of every four for a release.
    let lost = [("revenue", Loss::Hang), ("health", Loss::BadGateway), ("housing", Loss::Cut)];
    let lost = lost.map(|(agency, loss)| {
        let mut seen = BTreeSet::new();
        let mut reads = 0;
        sites.lose_requests(agency, move |path| {
            if !path.starts_with("/releases/") {
                return seen.insert(path.to_owned()).then_some(loss);
            }
            reads += 1;
            (reads % 4 != 0).then_some(loss)
        })
    });
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    workbench.screen().await?;
    workbench.wait_for_outcome("Heating", "Eligible").await?;
    for counter in &lost {
        counter.store(0, Ordering::Relaxed);
    }
    let four_polls_each =
        async || Ok(lost.iter().all(|counter| counter.load(Ordering::Relaxed) >= 12).then_some(()));
    wait_for("more lost requests", four_polls_each).await?;
    let ledger = workbench.ledger(&browser).await?.to_string();
    assert!(ledger.contains("\"granted\"") && !ledger.contains("\"unreachable\""), "{ledger}");

    sites.intercept("revenue", async |request, next| {
        tokio::time::sleep(Duration::from_millis(3200)).await;
        next.run(request).await
    });
    workbench.wait_for_release("Revenue", "Slow").await?;
    workbench.wait_for_outcome("Heating", "Indeterminate").await?;
    workbench.row("Heating").wait_for_text("Revenue is too slow").await?;
    workbench.page.inspect("slow-agency").await?;

    sites.take_down("revenue");
    workbench.wait_for_release("Revenue", "Unreachable").await?;
    sites.restore("revenue");
    workbench.wait_for_outcome("Heating", "Eligible").await
}

/// Responds as a host that knows ranges, and not the file's hash.
async fn as_static_host(mut request: Request, next: Next) -> Response {
    request.headers_mut().remove(header::IF_NONE_MATCH);
    let Some(range) = request.headers().get(header::RANGE) else { return next.run(request).await };
    let last: usize = range.to_str().unwrap().replace("bytes=0-", "").parse().unwrap();
    let file = to_bytes(next.run(request).await.into_body(), release::SIZE).await.unwrap();
    let part = [(header::CONTENT_RANGE, format!("bytes 0-{last}/{}", release::SIZE))];
    (StatusCode::PARTIAL_CONTENT, part, file.slice(..=last)).into_response()
}

#[tokio::test]
async fn an_unchanged_release_is_not_downloaded_again_and_a_withdrawal_still_arrives() -> Result<()>
{
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let statuses = Arc::new(Mutex::new(Vec::new()));
    for agency in ["revenue", "health"] {
        let statuses = statuses.clone();
        sites.intercept(agency, move |request: Request, next| {
            let statuses = statuses.clone();
            async move {
                let is_release = request.uri().path().starts_with("/releases/");
                let response = match agency {
                    "health" => as_static_host(request, next).await,
                    _ => next.run(request).await,
                };
                if is_release {
                    statuses.lock().unwrap().push((agency, response.status().as_u16()));
                }
                response
            }
        });
    }
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    for (agency, title, unchanged) in [("revenue", "Revenue", 304), ("health", "Health", 206)] {
        workbench.wait_for_release(title, "Granted").await?;
        let three_in_a_row = async || {
            let statuses = statuses.lock().unwrap();
            let latest = statuses.iter().rev().filter(|(host, _)| *host == agency);
            Ok((latest.take_while(|(_, status)| *status == unchanged).count() >= 3).then_some(()))
        };
        wait_for("three conditional reads", three_in_a_row).await?;
        workbench.wait_for_release(title, "Granted").await?;
        sites.decide(CASE, agency, &Decision::Withdrawn)?;
        workbench.wait_for_release(title, "Withdrawn").await?;
    }
    Ok(())
}
