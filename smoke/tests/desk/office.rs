//! What the tests share: a small extract, requests for the people in it, and what a frame would see.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::Context;
use attest::{
    calendar::Timestamp,
    keys::{self, KeySet},
    release::Contents,
    request::{CaseId, Request, RequestSecret, Terms},
};
use axum::{
    http::{Method, StatusCode},
    response::IntoResponse,
};
use smoke::{Browser, Engine, Page, Result, Sites, desk::Desk};
use tempfile::TempDir;

pub(crate) const HEADER: &str = "record_id,filer_name,filer_birth_date,tax_year,annual_gross_income,\
    total_assets,filer_weekly_hours,filer_full_time_student,spouse_weekly_hours,spouse_full_time_student";
pub(crate) const ROWS: &str = "R-90417733,Zuleika Quartermaine,1987-06-23,2025,45123.67,918273,40,no,,\n\
    R-55120984,Bartholomew Oyelaran,1969-11-02,2025,27364.51,736451,10,no,,\n";
pub(crate) const ZULEIKA: &str = "R-90417733";
/// What every page says while one withdrawal waits.
pub(crate) const UNPUBLISHED: &str = "1 withdrawal is not published yet";

pub(crate) fn now() -> Result<Timestamp> {
    Ok(Timestamp::from_unix(SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs().try_into()?))
}

/// A request to Revenue about Zuleika, and the key that opens its release.
pub(crate) struct Asked {
    pub request: Request,
    secret: RequestSecret,
}

impl Asked {
    pub(crate) fn new(sites: &Sites, household_size: u32) -> Result<Self> {
        let (pack, rng) = (sites.rules()?.pack().clone(), &mut rand::rng());
        let (secret, key) = RequestSecret::generate(rng);
        let request = Request {
            key,
            case_id: CaseId::random(rng),
            agency: "revenue".into(),
            pack: pack.id(),
            terms: Terms::for_household(household_size, "2026-12-25".parse()?),
            scope: pack.questions_of("revenue"),
            expires: now()?.plus_days(90),
            check: key.identity_check("Zuleika Quartermaine", "1987-06-23".parse()?),
        };
        Ok(Self { request, secret })
    }

    pub(crate) fn code(&self) -> String {
        self.request.code()
    }

    /// The host's file, verified against the host's keys and decrypted.
    pub(crate) async fn released(&self, sites: &Sites) -> Result<Contents> {
        let locator = self.request.locator();
        let file = sites.release("revenue", &locator)?.context("the host has no file")?;
        Ok(file.verify(&locator, &served_keys(sites).await?)?.open(&self.secret)?)
    }

    pub(crate) async fn wait_until_withdrawn(&self, sites: &Sites) -> Result<()> {
        let is_withdrawn =
            async || Ok((self.released(sites).await? == Contents::Withdrawn).then_some(()));
        smoke::wait_for("the host to have the withdrawal", is_withdrawn).await
    }

    pub(crate) async fn answer(&self, sites: &Sites, question: &str) -> Result<Option<bool>> {
        let Contents::Granted { answers, .. } = self.released(sites).await? else {
            return Ok(None);
        };
        Ok(answers.iter().find(|(asked, ..)| asked.to_string() == question).map(|(_, yes, _)| *yes))
    }
}

pub(crate) async fn served_keys(sites: &Sites) -> Result<KeySet> {
    let response = smoke::http()?.get(sites.url("revenue", keys::PATH)).send().await?;
    Ok(serde_json::from_slice(&response.bytes().await?)?)
}

/// A folder for files that a clerk picks.
pub(crate) struct Files(TempDir);

impl Files {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub(crate) fn save(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.0.path().join(name);
        fs::write(&path, contents)?;
        Ok(path)
    }

    pub(crate) fn extract(&self) -> Result<PathBuf> {
        self.save("revenue.csv", format!("{HEADER}\n{ROWS}"))
    }
}

/// Revenue's real desk, set up and with the extract loaded.
pub(crate) struct Revenue {
    pub desk: Desk,
    pub browser: Browser,
    pub backup: PathBuf,
    pub files: Files,
}

impl Revenue {
    pub(crate) async fn set_up(sites: &Sites) -> Result<Self> {
        let (browser, files) = (Browser::launch(Engine::WebMcp).await?, Files::new()?);
        let (desk, backup) = Desk::set_up(&browser, sites, "revenue").await?;
        desk.load_extract(&files.extract()?).await?;
        Ok(Self { desk, browser, backup, files })
    }
}

/// Moves the page's clock on.
pub(crate) async fn wait_minutes(page: &Page, minutes: u32) -> Result<()> {
    let script =
        "const now = Date.now, ahead = arguments[0] * 60000; Date.now = () => now() + ahead;";
    page.eval(script, &[minutes.into()]).await.map(drop)
}

/// Makes Revenue's site a read-only one, until it is restored.
pub(crate) fn refuse_uploads(sites: &Sites) {
    sites.intercept("revenue", async |request, next| match *request.method() {
        Method::GET | Method::HEAD => next.run(request).await,
        _ => StatusCode::METHOD_NOT_ALLOWED.into_response(),
    });
}

/// A second clerk, on a computer of his own, who starts from `backup`.
pub(crate) async fn colleague(sites: &Sites, backup: &Path) -> Result<(Desk, Browser)> {
    let browser = Browser::launch(Engine::WebMcp).await?;
    let ben = Desk::join(&browser, &sites.url("revenue", "/"), "Ben", backup).await?;
    Ok((ben, browser))
}
