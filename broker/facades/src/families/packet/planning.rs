//! `plan_redaction` and `apply_redaction`: what an assistant would remove and keep, and a person's
//! decision on that.

use std::rc::Rc;

use packet::{AssistantView, Plan};
use schemars::JsonSchema;
use screening::findings::Findings;
use serde::Deserialize;

use super::references::{Counts, Decision, FindingId, TypeName, define};
use crate::{Call, Definition, Failure, NoArguments, Tool, families::common::cancellation};

/// In each list. A person has to read them.
const MOST_FINDINGS: usize = 100;

pub(super) struct PlanRedaction(pub Rc<AssistantView>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Changes {
    /// Types to remove.
    remove: Option<Vec<TypeName>>,
    /// Types to keep.
    keep: Option<Vec<TypeName>>,
    /// Findings to remove, whatever their type.
    #[schemars(length(max = MOST_FINDINGS))]
    remove_findings: Option<Vec<FindingId>>,
    /// Findings to keep, whatever their type.
    #[schemars(length(max = MOST_FINDINGS))]
    keep_findings: Option<Vec<FindingId>>,
}

impl Tool for PlanRedaction {
    type Input = Changes;
    type Reply = Counts;

    fn definition(&self) -> Definition {
        define(
            "plan_redaction",
            "Plan what to remove and keep",
            "Plan changes to what the caseworker's preset removes. With no arguments, the plan is to change nothing. It replaces your last plan, and changes no mark until the caseworker approves apply_redaction. Keep only what the recipient needs.",
        )
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.findings().is_ok()
    }

    async fn run(&self, _: &Call<'_>, changes: Changes) -> Result<Counts, Failure> {
        let mut plan = Plan::default();
        plan.kinds = decisions(changes.remove, changes.keep, |name| Ok(name.0))?;
        plan.findings =
            decisions(changes.remove_findings, changes.keep_findings, |id| Ok(id.index()?))?;
        self.0.plan(plan)?;
        Counts::of(&self.0)
    }
}

/// Each thing that is named, and whether it is removed.
fn decisions<Name, T: PartialEq>(
    removed: Option<Vec<Name>>,
    kept: Option<Vec<Name>>,
    look_up: impl Fn(Name) -> Result<T, Failure>,
) -> Result<Vec<(T, bool)>, Failure> {
    let look_up_all = |names: Option<Vec<Name>>| {
        names.into_iter().flatten().map(&look_up).collect::<Result<Vec<T>, _>>()
    };
    let (removed, kept) = (look_up_all(removed)?, look_up_all(kept)?);
    if removed.iter().any(|it| kept.contains(it)) {
        return Err(Failure::bad_arguments(
            "keep: the same thing cannot be both kept and removed.",
        ));
    }
    Ok(removed
        .into_iter()
        .map(|it| (it, true))
        .chain(kept.into_iter().map(|it| (it, false)))
        .collect())
}

pub(super) struct ApplyRedaction(pub Rc<AssistantView>);

impl Tool for ApplyRedaction {
    type Input = NoArguments;
    type Reply = Decision;

    fn definition(&self) -> Definition {
        define(
            "apply_redaction",
            "Ask the caseworker to apply the plan",
            "Show the caseworker what your plan keeps and removes, and wait for the decision. If the status is approved, the packet has been made: check it with verify_redaction.",
        )
        .consequential()
        .reports_cancellation()
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.has_plan()
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<Decision, Failure> {
        Ok(Decision { status: self.0.apply(cancellation(call)).await? })
    }
}
