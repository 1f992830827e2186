//! The fields that requests without paper add to a history.
//!
//! Each is set once and never removed, and its name settles its value. So two workbenches that
//! sign or send at the same time never give one field different values.

use attest::{
    encoding::{Hash, to_json},
    submission::Submission,
    withdrawal::HouseholdSecret,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::history::Fields;

/// `household_secret/<hash of the value>`
pub(crate) const SECRET: &str = "household_secret";
/// `signed/<agency>/<hash of the value>`, whose value is a [`StoredSigning`].
pub(crate) const SIGNED: &str = "signed";
/// `sending/<agency>/<locator>/<milestone>`, whose value is `true`.
pub(crate) const SENDING: &str = "sending";

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSigning {
    format: u32,
    pub submission: Submission,
}

impl StoredSigning {
    /// `None` for one in a later format.
    pub(crate) fn read(value: &Value) -> Option<Self> {
        Self::deserialize(value).ok().filter(|stored| stored.format <= FORMAT)
    }
}

/// Something that has happened to a request on its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Milestone {
    /// It was saved in a file for the agency.
    Filed,
    /// The agency's host took it.
    Sent,
    /// A desk fetched it.
    Received,
    /// The agency's host took its withdrawal.
    Withdrawn,
}

impl Milestone {
    pub(crate) const ALL: [Self; 4] = [Self::Filed, Self::Sent, Self::Received, Self::Withdrawn];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Filed => "filed",
            Self::Sent => "sent",
            Self::Received => "received",
            Self::Withdrawn => "withdrawn",
        }
    }
}

/// A milestone that one request has reached.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The agency's id.
    pub agency: String,
    /// The request's locator.
    pub locator: Hash,
    /// What happened.
    pub milestone: Milestone,
}

impl Step {
    /// The request at `locator` has reached `milestone`.
    pub fn new(agency: &str, locator: Hash, milestone: Milestone) -> Self {
        Self { agency: agency.to_owned(), locator, milestone }
    }

    pub(crate) fn field(&self) -> String {
        format!("{SENDING}/{}/{}/{}", self.agency, self.locator, self.milestone.name())
    }
}

pub(crate) fn of_secret(secret: &HouseholdSecret) -> Fields {
    Fields::from([named_by_value(SECRET, json!(secret))])
}

pub(crate) fn of_submissions(submissions: Vec<Submission>) -> Fields {
    let field = |submission: Submission| {
        let prefix = format!("{SIGNED}/{}", submission.request.agency);
        named_by_value(&prefix, json!(StoredSigning { format: FORMAT, submission }))
    };
    submissions.into_iter().map(field).collect()
}

fn named_by_value(prefix: &str, value: Value) -> (String, Value) {
    (format!("{prefix}/{}", Hash::of(to_json(&value))), value)
}
