//! What a built site says about itself. Its headers follow from this alone.

use std::{
    collections::BTreeMap,
    fs,
    io::ErrorKind::{NotADirectory, NotFound},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use attest::request::PackId;
use serde::{Deserialize, Serialize};

use crate::origin::Origin;

pub const PATH: &str = "/.well-known/attestry.json";
pub const FORMAT: u32 = 1;
/// The name of the one site that is not an agency's.
pub const BROKER: &str = "broker";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// `broker`, or an agency's id.
    pub site: String,
    pub origin: Origin,
    /// The sites that this one works with: every agency for the broker, the broker for an agency.
    pub peers: BTreeMap<String, Origin>,
    /// The versions of the rule pack that the site supports, the current one first.
    pub packs: Vec<PackId>,
    pub origin_trial_tokens: Vec<Token>,
    /// A deployment of its own that holds the releases, to which the site passes requests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub releases_origin: Option<Origin>,
}

/// An origin-trial token. It is base64, and so safe in a header.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(pub(crate) String);

impl Manifest {
    pub fn is_broker(&self) -> bool {
        self.site == BROKER
    }

    pub fn from_json(json: &[u8]) -> Result<Self> {
        let value: serde_json::Value = serde_json::from_slice(json)?;
        let format = &value["format"];
        ensure!(*format == FORMAT, "its format is {format}, and this attestry reads {FORMAT}");
        Ok(serde_json::from_value(value)?)
    }

    /// The manifest of the site that was built into `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(&PATH[1..]);
        let json = match fs::read(&path) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => bail!(
                "{} is not a built site. Name a folder that `attestry build` made, such as \
                 dist/revenue.",
                folder.display()
            ),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        Self::from_json(&json).with_context(|| format!("cannot read {}", path.display()))
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let base64 = |b: u8| b.is_ascii_alphanumeric() || b"+/=".contains(&b);
        (!text.is_empty() && text.bytes().all(base64)).then_some(Self(text)).ok_or(
            "An origin-trial token has only letters, digits, +, / and =. Copy it again, on one line.",
        )
    }
}
