//! Checks that this release and an earlier one work together, in both directions.
//!
//! ```sh
//! cargo run -p smoke --example earlier_release -- path/to/the/earlier/attestry
//! ```
//!
//! It is no part of the tests, because building the earlier release would double their time.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, ensure};
use axum::{Router, body::to_bytes, extract::Request, http::StatusCode, response::IntoResponse};
use smoke::{Browser, Engine, Result, Sites, desk::Desk, repository, workbench::Workbench};

const SITES: [&str; 4] = ["broker", "revenue", "health", "housing"];
/// Each agency's title, and the applicant's record there.
const AGENCIES: [[&str; 2]; 3] =
    [["Revenue", "R-22422857"], ["Health", "HH00DD471"], ["Housing", "0017-L-160"]];
const APPLICANT: &str = "Emeka Santos";

#[tokio::main]
async fn main() -> Result<()> {
    let earlier = env::args_os().nth(1).context("Name the earlier release's attestry.")?;
    let earlier = Path::new(&earlier).canonicalize()?;
    for (upgraded, what) in [(&SITES[..1], "workbench"), (&SITES[1..], "agencies")] {
        check(&earlier, upgraded).await?;
        println!("With only the {what} upgraded, a case was granted, screened and withdrawn.");
    }
    Ok(())
}

/// The earlier release builds every site. This one then builds over those that are `upgraded`.
async fn check(earlier: &Path, upgraded: &[&str]) -> Result<()> {
    let sites = Sites::production()?;
    let office = Office { program: earlier.to_owned(), folder: tempfile::tempdir()? };
    let origins = SITES.map(|site| format!("--origin={site}={}", sites.origin(site)));
    office.run(["init"].into_iter().chain(origins.iter().map(String::as_str)))?;
    office.run(["build"])?;
    let mut hosts = Vec::new();
    for site in SITES {
        std::fs::remove_dir_all(sites.folder(site))?;
        std::fs::rename(office.folder.path().join("dist").join(site), sites.folder(site))?;
        if upgraded.contains(&site) {
            sites.deploy(site, sites.project())?;
        } else {
            hosts.push(office.host(&sites, site).await?);
        }
    }

    let (caseworker, clerks) =
        (Browser::launch(Engine::WebMcp).await?, Browser::launch(Engine::Fallback).await?);
    let mut desks = Vec::new();
    for agency in &SITES[1..] {
        let (desk, _) = Desk::set_up(&clerks, &sites, agency).await?;
        desk.load_extract(&repository(&format!("shared/households/{agency}.csv"))).await?;
        desks.push(desk);
    }
    let bench = Workbench::set_up(&caseworker, &sites.origin("broker")).await?;
    bench.new_case(APPLICANT, "1982-05-17", &[("Household size", "2")]).await?;
    for ([title, record], desk) in AGENCIES.iter().zip(&desks) {
        desk.grant_request(&bench.request_link(title).await?, record).await?;
        bench.wait_for_release(title, "Granted").await?;
    }
    bench.screen().await?;
    bench.wait_for_outcome("Heating", "Eligible").await?;
    desks[0].withdraw().await?;
    bench.wait_for_outcome("Heating", "Indeterminate").await
}

/// The earlier release, and the folder that it works in.
struct Office {
    program: PathBuf,
    folder: tempfile::TempDir,
}

/// Killed when it is dropped.
struct Hosting(Child);

impl Drop for Hosting {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Office {
    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(self.folder.path()).stdout(Stdio::null());
        command
    }

    fn run(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
        ensure!(self.command().args(arguments).status()?.success(), "the earlier release failed");
        Ok(())
    }

    /// Has the earlier release's own host serve `site`.
    async fn host(&self, sites: &Sites, site: &str) -> Result<Hosting> {
        let (port, client) = (smoke::free_port()?, smoke::http()?);
        let mut command = self.command();
        command.arg("host").arg(sites.folder(site)).arg(format!("--port={port}"));
        let hosting = Hosting(command.spawn()?);
        let origin = format!("http://127.0.0.1:{port}");
        smoke::wait_for("the earlier host", async || Ok(client.get(&origin).send().await.ok()))
            .await?;
        let forward = async move |request: Request| {
            let (head, body) = request.into_parts();
            let sent = client.request(head.method, format!("{origin}{}", head.uri.path()));
            let body = to_bytes(body, usize::MAX).await.ok()?;
            let reply = sent.headers(head.headers).body(body).send().await.ok()?;
            Some((reply.status(), reply.headers().clone(), reply.bytes().await.ok()?))
        };
        let proxy = async move |request| {
            forward(request).await.ok_or(StatusCode::BAD_GATEWAY).into_response()
        };
        sites.serve(site, Router::new().fallback(proxy));
        Ok(hosting)
    }
}
