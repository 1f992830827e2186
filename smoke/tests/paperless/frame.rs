//! A frame sees the household's withdrawal by itself, with no desk open.

use std::time::Duration;

use anyhow::Context;
use attest::{
    encoding::to_json,
    inbox::WITHDRAWALS,
    keys::KeySet,
    release::{self, Contents, Decision, Grant, ReleaseFile},
    request::Request,
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use axum::{extract, http::StatusCode, response::IntoResponse};
use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Page, Result, Sites,
    meddling::{WIRETAP, call_directly},
    wait_for,
    workbench::Workbench,
};

/// Three people on $31,397, who need Revenue for heating assistance.
const CASE: &str = "open-0098";

/// [`CASE`] in a workbench, with a request to Revenue that its household can withdraw.
struct Sitting {
    sites: Sites,
    workbench: Workbench,
    request: Request,
    household: HouseholdSecret,
    /// Not yet published.
    grant: ReleaseFile,
}

impl Sitting {
    async fn open(browser: &Browser) -> Result<Self> {
        let (sites, household) = (Sites::demo()?, HouseholdSecret::generate(&mut rand::rng()));
        let (mut sample, key) = (sites.sample(CASE)?, sites.signing_key("revenue")?);
        let ticket = &mut sample.case.requests.get_mut("revenue").context("no request")?.ticket;
        let locator = ticket.request.locator();
        let on_paper = sites.release("revenue", &locator)?.context("no release")?;
        let Contents::Granted { answers, not_on_record } =
            on_paper.verify(&locator, &KeySet::of(key))?.open(&ticket.secret)?
        else {
            anyhow::bail!("the sample is not granted");
        };
        let answers = answers.into_iter().map(|(question, yes, _)| (question, yes)).collect();
        let now = attestry::now();
        let decision = Decision::Granted(Grant { answers, not_on_record, data_as_of: now.day() });
        let request = ticket.request.clone().committed_to(&household.for_agency("revenue", 0));
        let grant = ReleaseFile::seal(&request, &decision, None, key, now, &mut rand::rng())?;
        ticket.request = request.clone();

        sites.replace_file("broker", &format!("/demo/samples/{CASE}.json"), to_json(&sample));
        sites.inject("broker", WIRETAP);
        let workbench = Workbench::sample(browser, &sites.origin("broker"), CASE).await?;
        Ok(Self { sites, workbench, request, household, grant })
    }

    async fn publish_grant(&self) -> Result<()> {
        let url = self.sites.url("revenue", &release::path(&self.request.locator()));
        let put = attestry::client::loopback().build()?.put(url);
        put.body(self.grant.as_bytes().to_vec()).send().await?.error_for_status()?;
        Ok(())
    }

    /// The status that `page` gets for showing `secret` to Revenue, or null if it cannot ask.
    async fn show(&self, page: &Page, secret: &WithdrawalSecret) -> Result<Value> {
        let script = "const [url, bytes] = arguments;
            const sent = fetch(url, { method: 'PUT', body: new Uint8Array(bytes) });
            return sent.then((reply) => reply.status, () => null);";
        let url = self.sites.url("revenue", &format!("{WITHDRAWALS}{}", self.request.locator()));
        page.eval(script, &[json!(url), json!(secret.to_bytes())]).await
    }

    async fn withdraw(&self) -> Result<()> {
        let secret = self.household.for_agency("revenue", 0);
        assert_eq!(self.show(&self.workbench.page, &secret).await?, 200);
        Ok(())
    }

    /// The reply of Revenue's tool, or null if there is no such tool.
    async fn ask(&self) -> Result<Value> {
        let (origin, input) =
            (self.sites.origin("revenue"), json!({"amount": 86_561, "tax_year": 2025}));
        call_directly(&self.workbench.page, &origin, "attest_income_at_most", input).await
    }

    async fn wait_for_an_answer(&self) -> Result<()> {
        wait_for("an answer", async || Ok(self.ask().await?.get("attested").map(drop))).await
    }
}

#[tokio::test]
async fn the_tools_go_within_three_seconds_and_a_host_that_forgets_undoes_nothing() -> Result<()> {
    let browser = Browser::launch(Engine::WebMcp).await?;
    let sitting = Sitting::open(&browser).await?;
    let Sitting { sites, workbench, request, household, .. } = &sitting;
    sitting.publish_grant().await?;
    workbench.wait_for_release("Revenue", "Granted").await?;
    workbench.screen().await?;
    assert!(workbench.outcome("Heating").await?.starts_with("Eligible"));

    // Neither the host nor the frame takes the secret that Health would be shown.
    let wrong = household.for_agency("health", 0);
    assert_eq!(sitting.show(&workbench.page, &wrong).await?, 403);
    let path = release::path(&request.locator());
    sites.intercept("revenue", move |request: extract::Request, next| {
        let gone = (request.uri().path() == path).then(|| (StatusCode::GONE, wrong.to_bytes()));
        async move {
            match gone {
                Some(gone) => gone.into_response(),
                None => next.run(request).await,
            }
        }
    });
    let unconfirmed = async || Ok((sitting.ask().await?["error"] == "unconfirmed").then_some(()));
    wait_for("the frame to doubt its host", unconfirmed).await?;
    sites.restore("revenue");
    sitting.wait_for_an_answer().await?;

    sitting.withdraw().await?;
    // The promise itself is a length of time.
    tokio::time::sleep(Duration::from_secs(3)).await;
    assert_eq!(sitting.ask().await?, Value::Null);
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    assert!(workbench.outcome("Heating").await?.starts_with("Indeterminate"));

    // The host is restored from a backup that has the grant and not the withdrawal.
    std::fs::remove_dir_all(sites.folder("revenue").join(site::folder::INBOX_FOLDER))?;
    workbench.page.reload().await?;
    workbench.screen().await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    assert_eq!(sitting.ask().await?, Value::Null);
    Ok(())
}

#[tokio::test]
async fn a_grant_after_the_withdrawal_gives_no_answer() -> Result<()> {
    let browser = Browser::launch(Engine::Fallback).await?;
    let sitting = Sitting::open(&browser).await?;
    let Sitting { sites, workbench, .. } = &sitting;
    workbench.wait_for_release("Housing", "Granted").await?;
    // The frame learns nothing until both have happened.
    let path = release::path(&sitting.request.locator());
    sites.intercept("revenue", move |request: extract::Request, next| {
        let is_poll = request.method() == "GET" && request.uri().path() == path;
        async move {
            if is_poll { StatusCode::NOT_FOUND.into_response() } else { next.run(request).await }
        }
    });
    sitting.withdraw().await?;
    sitting.publish_grant().await?;
    sites.restore("revenue");

    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    workbench.screen().await?;
    assert!(workbench.outcome("Heating").await?.starts_with("Indeterminate"));
    assert_eq!(sitting.ask().await?, Value::Null);
    Ok(())
}
