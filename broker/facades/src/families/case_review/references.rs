//! How the review's tools name a proposal, its count and its evidence.

use std::fmt;

use attest::encoding::Hash;
use locker::AssistantView;
use review::{Citation, Evidence, Proposal, Refused, Review, Stand, State, Weight};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AgencyName, Failure, families::common::DocumentId};

/// In hexadecimal digits.
const ID_LENGTH: usize = 10;

/// The start of a proposal's hash, written as `p-1a2b3c4d5e`. Its number would not do, since that
/// can change when a colleague's proposal arrives.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub(super) struct ProposalId(String);

impl ProposalId {
    pub(super) fn new(id: Hash) -> Self {
        Self(format!("p-{}", &id.to_string()[..ID_LENGTH]))
    }

    pub(super) fn find<'a>(&self, review: &'a Review) -> Result<&'a Proposal, Refused> {
        let found = review.proposals.iter().find(|proposal| Self::new(proposal.id) == *self);
        found.ok_or(Refused::NoSuchProposal)
    }
}

impl fmt::Display for ProposalId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Counts {
    state: StateWord,
    /// People's, like `objections`.
    seconds: usize,
    objections: usize,
    /// How many more people must second it. It is 0 for one that is not open.
    needs: usize,
    assistant_seconds: usize,
    assistant_objections: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum StateWord {
    Open,
    Ratified,
    Superseded,
    Outside,
}

impl Counts {
    pub(super) fn of(proposal: &Proposal) -> Self {
        let assistants = |stand| proposal.votes_with(stand, Weight::Assistant).count();
        Self {
            state: match proposal.state {
                State::Open => StateWord::Open,
                State::Ratified => StateWord::Ratified,
                State::Superseded => StateWord::Superseded,
                _ => StateWord::Outside,
            },
            seconds: proposal.tally.seconds,
            objections: proposal.tally.objections,
            needs: if proposal.state == State::Open { proposal.tally.needs() } else { 0 },
            assistant_seconds: assistants(Stand::Second),
            assistant_objections: assistants(Stand::Objection),
        }
    }
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub(super) struct Cited {
    /// A document's id, with `page`.
    pub document: Option<DocumentId>,
    /// The number of a released page.
    #[schemars(range(min = 1))]
    pub page: Option<usize>,
    /// An agency that has answered, with `predicate`.
    pub agency: Option<AgencyName>,
    /// The question, as `get_disclosure_ledger` writes it.
    pub predicate: Option<String>,
}

impl Cited {
    pub(super) fn resolve(
        &self,
        pages: &AssistantView,
        evidence: &Evidence,
    ) -> Result<Citation, Failure> {
        match (&self.document, self.page, &self.agency, &self.predicate) {
            (Some(document), Some(page), None, None) => {
                Ok(Citation::Page(pages.released(document.page(page, pages)?)?.place()))
            }
            (None, None, Some(named), Some(predicate)) => {
                let is_named = |citation: &Citation| {
                    matches!(citation, Citation::Answer { agency, question, .. }
                        if *agency == named.0 && question.to_string() == *predicate)
                };
                evidence.answers().into_iter().find(is_named).ok_or_else(|| {
                    Failure::bad_arguments(
                        "cites: no such answer is in force. Use an answered entry of get_disclosure_ledger.",
                    )
                })
            }
            _ => Err(Failure::bad_arguments(
                "cites: give each either a document and a page, or an agency and a predicate.",
            )),
        }
    }
}
