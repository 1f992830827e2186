//! What people and assistants wrote and cited, as the review's cards show it.

use review::{Change, Citation, Evidence, Maker, Proposal, Standing, changes};
use ui::{Notice, Tone};
use yew::prelude::*;

use crate::{
    documents::page_link,
    labels::{status, time_of},
    private::Private,
    state::OpenCase,
};

/// Anyone may have written a name, so only what this computer's own assistant wrote is not masked.
pub(super) fn written(case: &OpenCase, by: &Maker, text: &str) -> Html {
    if case.team.overview.get().is_some_and(|overview| by.is_assistant_at(overview.me)) {
        html!(<bdi>{text}</bdi>)
    } else {
        html!(<Private>{text}</Private>)
    }
}

pub(super) fn quoted(case: &OpenCase, by: &Maker, text: &str) -> Html {
    html!(if !text.is_empty() { <blockquote>{written(case, by, text)}</blockquote> })
}

/// "Proposed by Dana, December 27, 2026, 2:05 pm".
pub(super) fn byline(done: &str, by: &Maker) -> Html {
    let when = html!(<time datetime={by.at.to_string()}>{time_of(by.at)}</time>);
    html!(<>{done}{" by "}<b><bdi>{by.to_string()}</bdi></b>{", "}{when}</>)
}

/// `after`, with what was taken out of `before` struck through and what was put in underlined.
pub(super) fn difference(before: &str, after: &str) -> Html {
    // Few screen readers announce these elements.
    let spoken = |text| html!(<span class="visually-hidden">{text}</span>);
    let run = |change| match change {
        Change::Removed(text) => html!(<del>{spoken("[removed: ")}{text}{spoken("]")}</del>),
        Change::Added(text) => html!(<ins>{spoken("[added: ")}{text}{spoken("]")}</ins>),
        Change::Kept(text) => html!({ text }),
        _ => Html::default(),
    };
    html!(<Private>{for changes(before, after).into_iter().map(run)}</Private>)
}

/// The citations of `proposal`, and how they differ from those of the one that it amends.
pub(super) fn citations(case: &OpenCase, proposal: &Proposal, amended: Option<&Proposal>) -> Html {
    let (findings, locker) = (case.findings(), case.locker());
    let evidence = Evidence::new(&findings, &locker);
    let cites = &proposal.conclusion.cites;
    let earlier = amended.map_or(cites, |amended| &amended.conclusion.cites);
    let name = |citation: &Citation| match citation {
        Citation::Page(place) => page_link(case, *place),
        answer => html!({ evidence.describe(answer) }),
    };
    let kept = cites.iter().map(|citation| {
        let standing = evidence.standing(citation);
        let tone = if standing == Standing::Unconfirmed { Tone::Waiting } else { Tone::Warning };
        html! {
            <li>
                if earlier.contains(citation) { {name(citation)} } else { <ins>{"Added: "}{name(citation)}</ins> }
                if let Some(problem) = standing.problem() { {" "}{status(tone, problem)} }
            </li>
        }
    });
    let dropped = earlier.iter().filter(|citation| !cites.contains(citation));
    let items: Vec<_> =
        kept.chain(dropped.map(|it| html!(<li><del>{"Removed: "}{name(it)}</del></li>))).collect();
    html!(if !items.is_empty() { <h3>{"Citations"}</h3><ul>{for items}</ul> })
}

/// Who ratified `proposal` on which votes, and what has come to stand against that.
pub(super) fn ratification(case: &OpenCase, proposal: &Proposal) -> Html {
    let (findings, locker) = (case.findings(), case.locker());
    let caveats = proposal.caveats(&Evidence::new(&findings, &locker));
    html! {
        <>
            for ratification in &proposal.ratifications {
                <p>{byline("Ratified", &ratification.by)}{". "}<bdi>{proposal.count_in_words(ratification)}</bdi></p>
            }
            if !caveats.is_empty() {
                <Notice tone={Tone::Warning} title="Against this ratification">
                    <ul>
                        for caveat in &caveats {
                            <li>
                                <bdi>{&caveat.text}</bdi>
                                if let Some(vote) = caveat.objection { {" "}<q>{written(case, &vote.by, &vote.rationale)}</q> }
                            </li>
                        }
                    </ul>
                </Notice>
            }
        </>
    }
}
