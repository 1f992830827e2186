//! A demonstration's desk takes its key, samples and extract from its own site.

use std::{error::Error, rc::Rc};

use attest::request::CaseId;
use issuer::{
    demo::{self, DemoDesk},
    extract::{Mapping, Reader},
    keyring::Keyring,
    register::Release,
};

use crate::{
    desk::{DeskState, Loaded},
    environment::Browser,
};

const STOPPED: &str = "The demonstration does not answer. Check that it is still running.";

/// Fetches the demonstration's settings, and erases what one with another key left at this address.
/// If the demonstration has stopped, a desk that was opened before goes on with what it stored.
pub(crate) async fn begin(browser: &Browser) -> Result<Option<DemoDesk>, Box<dyn Error>> {
    let keyring = browser.keyring().await?;
    let Some(demo) = web::fetch::json::<DemoDesk>(demo::DESK_PATH).await else {
        return if keyring.is_empty() { Err(STOPPED.into()) } else { Ok(None) };
    };
    if keyring.public_keys().any(|key| key != demo.key.public()) {
        browser.erase().await?;
    }
    Ok(Some(demo))
}

pub(crate) async fn prepare(state: &DeskState, demo: DemoDesk) -> Result<(), Box<dyn Error>> {
    let DemoDesk { key, featured, .. } = demo;
    state.office.merge_keys(&Keyring::of(key)).await?;
    if state.settings().clerk.is_empty() {
        state.change_settings(&|settings| settings.clerk = demo::CLERK.into()).await?;
    }
    let mut samples = Vec::new();
    for case in &featured {
        samples.extend(sample(case).await);
    }
    adopt(state, samples).await
}

pub(crate) async fn sample(case: &CaseId) -> Option<Release> {
    web::fetch::json(&demo::sample_path(case)).await
}

/// Adds the samples that the register does not have yet.
pub(crate) async fn adopt(
    state: &DeskState,
    mut samples: Vec<Release>,
) -> Result<(), Box<dyn Error>> {
    samples.retain(|sample| state.release(&sample.request().locator()).is_none());
    state.office.merge_releases(samples).await?;
    Ok(())
}

pub(crate) async fn load_extract(state: &DeskState) -> Result<(), Box<dyn Error>> {
    let DemoDesk { data_as_of, .. } = web::fetch::json(demo::DESK_PATH).await.ok_or(STOPPED)?;
    let response = web::fetch::get(demo::EXTRACT_PATH).await.ok_or(STOPPED)?;
    // `Extract::read` would bring the whole reader of workbooks into the desk's download.
    let size = response.body.len() as u64;
    let reader = Reader::new(state.schema(), Mapping::default(), web::today(), size)?;
    state.set_loaded(Some(Loaded {
        extract: Rc::new(reader.read_all(&response.body)?),
        matches: Rc::default(),
        file_name: "The sample extract".into(),
        modified: data_as_of,
        as_of: Some(data_as_of),
    }));
    Ok(())
}
