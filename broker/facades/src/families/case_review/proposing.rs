//! `propose` and `amend`: an assistant's conclusions, for people to vote on.

use std::rc::Rc;

use review::{
    Citation, Conclusion, Evidence, LONGEST_BODY, LONGEST_MODEL, LONGEST_NOTE, LONGEST_TITLE,
    MOST_CITATIONS,
};
use schemars::JsonSchema;
use screening::findings::Findings;
use serde::{Deserialize, Serialize};

use super::{
    acting::{Participant, Step, TOO_MANY_ACTS},
    references::{Cited, ProposalId},
    source::ReviewSource,
};
use crate::{Call, Definition, Failure, ProgramName, Tool, families::documents::NOT_RELEASED};

pub(super) struct Propose<S>(pub Rc<Participant<S>>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Proposal {
    /// The conclusion in one line.
    #[schemars(length(min = 1, max = LONGEST_TITLE))]
    title: String,
    /// The conclusion, and what it rests on.
    #[schemars(length(min = 1, max = LONGEST_BODY))]
    body: String,
    /// The program that it is about, unless it is about the whole case.
    program: Option<ProgramName>,
    /// Released pages and agencies' answers that it rests on.
    #[schemars(length(max = MOST_CITATIONS))]
    cites: Option<Vec<Cited>>,
    /// The name of your model. It is shown as your claim.
    #[schemars(length(min = 1, max = LONGEST_MODEL))]
    model: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Proposed {
    proposal: ProposalId,
}

impl<S: ReviewSource> Tool for Propose<S> {
    type Input = Proposal;
    type Reply = Proposed;

    fn definition(&self) -> Definition {
        Definition::new(
            "propose",
            "Propose a conclusion",
            "Propose a conclusion in the case's review, with citations. People second it or object, and only a person can ratify it. It is shown as yours and changes no outcome.",
        )
        .may_fail_with(NOT_RELEASED)
        .may_fail_with(TOO_MANY_ACTS)
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.is_open()
    }

    async fn run(&self, call: &Call<'_>, input: Proposal) -> Result<Proposed, Failure> {
        let Proposal { title, body, program, cites, model } = input;
        let mut conclusion = Conclusion::new(title, body);
        conclusion.program = program.map(|name| name.0);
        conclusion.cites = resolve(&self.0, call, &cites.unwrap_or_default())?;
        let id = self.0.act(call, &model, |_, signer, own| {
            Ok(match own.iter().find(|it| it.amendment.is_none() && it.conclusion == conclusion) {
                Some(earlier) => Step::Repeat(earlier.id),
                None => Step::New(signer.propose(&conclusion)?),
            })
        });
        Ok(Proposed { proposal: ProposalId::new(id.await?) })
    }
}

pub(super) struct Amend<S>(pub Rc<Participant<S>>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Amendment {
    /// An id from `get_review`.
    proposal: ProposalId,
    /// The whole text as it should read. People are shown exactly what differs.
    #[schemars(length(min = 1, max = LONGEST_BODY))]
    body: String,
    /// What you changed, and why.
    #[schemars(length(min = 1, max = LONGEST_NOTE))]
    summary: String,
    /// Citations in place of the proposal's. Leave it out to keep them.
    #[schemars(length(max = MOST_CITATIONS))]
    cites: Option<Vec<Cited>>,
    /// The name of your model. It is shown as your claim.
    #[schemars(length(min = 1, max = LONGEST_MODEL))]
    model: String,
}

impl<S: ReviewSource> Tool for Amend<S> {
    type Input = Amendment;
    type Reply = Proposed;

    fn definition(&self) -> Definition {
        Definition::new(
            "amend",
            "Amend a proposal",
            "Propose another text for one of the review's proposals. The amendment is a new proposal, which starts with no seconds. The earlier one stays as it is until an amendment is ratified.",
        )
        .may_fail_with(NOT_RELEASED)
        .may_fail_with(TOO_MANY_ACTS)
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.is_open()
    }

    async fn run(&self, call: &Call<'_>, input: Amendment) -> Result<Proposed, Failure> {
        let Amendment { proposal, body, summary, cites, model } = input;
        let cites = cites.map(|cites| resolve(&self.0, call, &cites)).transpose()?;
        let id = self.0.act(call, &model, |review, signer, own| {
            let amended = proposal.find(review)?;
            let cites = cites.as_ref().unwrap_or(&amended.conclusion.cites);
            let earlier = own.iter().find(|it| {
                it.amendment.as_ref().is_some_and(|amendment| amendment.of == amended.id)
                    && it.conclusion.body == body
                    && it.conclusion.cites == *cites
            });
            Ok(match earlier {
                Some(earlier) => Step::Repeat(earlier.id),
                None => Step::New(signer.amend(amended.id, &body, &summary, cites)?),
            })
        });
        Ok(Proposed { proposal: ProposalId::new(id.await?) })
    }
}

fn resolve(
    participant: &Participant<impl ReviewSource>,
    call: &Call<'_>,
    cites: &[Cited],
) -> Result<Vec<Citation>, Failure> {
    let (findings, locker) = (call.findings(), participant.source.locker());
    let evidence = Evidence::new(&findings, &locker);
    cites.iter().map(|cited| cited.resolve(&participant.pages, &evidence)).collect()
}
