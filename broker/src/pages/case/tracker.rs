//! The way around a case: its five steps with their status, its other pages, and what to do next.

use std::rc::Rc;

use casework::steps::{Situation, Status, Step};
use ui::Tone;
use yew::prelude::*;

use super::{next_action, tabs};
use crate::{
    labels::status,
    route::Tab,
    state::{OpenCase, use_masked, use_situation},
    story,
};

/// The pages that are not steps: those for work with the household, and then the case's records.
const OTHER_PAGES: [&[Tab]; 2] = [
    &[Tab::Interview, Tab::Handout, Tab::FollowUp],
    &[Tab::Brief, Tab::Ledger, Tab::History, Tab::Assistant, Tab::Details],
];

#[derive(Properties, PartialEq)]
pub(super) struct TrackerProps {
    pub case: Rc<OpenCase>,
    /// The page that is shown.
    pub tab: Tab,
}

#[component]
pub(super) fn Tracker(props: &TrackerProps) -> Html {
    let TrackerProps { case, tab } = props;
    let situation = use_situation(case);
    // The guide names the household.
    let is_story = !use_masked() && story::is_about(&case.id);
    html! {
        <div class="tracker no-print">
            <nav aria-label="This case">
                <ol class="plain case-steps">
                    for step in Step::ALL { {props.step(step, situation.as_deref())} }
                </ol>
                <div class="other-pages">
                    for group in OTHER_PAGES {
                        <ul class="plain">for page in group { <li>{props.link(*page, None)}</li> }</ul>
                    }
                </div>
            </nav>
            if let Some(situation) = situation {
                if is_story { {story::guide(case.clone(), situation.clone(), *tab)} }
                if let Some(action) = situation.next_action().filter(|it| !is_story || it.is_interruption()) {
                    {next_action::view(case, &situation, &action, *tab)}
                }
            } else {
                // This keeps the page from jumping when the action comes.
                <div class="next-action" />
            }
        </div>
    }
}

impl TrackerProps {
    fn step(&self, step: Step, situation: Option<&Situation>) -> Html {
        let (page, id) = match step {
            Step::Releases => (Tab::Releases, "releases-status"),
            Step::Results => (Tab::Results, "results-status"),
            Step::Documents => (Tab::Documents, "documents-status"),
            Step::Review => (Tab::Review, "review-status"),
            Step::Packet => (Tab::Packet, "packet-status"),
        };
        let badge = situation.map(|situation| match situation.status(step) {
            Status::Idle(text) => status(Tone::Neutral, text),
            Status::ToDo(text) => status(Tone::Info, text),
            Status::Waiting(text) => status(Tone::Waiting, text),
            Status::Trouble(text) => status(Tone::Warning, text),
            Status::Done(text) => status(Tone::Good, text),
        });
        html!(<li>{self.link(page, Some(id))}<div {id}>{badge}</div></li>)
    }

    fn link(&self, page: Tab, described_by: Option<&'static str>) -> Html {
        let current = (page == self.tab).then_some("page");
        html!(<a href={page.href(&self.case.id)} aria-current={current} aria-describedby={described_by}>{tabs::title(page)}</a>)
    }
}
