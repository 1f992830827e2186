//! `second` and `object`: an assistant's opinion, which is shown and never counted.

use std::rc::Rc;

use attest::encoding::Hash;
use review::{LONGEST_MODEL, LONGEST_NOTE, Refused, SignedAct, Signer};
use schemars::JsonSchema;
use screening::findings::Findings;
use serde::{Deserialize, Serialize};

use super::{
    acting::{ALREADY_VOTED, NOT_OPEN, Participant, Step, TOO_MANY_ACTS},
    references::{Counts, ProposalId},
    source::ReviewSource,
};
use crate::{Call, Definition, Failure, Tool};

pub(super) struct Second<S>(pub Rc<Participant<S>>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Support {
    /// An id from `get_review`.
    proposal: ProposalId,
    /// Why you agree.
    #[schemars(length(max = LONGEST_NOTE))]
    rationale: Option<String>,
    /// The name of your model. It is shown as your claim.
    #[schemars(length(min = 1, max = LONGEST_MODEL))]
    model: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Voted {
    proposal: ProposalId,
    #[serde(flatten)]
    counts: Counts,
}

impl<S: ReviewSource> Tool for Second<S> {
    type Input = Support;
    type Reply = Voted;

    fn definition(&self) -> Definition {
        definition(
            "second",
            "Second a proposal",
            "Tell the reviewers that you agree with an open proposal. It is shown as yours, and never counts toward the quorum: only people's seconds do.",
        )
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.is_open()
    }

    fn status(&self) -> Option<String> {
        self.0.status()
    }

    async fn run(&self, call: &Call<'_>, input: Support) -> Result<Voted, Failure> {
        let rationale = input.rationale.unwrap_or_default();
        let sign = |signer: &Signer, id| signer.second(id, &rationale);
        vote(&self.0, call, input.proposal, &input.model, &sign).await
    }
}

pub(super) struct Object<S>(pub Rc<Participant<S>>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Objection {
    /// An id from `get_review`.
    proposal: ProposalId,
    /// Why you object.
    #[schemars(length(min = 1, max = LONGEST_NOTE))]
    rationale: String,
    /// The name of your model. It is shown as your claim.
    #[schemars(length(min = 1, max = LONGEST_MODEL))]
    model: String,
}

impl<S: ReviewSource> Tool for Object<S> {
    type Input = Objection;
    type Reply = Voted;

    fn definition(&self) -> Definition {
        definition(
            "object",
            "Object to a proposal",
            "Tell the reviewers why you disagree with an open or a ratified proposal. It is shown as yours, and never enters the count: only people's objections do.",
        )
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.is_open()
    }

    fn status(&self) -> Option<String> {
        self.0.status()
    }

    async fn run(&self, call: &Call<'_>, input: Objection) -> Result<Voted, Failure> {
        let sign = |signer: &Signer, id| signer.object(id, &input.rationale);
        vote(&self.0, call, input.proposal, &input.model, &sign).await
    }
}

fn definition(name: &str, title: &str, description: &str) -> Definition {
    Definition::new(name, title, description)
        .may_fail_with(ALREADY_VOTED)
        .may_fail_with(NOT_OPEN)
        .may_fail_with(TOO_MANY_ACTS)
}

async fn vote(
    participant: &Participant<impl ReviewSource>,
    call: &Call<'_>,
    proposal: ProposalId,
    model: &str,
    sign: &dyn Fn(&Signer, Hash) -> Result<SignedAct, Refused>,
) -> Result<Voted, Failure> {
    let voting = participant.act(call, model, |review, signer, _| {
        Ok(Step::New(sign(signer, proposal.find(review)?.id)?))
    });
    voting.await?;
    let counts = Counts::of(proposal.find(&*participant.review()?)?);
    Ok(Voted { proposal, counts })
}
