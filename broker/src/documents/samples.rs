//! The demonstration's invented documents, and the scripted walk through them.

use std::{error::Error, rc::Rc};

use attest::request::CaseId;
use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use serde_json::Value;
use ui::{files::File, later::NotLoaded};
use wasm_split_helpers::wasm_split;

use super::queue;
use crate::state::OpenCase;

/// What the demonstration has for one household. Most have nothing.
#[derive(Default, Deserialize)]
pub(crate) struct SampleDocuments {
    files: Vec<String>,
    pub walk: Vec<Script>,
}

/// A question for an assistant, and the calls that one would make for it.
#[derive(Clone, Deserialize)]
pub(crate) struct Script {
    pub question: String,
    /// Each tool with its input.
    pub calls: Vec<(String, Value)>,
}

impl SampleDocuments {
    pub(crate) async fn of(id: &CaseId) -> Self {
        web::fetch::json(&format!("/demo/documents/{id}")).await.unwrap_or_default()
    }
}

/// Adds those of the household's documents that the case has not had yet, as a caseworker would.
pub(crate) async fn add_samples(case: Rc<OpenCase>) {
    let mut files = Vec::new();
    for name in SampleDocuments::of(&case.id).await.files.iter().skip(case.locker().ever_added) {
        let Some(file) = fetch_file(&case.id, name).await else { break };
        files.push(file);
    }
    if !files.is_empty() {
        // If the code does not arrive, the Documents page says so too.
        _ = add(case, files).await;
    }
}

/// Adds one of the documents of `sample` to another case.
pub(crate) async fn add_sample_file(
    case: Rc<OpenCase>,
    sample: &CaseId,
    name: &str,
) -> Result<(), Box<dyn Error>> {
    let missing = || format!("The demonstration has no {name}, or has stopped.");
    let file = fetch_file(sample, name).await.ok_or_else(missing)?;
    Ok(add(case, vec![file]).await?)
}

async fn fetch_file(sample: &CaseId, name: &str) -> Option<File> {
    let response = web::fetch::get(&format!("/demo/documents/{sample}/{name}")).await?;
    let parts = Array::of1(&Uint8Array::from(&response.body[..]));
    File::new_with_u8_array_sequence(&parts, name).ok()
}

#[allow(
    clippy::unnecessary_wraps,
    clippy::needless_pass_by_value,
    reason = "`wasm_split` needs both"
)]
#[wasm_split(documents, fallible)]
fn add(case: Rc<OpenCase>, files: Vec<File>) -> Result<(), NotLoaded> {
    queue::add(&case, files);
    Ok(())
}
