//! What the packet's tools have in common: names, counts and failures.

use casework::history::Ending;
use packet::{AssistantView, Stopped};
use redaction::detect::Kind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Definition, ErrorCode, Failure,
    families::common::{BUSY, EndingWord},
    schema::words::schema_of_words,
};

const NEEDS_CASEWORKER: ErrorCode = ErrorCode::new("needs_caseworker");
const OUTDATED: ErrorCode = ErrorCode::new("outdated");
const ID_PREFIX: &str = "f-";

/// A type of value.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct TypeName(pub Kind);
schema_of_words!(TypeName, Kind::ALL.map(|kind| json!(kind)));

/// A finding's number, written as `f-12`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub(super) struct FindingId(String);

impl FindingId {
    pub(super) fn new(index: usize) -> Self {
        Self(format!("{ID_PREFIX}{}", index + 1))
    }

    pub(super) fn index(&self) -> Result<usize, Stopped> {
        let number = self.0.strip_prefix(ID_PREFIX).unwrap_or(&self.0).parse::<usize>();
        number.ok().and_then(|it| it.checked_sub(1)).ok_or(Stopped::NoSuchFinding)
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Counts {
    types: Vec<TypeCount>,
}

#[derive(Serialize, JsonSchema)]
struct TypeCount {
    r#type: TypeName,
    removed: usize,
    kept: usize,
}

impl Counts {
    pub(super) fn of(view: &AssistantView) -> Result<Self, Failure> {
        let tallies = view.tallies()?.into_iter();
        let types = tallies.map(|(kind, it)| TypeCount {
            r#type: TypeName(kind),
            removed: it.removed,
            kept: it.kept,
        });
        Ok(Self { types: types.collect() })
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Decision {
    #[schemars(with = "EndingWord")]
    pub status: Ending,
}

/// A definition with the failures that any of these tools can have.
pub(super) fn define(name: &str, title: &str, description: &str) -> Definition {
    let definition = Definition::new(name, title, description);
    [BUSY, NEEDS_CASEWORKER, OUTDATED].into_iter().fold(definition, Definition::may_fail_with)
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::Outdated => Self::new(
                OUTDATED,
                format!("{stopped} List the tools, and go on from the last one."),
            ),
            Stopped::Busy => Self::new(BUSY, stopped.to_string()),
            Stopped::NoSuchFinding => {
                Self::bad_arguments(format!("finding: {stopped} Use an id from list_findings."))
            }
            Stopped::UncheckedPictures(_) | Stopped::TooManyPages(_) | Stopped::Cancelled => {
                Self::new(NEEDS_CASEWORKER, stopped.to_string())
            }
            _ => Self::new(
                NEEDS_CASEWORKER,
                "That step failed. The Packet page tells the caseworker why.",
            ),
        }
    }
}
