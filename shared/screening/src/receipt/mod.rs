//! A receipt: outcomes with the signed answers that they rest on. It holds no name.

mod verify;

use attest::{
    calendar::Timestamp,
    collections::VecMap,
    encoding::Hash,
    request::{CaseId, Terms},
    token::Reference,
};
use serde::{Deserialize, Serialize};

pub use verify::{CAVEAT, Evidence, Failure, Flaw, Proved};

use crate::{findings::Findings, logic::Outcome};

pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    pub format: u32,
    pub case_id: CaseId,
    pub pack: PackVersion,
    pub terms: Terms,
    /// Attested outcomes only. What the household stated is never part of a receipt.
    #[serde(deserialize_with = "attest::encoding::unique_keys")]
    pub outcomes: VecMap<String, Outcome>,
    pub refs: Vec<Reference>,
    /// No agency signs this or `made`. Whoever keeps the receipt can later tell whether the case's
    /// ledger still has this entry.
    pub ledger_head: Hash,
    pub made: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackVersion {
    pub name: String,
    pub hash: Hash,
}

impl Receipt {
    /// The case as it stands. No answer is from a release that has ended.
    pub fn new(findings: &Findings, now: Timestamp) -> Self {
        let (case, pack) = (findings.case(), findings.rules().pack());
        let outcomes = findings.outcomes().into_iter();
        Self {
            format: FORMAT,
            case_id: case.id.clone(),
            pack: PackVersion { name: pack.name.clone(), hash: pack.hash() },
            terms: case.terms.clone(),
            outcomes: outcomes.map(|(program, outcome)| (program.to_owned(), outcome)).collect(),
            refs: findings.answers().map(|answer| answer.envelope().reference.clone()).collect(),
            ledger_head: findings.ledger().head(),
            made: now,
        }
    }

    /// The file's text, laid out for people to read.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every map key is a string") + "\n"
    }
}
