//! `propose_answer` and `flag_inconsistency`: what an assistant makes of the documents. Neither
//! changes an outcome.

use std::rc::Rc;

use attest::text::Language::En;
use casework::{documents::Challenge, place::Place};
use locker::{AssistantView, Denied};
use schemars::JsonSchema;
use screening::findings::{Findings, NamedQuestion};
use serde::{Deserialize, Serialize};

use super::references::{ALREADY_PROPOSED, NOT_RELEASED, QUOTE_NOT_FOUND};
use crate::{Call, Definition, Failure, Tool, families::common::DocumentId, schema::QuestionName};

/// In characters.
const LONGEST_NOTE: usize = 300;
const SHORTEST_QUOTE: usize = 3;
const LONGEST_QUOTE: usize = 400;
/// In each of a challenge's lists.
const MOST_PAGES: usize = 5;

pub(super) struct ProposeAnswer(pub Rc<AssistantView>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Proposal {
    /// The question that the page answers. `list_documents` words those that are open.
    question: QuestionName,
    /// True for yes, false for no.
    answer: bool,
    /// The id of the document that shows it.
    document: DocumentId,
    /// The number of a released page.
    #[schemars(range(min = 1))]
    page: usize,
    /// The words that show it, copied from `read_snippet`. They are checked against the page.
    #[schemars(length(min = SHORTEST_QUOTE, max = LONGEST_QUOTE))]
    quote: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Proposed {
    #[schemars(extend("const" = "proposed"))]
    status: &'static str,
    question: QuestionName,
    /// As the caseworker reads it.
    question_text: String,
    answer: bool,
}

impl Tool for ProposeAnswer {
    type Input = Proposal;
    type Reply = Proposed;

    fn definition(&self) -> Definition {
        Definition::new(
            "propose_answer",
            "Propose an answer from a released page",
            "Propose a yes or no to one of the screening's questions, with a quotation from a released page. It changes nothing until the caseworker accepts it, and then counts only provisionally.",
        )
        .may_fail_with(NOT_RELEASED)
        .may_fail_with(QUOTE_NOT_FOUND)
        .may_fail_with(ALREADY_PROPOSED)
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.has_released_pages()
    }

    async fn run(&self, call: &Call<'_>, input: Proposal) -> Result<Proposed, Failure> {
        let Proposal { question, answer, document, page, quote } = input;
        let page = self.0.released(document.page(page, &self.0)?)?;
        let (named, question_text) = look_up(&call.findings(), &question);
        self.0.propose(named, answer, &page, &quote).await?;
        Ok(Proposed { status: "proposed", question, question_text, answer })
    }
}

pub(super) struct FlagInconsistency(pub Rc<AssistantView>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Doubt {
    /// The question whose answer you doubt.
    question: QuestionName,
    /// What does not fit, for the caseworker.
    #[schemars(length(min = 1, max = LONGEST_NOTE))]
    note: String,
    /// Released pages that you rely on.
    #[schemars(length(max = MOST_PAGES))]
    cites: Option<Vec<PageReference>>,
    /// Pages that you have found and not read. The caseworker can release them from your note.
    #[schemars(length(max = MOST_PAGES))]
    unread: Option<Vec<PageReference>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
struct PageReference {
    /// A document's id.
    document: DocumentId,
    /// The page's number, from 1.
    #[schemars(range(min = 1))]
    page: usize,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Flagged {
    #[schemars(extend("const" = "open"))]
    status: &'static str,
    question: QuestionName,
    note: String,
    cites: Vec<PageReference>,
    unread: Vec<PageReference>,
    #[serde(rename = "flagged_by")]
    #[schemars(extend("const" = "assistant"))]
    author: &'static str,
}

impl Tool for FlagInconsistency {
    type Input = Doubt;
    type Reply = Flagged;

    fn definition(&self) -> Definition {
        Definition::new(
            "flag_inconsistency",
            "Challenge an answer",
            "Tell the caseworker that the documents may not fit the answer to a question. You can cite released pages, and point to pages that you have found but not read. It is shown as yours and changes no outcome.",
        )
        .untrusted_content()
        .may_fail_with(NOT_RELEASED)
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.has_documents()
    }

    async fn run(&self, call: &Call<'_>, doubt: Doubt) -> Result<Flagged, Failure> {
        let Doubt { question, note, cites, unread } = doubt;
        let (cites, unread) = (cites.unwrap_or_default(), unread.unwrap_or_default());
        let places = |pages: &[PageReference]| -> Result<Vec<Place>, Denied> {
            pages.iter().map(|it| it.document.page(it.page, &self.0)).collect()
        };
        let (named, _) = look_up(&call.findings(), &question);
        let challenge = Challenge::new(named, note.clone(), places(&cites)?, places(&unread)?);
        self.0.challenge(&challenge).await?;
        Ok(Flagged { status: "open", question, note, cites, unread, author: "assistant" })
    }
}

/// The question of this name, and its wording.
fn look_up(findings: &Findings, name: &QuestionName) -> (NamedQuestion, String) {
    let named = findings.single_questions().into_iter().find(|question| question.name == name.0);
    let named = named.expect("the input schema allows only the pack's names");
    let wording = findings.rules().book().wording(&named.agency, &named.question, En);
    (named, wording)
}
