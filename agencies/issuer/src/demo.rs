//! What a demonstration's agency serves to its own desk, so that the desk opens with no set-up.
//! A real site serves none of it.

use attest::{
    calendar::{Day, Timestamp},
    keys::SigningKey,
    release::{Decision, ReleaseFile},
    request::{CaseId, Request},
};
use serde::{Deserialize, Serialize};

use crate::register::{Act, Release, Subject};

/// Serves a [`DemoDesk`] as JSON.
pub const DESK_PATH: &str = "/demo/desk.json";
/// Serves the agency's invented extract.
pub const EXTRACT_PATH: &str = "/demo/extract.csv";
/// Stands in the register for whoever uses a demonstration's desk.
pub const CLERK: &str = "Demonstration clerk";

/// Serves a sample household's [`Release`] as JSON.
pub fn sample_path(case: &CaseId) -> String {
    format!("/demo/samples/{case}.json")
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DemoDesk {
    pub key: SigningKey,
    pub data_as_of: Day,
    /// The samples that the desk's register starts with.
    pub featured: Vec<CaseId>,
}

/// The register's account of a sample that was given `decision` and perhaps `withdrawn` since.
/// `file` is the one on the host now.
pub fn sample(
    request: &Request,
    subject: Option<&Subject>,
    decision: Decision,
    withdrawn: bool,
    file: &ReleaseFile,
    now: Timestamp,
) -> Release {
    joint_sample(request, subject.cloned().as_slice(), decision, withdrawn, file, now)
}

/// Like [`sample`], for a decision on the records of several adults.
pub fn joint_sample(
    request: &Request,
    subjects: &[Subject],
    decision: Decision,
    withdrawn: bool,
    file: &ReleaseFile,
    now: Timestamp,
) -> Release {
    let (subject, others) = (subjects.first(), subjects.get(1..).unwrap_or_default());
    let act =
        |decision| Act { decision, subject: subject.cloned(), clerk: CLERK.into(), over: None };
    let decisions = [decision].into_iter().chain(withdrawn.then_some(Decision::Withdrawn));
    Release::recorded(request, decisions.map(act).collect(), others, file, now)
}
