//! The settings that the workbench and a desk are built with.

use attest::{calendar::Day, collections::VecMap, request::CaseId, schema::Schema};
use serde::{Deserialize, Serialize};

use crate::{case::Case, pack::Pack};

/// Where the demo's broker makes a [`Sample`] for its self-test.
pub const REHEARSAL_PATH: &str = "/demo/rehearsal";

/// Where the demo's broker serves its office's signing key, which every agency of the demo trusts.
pub const DEMO_OFFICE_KEY_PATH: &str = "/demo/office-key.json";

/// How a household reaches an office. Any part may be empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contact {
    pub name: String,
    pub address: String,
    pub phone: String,
    pub email: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BrokerSite {
    pub origin: String,
    pub contact: Contact,
    pub agencies: Vec<Agency>,
    /// The current version first, then the earlier ones that open cases may still use.
    pub packs: Vec<Pack>,
    pub demo: Option<Demo>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Agency {
    pub origin: String,
    pub contact: Contact,
    pub schema: Schema,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Demo {
    pub featured: Vec<Featured>,
}

/// An invented household that the demo offers on its first page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Featured {
    pub case_id: CaseId,
    pub title: String,
    pub story: String,
}

/// What the demo's broker serves at `/demo/samples/<case_id>.json`: a case with its requests made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub case: Case,
    pub name: String,
    pub birth_date: Day,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DeskSite {
    pub agency: Agency,
    pub broker_origin: String,
    pub broker_contact: Contact,
    /// The current version first, then the earlier ones that this agency still answers.
    pub packs: Vec<Pack>,
    pub publishing: Publishing,
    /// Code that the desk loads only when it needs it, by crate name.
    pub modules: VecMap<String, Module>,
    pub demo: bool,
}

/// How releases reach an agency's host.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Publishing {
    /// The host takes a `PUT`.
    #[default]
    Put,
    /// Staff save files, and the agency deploys them.
    Files,
}

/// The paths of a wasm module and of its JavaScript glue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Module {
    pub script: String,
    pub wasm: String,
}
