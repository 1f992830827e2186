//! The line on every page that says whether work has reached the host.

use std::rc::Rc;

use attest::text::counted;
use sync::{Membership, Overview, SyncError};
use ui::{Notice, Status, Tone, use_watched};
use yew::prelude::*;

use crate::state::{Outcome, TeamState};

/// What [`Delivery`] is given.
#[derive(Properties, PartialEq)]
pub struct DeliveryProps {
    /// The page's team.
    pub state: Rc<TeamState>,
}

/// It is absent for a lone user.
#[component]
pub fn Delivery(DeliveryProps { state }: &DeliveryProps) -> Html {
    let overview = use_watched(&state.overview).filter(|it| it.membership != Membership::Alone);
    overview.map_or_else(Html::default, |overview| html!(<Line state={state.clone()} {overview} />))
}

#[derive(Properties, PartialEq)]
struct LineProps {
    state: Rc<TeamState>,
    overview: Rc<Overview>,
}

#[component]
fn Line(LineProps { state, overview }: &LineProps) -> Html {
    let (outcome, merging) = (use_watched(&state.outcome), use_watched(&state.merging));
    let has_new_writes = use_watched(&state.writes) != use_watched(&state.writes_in_overview);
    let is_unsent = has_new_writes || overview.has_unsent_work;
    let Outcome { error, problems, .. } = outcome.clone().unwrap_or_default();
    let (tone, text) = match (&overview.membership, &error) {
        (Membership::Joining(_), _) => (Tone::Waiting, "Waiting to be admitted to the team".into()),
        (Membership::Removed, _) => (Tone::Bad, "Removed from the team. Work stays here".into()),
        _ if merging > 0 => (Tone::Waiting, format!("Taking in {}", counted(merging, "change"))),
        (_, Some(SyncError::NoHost)) if !overview.has_host => {
            (Tone::Warning, "Saved here. No host keeps this team's work yet".into())
        }
        (_, Some(SyncError::Unreachable | SyncError::NoHost)) if is_unsent => {
            (Tone::Warning, "The host cannot be reached. Work is saved here until it can".into())
        }
        (_, Some(SyncError::Unreachable | SyncError::NoHost)) => {
            (Tone::Warning, "The host cannot be reached. It has all your work so far".into())
        }
        // This computer has entered the team since that exchange.
        (_, Some(SyncError::NoTeam | SyncError::NotAdmitted)) => {
            (Tone::Waiting, "Saved here. Contacting the host".into())
        }
        (_, Some(_)) => (Tone::Bad, "Saved here. Sharing has stopped".into()),
        _ if !problems.is_empty() => (Tone::Warning, "Some work is not shared".into()),
        _ if is_unsent || outcome.is_none() => (Tone::Waiting, "Saved here. Sending".into()),
        _ => (Tone::Good, "All work has reached the host".into()),
    };
    let fault = error.filter(|_| tone == Tone::Bad).map(|error| error.to_string());
    html! {
        <div class="delivery no-print" role="group" aria-label="Sharing">
            <a href="#/team"><Status {tone}>{text}</Status></a>
            for problem in fault.iter().chain(problems.iter().take(3)) {
                <Notice tone={Tone::Bad}>{problem}</Notice>
            }
            if overview.was_rolled_back {
                <Notice tone={Tone::Warning} title="The host had lost some of the team's work">
                    {"This computer has given it back what it has. "}<a href="#/team">{"See what to check"}</a>
                </Notice>
            }
        </div>
    }
}
