//! The one thing that the home page asks a clerk to do. What is urgent on every page, such as a
//! withdrawal that is not live, is an alert instead.

use attest::text::counted_as;
use ui::Tone;
use yew::prelude::*;

use crate::{colleagues::SharedBy, desk::DeskState};

/// The most pressing comes first.
#[derive(Clone, Copy)]
pub(super) enum NextStep {
    PublishKeys,
    /// With the number of requests that wait.
    WorkTheQueue(usize),
    SeeWhyInboxFails,
    WaitForInbox,
    /// With the number of decisions that no backup holds.
    BackUp(usize),
    Nothing,
}

impl NextStep {
    pub(super) fn of(desk: &DeskState) -> Self {
        let waiting = desk.office.queue().open(&desk.office.register()).len();
        if desk.keys_wait() {
            Self::PublishKeys
        } else if waiting > 0 {
            Self::WorkTheQueue(waiting)
        } else if desk.inbox.failure.borrow().is_some() {
            Self::SeeWhyInboxFails
        } else if !desk.inbox.was_checked.get() {
            Self::WaitForInbox
        } else if is_backup_due(desk) {
            Self::BackUp(desk.decisions_since_backup())
        } else {
            Self::Nothing
        }
    }

    /// Whether there is something to do before opening a paper form.
    pub(super) fn is_due(self) -> bool {
        self.link().is_some()
    }

    pub(super) fn card(self) -> Html {
        let (title, text) = self.wording();
        let tone = if self.is_due() { Tone::Info } else { Tone::Neutral };
        html! {
            <section class={classes!("card", "standing", "next-step", tone.class())} aria-label="Next step">
                <div role="status"><h2>{title}</h2><p>{text}</p></div>
                if let Some((href, label)) = self.link() { <a class="button primary" {href}>{label}</a> }
            </section>
        }
    }

    fn link(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::PublishKeys => Some(("#/keys", "Publish the public key")),
            Self::WorkTheQueue(_) | Self::SeeWhyInboxFails => Some(("#/queue", "Open the queue")),
            Self::BackUp(_) => Some(("#/backup", "Save a backup")),
            Self::WaitForInbox | Self::Nothing => None,
        }
    }

    fn wording(self) -> (String, &'static str) {
        const WHEN_IDLE: &str =
            "Open a paper form below. If a household phones to withdraw, find it in the register.";
        match self {
            Self::PublishKeys => (
                "The agency's site does not serve this desk's current keys".into(),
                "The broker can use only answers whose key the site serves.",
            ),
            Self::WorkTheQueue(count) => (
                format!("{} waiting", counted_as(count, "request is", "requests are")),
                "The queue matches them to today's extract, so that you can grant them together.",
            ),
            Self::SeeWhyInboxFails => (
                "The inbox cannot be checked".into(),
                "New requests may be waiting. The queue says what is wrong.",
            ),
            Self::WaitForInbox => ("Looking for new requests".into(), WHEN_IDLE),
            Self::BackUp(count) => (
                format!("{} in no backup", counted_as(count, "decision is", "decisions are")),
                "Nothing is waiting, and this desk has saved no backup in the last day.",
            ),
            Self::Nothing => ("Nothing is waiting".into(), WHEN_IDLE),
        }
    }
}

fn is_backup_due(desk: &DeskState) -> bool {
    let is_recent = desk.settings().last_backup.is_some_and(|(at, _)| at.plus_days(1) > web::now());
    let is_only_copy = !desk.site.demo && SharedBy::of(desk) != SharedBy::Host;
    is_only_copy && !is_recent && desk.decisions_since_backup() > 0
}
