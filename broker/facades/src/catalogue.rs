//! Which tools exist. The `check_*` tools follow the rule pack.

use attest::{request::HOUSEHOLD_SIZE, text::Language};
use screening::{pack::Program, rules::Rulebook};
use serde_json::{Value, json};

use crate::arguments::{Addressed, CaseDetails, Doubt, LedgerPage, ReleaseRequest, schema};

#[derive(Debug, Clone, PartialEq)]
pub struct Facade {
    pub name: String,
    pub description: String,
    pub input_schema: Value,
    /// Screening is not read-only: each question that it asks is a disclosure, kept in the ledger.
    pub read_only: bool,
    pub(crate) action: Action,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Action {
    Check(String),
    Screen,
    GetCase,
    GetLedger,
    SetDetails,
    RequestRelease,
    Flag,
    RequestReview,
}

impl Facade {
    /// Every tool of a case that is not in review.
    pub fn all(book: &Rulebook) -> Vec<Self> {
        let others = [
            Self::new(
                "screen_household",
                Action::Screen,
                schema::<Addressed>(),
                "Screen the open case for all its programs. Asks the agencies the fewest yes/no questions that settle them, and records each in the ledger. Returns each program's outcome: eligible, ineligible or indeterminate. Indeterminate means that proof is missing, never a refusal. To answer about one or two programs, use their check tools, which disclose less.",
            ),
            Self::new(
                "get_case",
                Action::GetCase,
                schema::<Addressed>(),
                "Read the open case: its stage, declared household size, screening date and the state of each agency's release. Start here. It never returns a name or birth date.",
            ),
            Self::new(
                "get_disclosure_ledger",
                Action::GetLedger,
                schema::<LedgerPage>(),
                "Read which yes/no questions have been put to which agency for the open case, and what came back, a page at a time. Answers under a release that has ended are left out.",
            ),
            Self::new(
                "set_case_details",
                Action::SetDetails,
                details_schema(book),
                "Set the open case's details. The language can always change. The household size and screening date are fixed once a request to an agency exists, because the household signs for them.",
            ),
            Self::new(
                "request_release",
                Action::RequestRelease,
                request_schema(book),
                "Ask the caseworker to prepare a release request for one agency. Waits for their decision on the page: approved, refused, cancelled or timed_out. Approval grants nothing: the household must sign the form and the agency must grant it, which can take days.",
            ),
            Self::new(
                "flag_uncertain",
                Action::Flag,
                doubt_schema(book),
                "Leave the caseworker a short note about a program whose result you are unsure of. It is shown as yours and changes no outcome.",
            ),
            Self::new(
                "request_review",
                Action::RequestReview,
                schema::<Addressed>(),
                "Hand the case to the caseworker for review when you have finished. This submits no application. Afterwards only get_case and flag_uncertain exist, until the caseworker reopens the case.",
            ),
        ];
        book.pack.programs.iter().map(Self::check).chain(others).collect()
    }

    fn check(program: &Program) -> Self {
        let title: String = program.title.en.chars().take(100).collect();
        let description = format!(
            "Screen the open case for {title}. Asks the agencies only the yes/no questions that this needs, and records each in the ledger. Returns the outcome (eligible, ineligible, or indeterminate with a reason), each requirement, and the next step. A provisional outcome rests on the household's own word. It is a screening, not a decision: anyone can still apply."
        );
        Self::new(
            &format!("check_{}", program.name),
            Action::Check(program.name.clone()),
            schema::<Addressed>(),
            &description,
        )
    }

    fn new(name: &str, action: Action, input_schema: Value, description: &str) -> Self {
        let read_only = matches!(action, Action::GetCase | Action::GetLedger);
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            input_schema,
            read_only,
            action,
        }
    }

    pub(crate) fn exists_in_review(&self) -> bool {
        matches!(self.action, Action::GetCase | Action::Flag)
    }
}

/// Other terms, such as a rent, are the caseworker's alone to set.
fn details_schema(book: &Rulebook) -> Value {
    let mut schema = schema::<CaseDetails>();
    let properties = &mut schema["properties"];
    properties["language"]["enum"] = json!(Language::ALL);
    match book.pack.terms.iter().find(|term| term.name == HOUSEHOLD_SIZE) {
        Some(term) => {
            (properties[HOUSEHOLD_SIZE]["minimum"], properties[HOUSEHOLD_SIZE]["maximum"]) =
                (term.least.into(), term.most.into());
        }
        None => drop(
            properties.as_object_mut().and_then(|properties| properties.remove(HOUSEHOLD_SIZE)),
        ),
    }
    schema
}

fn request_schema(book: &Rulebook) -> Value {
    let mut schema = schema::<ReleaseRequest>();
    schema["properties"]["agency"]["enum"] =
        book.schemas.iter().map(|schema| schema.agency.as_str()).collect();
    schema["properties"]["programs"]["items"]["enum"] = book.pack.program_names().into();
    schema
}

fn doubt_schema(book: &Rulebook) -> Value {
    let mut schema = schema::<Doubt>();
    schema["properties"]["program"]["enum"] = book.pack.program_names().into();
    schema
}
