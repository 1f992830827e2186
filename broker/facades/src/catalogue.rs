//! Which tools exist. The `check_*` tools follow the rule pack.

use attest::{request::HOUSEHOLD_SIZE, text::Language};
use screening::{pack::Program, rules::Rulebook};
use serde_json::{Value, json};

use crate::{
    arguments::{Addressed, CaseDetails, Doubt, LedgerPage, ReleaseRequest, schema},
    output,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Facade {
    pub name: String,
    /// The tool's name for people.
    pub title: String,
    pub description: String,
    pub input_schema: Value,
    /// The JSON Schema of every reply, failures included.
    pub output_schema: Value,
    /// Screening is not read-only: each question that it asks is a disclosure, kept in the ledger.
    pub read_only: bool,
    /// A call can do what nobody can undo: disclose an answer, or replace a release.
    pub consequential: bool,
    /// A successful reply holds free text that neither the site nor its rule pack wrote.
    pub untrusted_content: bool,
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
        let tool =
            |action, name, title, description| Self::new(action, name, title, description, book);
        let others = [
            tool(
                Action::Screen,
                "screen_household",
                "Screen the household",
                "Screen the open case for all the programs that the household chose. Asks the agencies the fewest yes/no questions that settle them, and records each in the ledger. Returns each program's outcome: eligible, ineligible or indeterminate. Indeterminate means that proof is missing, never a refusal. To answer about one or two programs, use their check tools, which disclose less.",
            ),
            tool(
                Action::GetCase,
                "get_case",
                "Read the open case",
                "Read the open case: its id, stage, chosen programs, declared household size, screening date and the state of each agency's release. Start here, and pass its case_id to the other tools. It never returns a name or birth date.",
            ),
            tool(
                Action::GetLedger,
                "get_disclosure_ledger",
                "Read the disclosure ledger",
                "Read which yes/no questions have been put to which agency for the open case, and what came back, a page at a time. Answers under a release that has ended are left out.",
            ),
            tool(
                Action::SetDetails,
                "set_case_details",
                "Set the case's details",
                "Set the open case's details. The language can always change. The household size and screening date are fixed once a request to an agency exists, because the household signs for them.",
            ),
            tool(
                Action::RequestRelease,
                "request_release",
                "Ask for a release form",
                "Ask the caseworker to prepare a release request for one agency. Waits for their decision on the page: approved, refused, cancelled or timed_out. Approval adds any program that the household had not chosen to the case. It grants nothing: the household must sign the form and the agency must grant it, which can take days. A new form replaces that agency's earlier release.",
            ),
            tool(
                Action::Flag,
                "flag_uncertain",
                "Flag a doubt for the caseworker",
                "Leave the caseworker a short note about a program whose result you are unsure of. It is shown as yours and changes no outcome.",
            ),
            tool(
                Action::RequestReview,
                "request_review",
                "Hand the case over for review",
                "Hand the case to the caseworker for review when you have finished. This submits no application. Afterwards only get_case and flag_uncertain exist, until the caseworker reopens the case.",
            ),
        ];
        book.pack.programs.iter().map(|program| Self::check(program, book)).chain(others).collect()
    }

    fn check(program: &Program, book: &Rulebook) -> Self {
        let title: String = program.title.en.chars().take(100).collect();
        let description = format!(
            "Screen the open case for {title}, if the household chose it. Asks the agencies only the yes/no questions that this needs, and records each in the ledger. Returns the outcome (eligible, ineligible, or indeterminate with a reason), each requirement, and the next step. A provisional outcome rests on the household's own word. It is a screening, not a decision: anyone can still apply."
        );
        Self::new(
            Action::Check(program.name.clone()),
            &format!("check_{}", program.name),
            &format!("Screen for {title}"),
            &description,
            book,
        )
    }

    fn new(action: Action, name: &str, title: &str, description: &str, book: &Rulebook) -> Self {
        let input_schema = match action {
            Action::Check(_) | Action::Screen | Action::GetCase | Action::RequestReview => {
                schema::<Addressed>()
            }
            Action::GetLedger => schema::<LedgerPage>(),
            Action::SetDetails => details_schema(book),
            Action::RequestRelease => request_schema(book),
            Action::Flag => doubt_schema(book),
        };
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            description: description.to_owned(),
            input_schema,
            output_schema: output::schema(&action, book),
            read_only: matches!(action, Action::GetCase | Action::GetLedger),
            consequential: matches!(
                action,
                Action::Check(_) | Action::Screen | Action::RequestRelease
            ),
            untrusted_content: action == Action::Flag,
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
