//! The box that says what to do next on a case, and why.

use attest::text::{Language::En, counted};
use casework::steps::{Action, Situation};
use screening::findings::ReleaseState;
use yew::prelude::*;

use super::renew;
use crate::{
    documents::document_href,
    labels::{date, date_of, in_pack_words, listed},
    route::Tab,
    state::OpenCase,
};

/// The action is a link to its page, unless that is the `shown` one.
pub(super) fn view(case: &OpenCase, situation: &Situation, action: &Action, shown: Tab) -> Html {
    let (title, page) = title(case, action);
    let href = match action {
        Action::ConfirmPayStub(number) => Some(document_href(case, *number)),
        _ => page.filter(|page| *page != shown).map(|page| page.href(&case.id)),
    };
    let title = in_pack_words(&title);
    html! {
        <section class="next-action" aria-label="Next action">
            <div aria-live="polite">
                <p><b>{"Next: "}if let Some(href) = href { <a {href}>{title}</a> } else { {title} }</b></p>
                <p>{in_pack_words(&reason(case, situation, action))}</p>
            </div>
            if let Action::Renew(_) = action { <div>{renew::button(case.id.clone(), "Renew the releases")}</div> }
        </section>
    }
}

/// What to do, and the page on which it is done.
fn title(case: &OpenCase, action: &Action) -> (String, Option<Tab>) {
    let on = |page, title: &str| (title.to_owned(), Some(page));
    match action {
        Action::Choose(_) => on(Tab::History, "Choose what to keep"),
        Action::DecideOnAnswers => on(Tab::Documents, "Look and decide"),
        Action::DecideOnScores(_) => on(Tab::Handout, "Accept or dismiss"),
        Action::Renew(_) => ("Have new forms signed".into(), None),
        Action::CorrectDetails => on(Tab::Details, "Correct the details"),
        Action::Screen => on(Tab::Results, "Run the screening"),
        Action::Sign(_) => on(Tab::Releases, "Have the household sign"),
        Action::Send(_) => on(Tab::Releases, "Send the signed forms"),
        Action::Check => ("Wait a moment".into(), None),
        Action::Ratify => on(Tab::Review, "Ratify the conclusion"),
        Action::FinishPacket => on(Tab::Packet, "Finish the packet"),
        Action::ConfirmPayStub(_) => on(Tab::Documents, "Confirm the pay on the stub"),
        Action::WaitOutOutage(agencies) | Action::Wait(agencies) => {
            (format!("Wait for {}", titles(case, agencies)), None)
        }
        Action::ReportFault(agencies) => {
            (format!("Report a fault to {}", titles(case, agencies)), None)
        }
        Action::Interview => on(Tab::Interview, "Ask the household a few questions"),
        Action::Request => on(Tab::Releases, "Make the requests"),
        Action::FollowUp(day) => on(Tab::FollowUp, &format!("Come back on {}", date(*day))),
        Action::GiveHandout => on(Tab::Handout, "Give the household the handout"),
    }
}

fn reason(case: &OpenCase, situation: &Situation, action: &Action) -> String {
    let text = match action {
        Action::Choose(count) => {
            let details = counted(*count, "detail");
            return format!("Two people gave different values to {details} of this case.");
        }
        Action::DecideOnAnswers => {
            let counts = [
                (situation.proposed_answers, "proposed answer"),
                (situation.challenges, "challenge"),
            ];
            let left = counts.into_iter().filter(|&(count, _)| count > 0);
            let left: Vec<_> = left.map(|(count, noun)| counted(count, noun)).collect();
            return format!("The assistant has left you {}.", listed(&left));
        }
        Action::DecideOnScores(count) => {
            let scores = counted(*count, "score");
            return format!("The assistant proposes {scores} for the household's plan.");
        }
        Action::Renew(end) => {
            let ends = if web::now() >= *end { "expired" } else { "expires" };
            return format!("A release {ends} on {}.", date_of(*end));
        }
        Action::Sign(agencies) if agencies.len() < situation.releases.len() => {
            let agencies = titles(case, agencies);
            return format!(
                "Nothing is signed for {agencies}. If the household says no, withdraw that request."
            );
        }
        Action::Send(agencies) => {
            return format!("Nothing has gone to {} yet.", titles(case, agencies));
        }
        Action::CorrectDetails => {
            "An agency's record differs from what the household declared. Check the number: a signed form covers a correction."
        }
        Action::Screen => "A release is granted, and there are questions to ask under it.",
        Action::Sign(_) => "An agency answers nothing without a signed release.",
        Action::Check => "The agencies' sites are being asked where the releases stand.",
        Action::Ratify => "A proposal has all the seconds that it needs.",
        Action::FinishPacket => "It was started here. Verify and export it, or discard it.",
        Action::ConfirmPayStub(_) => "Today's income could change a result.",
        Action::WaitOutOutage(_) => {
            "The site cannot be reached just now. It is tried again by itself."
        }
        Action::ReportFault(_) => "The site serves a file that fails its checks.",
        Action::Interview if situation.has_release(ReleaseState::Awaiting) => {
            "Agencies can take days. A short interview gives a provisional result now."
        }
        Action::Interview => "The answers could change a result.",
        Action::Wait(_) => "The forms are sent. The list of cases will show when there is news.",
        Action::Request => {
            "No agency has been asked, so every result rests on the household's word."
        }
        Action::FollowUp(_) => "A follow-up is set for this case.",
        Action::GiveHandout if situation.undecided > 0 => {
            "It says where to apply, and what to bring for whatever is undecided."
        }
        Action::GiveHandout => "It says what to apply for, and where.",
    };
    text.to_owned()
}

fn titles(case: &OpenCase, agencies: &[&str]) -> String {
    let title = |agency: &&str| case.book.agency_title(agency, En).to_owned();
    listed(&agencies.iter().map(title).collect::<Vec<_>>())
}
