//! Gives the plan's tools the open case.

use std::rc::{Rc, Weak};

use casework::plan::{self, Plan, Proposal};
use facades::{Family, PlanSource, plan_tools};
use screening::screener::StoreError;

use crate::state::OpenCase;

/// Weak, because the case owns the assistant's access, which owns the tools.
struct OpenPlan(Weak<OpenCase>);

pub(super) fn tools(case: &Rc<OpenCase>) -> Rc<dyn Family> {
    plan_tools(OpenPlan(Rc::downgrade(case)))
}

impl PlanSource for OpenPlan {
    fn has_plan(&self) -> bool {
        self.0.upgrade().is_some_and(|case| plan::exists(&case.writer().history()))
    }

    fn plan(&self) -> Option<Plan> {
        Plan::of(&self.0.upgrade()?.writer().history())
    }

    async fn propose(&self, proposal: &Proposal) -> Result<(), StoreError> {
        let case = self.0.upgrade().ok_or_else(|| StoreError("The case is closed.".into()))?;
        let stored = plan::propose(case.writer(), proposal).await;
        case.report(stored.clone());
        stored.map_err(|error| StoreError(error.to_string()))
    }
}
