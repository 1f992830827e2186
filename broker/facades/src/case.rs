//! The tools that read and change the case itself.

use attest::request::HOUSEHOLD_SIZE;
use screening::{
    case::{Flag, check_screening_date},
    findings::{Findings, ReleaseState},
    screener::{Store, Transport},
};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    Surface,
    arguments::{CaseDetails, Doubt, LONGEST_NOTE},
    reply::{Code, Failure},
};

/// More would bury the ones that matter.
const MOST_FLAGS: usize = 20;

impl<T: Transport, S: Store> Surface<T, S> {
    pub(crate) fn describe_case(&self) -> Value {
        let findings = self.screener.findings();
        let case = findings.case();
        let release = |agency: &str| {
            (
                agency.to_owned(),
                json!({"state": state(findings.release(agency)), "binding": self.binding(agency)}),
            )
        };
        let mut reply = json!({
            "stage": stage(&findings),
            "screening_date": case.terms.screening_date,
            "language": case.language,
            "programs": case.programs,
            "releases": self.book.schemas.iter().map(|schema| release(&schema.agency)).collect::<Map<_, _>>(),
        });
        for (term, value) in &case.terms.declared {
            reply[term] = json!(value);
        }
        reply
    }

    pub(crate) async fn set_details(&self, details: CaseDetails) -> Result<Value, Failure> {
        if let Some(date) = details.screening_date {
            check_screening_date(date, self.today())
                .map_err(|error| Failure::bad_arguments(format!("screening_date: {error}")))?;
        }
        let was_requested = self.screener.findings().ledger().sightings().next().is_some();
        let changed = self.screener.edit(|case| {
            let mut terms = case.terms.clone();
            terms.screening_date = details.screening_date.unwrap_or(terms.screening_date);
            terms
                .declared
                .extend(details.household_size.map(|size| (HOUSEHOLD_SIZE.to_owned(), size)));
            // New terms mean new limits, so moving them would let an assistant search for the income.
            if terms != case.terms && (was_requested || !case.requests.is_empty()) {
                return Ok(false);
            }
            case.amend(&self.book, terms)?;
            case.language = details.language.unwrap_or(case.language);
            Ok(true)
        });
        if changed.await? {
            Ok(self.describe_case())
        } else {
            Err(Failure::new(
                Code::TermsFixed,
                "The size and date are fixed, because a request exists. Use flag_uncertain to ask the caseworker to correct them.",
            ))
        }
    }

    pub(crate) async fn flag(&self, Doubt { program, note }: Doubt) -> Result<Value, Failure> {
        let note = note.trim();
        if !(1..=LONGEST_NOTE).contains(&note.chars().count()) {
            return Err(Failure::bad_arguments(format!(
                "note: write from 1 to {LONGEST_NOTE} characters."
            )));
        }
        let flag =
            Flag { program: program.clone(), note: note.to_owned(), at: self.screener.now() };
        let kept = self.screener.edit(|case| {
            let is_repeat = case
                .flags
                .iter()
                .any(|other| (&other.program, &other.note) == (&flag.program, &flag.note));
            let is_added = !is_repeat && case.flags.len() < MOST_FLAGS;
            case.flags.extend(is_added.then_some(flag));
            Ok(is_repeat || is_added)
        });
        if kept.await? {
            Ok(json!({"program": program, "note": note, "flagged_by": "assistant"}))
        } else {
            Err(Failure::new(
                Code::TooManyFlags,
                format!("The case already has {MOST_FLAGS} flags. Use request_review."),
            ))
        }
    }

    pub(crate) async fn request_review(&self) -> Result<Value, Failure> {
        self.screener
            .edit(|case| {
                case.in_review = true;
                Ok(())
            })
            .await?;
        self.stand_down();
        Ok(
            json!({"submitted": false, "stage": Stage::InReview, "message": "The caseworker will review the case. No application was submitted."}),
        )
    }
}

/// How far a case has come.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    New,
    AwaitingRelease,
    Ready,
    Screened,
    InReview,
}

fn stage(findings: &Findings) -> Stage {
    let case = findings.case();
    let any = |state| case.requests.keys().any(|agency| findings.release(agency) == state);
    if case.in_review {
        Stage::InReview
    } else if case.requests.is_empty() {
        Stage::New
    } else if any(ReleaseState::Awaiting) {
        Stage::AwaitingRelease
    } else if findings.ledger().crossings().is_empty() {
        Stage::Ready
    } else {
        Stage::Screened
    }
}

/// A release's state in the words of the reasons.
pub(crate) fn state(state: ReleaseState) -> Value {
    state.reason().map_or_else(|| json!(state), |reason| json!(reason))
}
