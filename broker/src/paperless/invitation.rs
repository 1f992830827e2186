//! The way into signing on screen, or why an agency's form must go on paper.

use ui::{Notice, Tone};
use yew::prelude::*;

use super::hosts::use_ways;
use crate::{labels::in_pack_words, state::use_masked};

#[derive(Properties, PartialEq)]
pub(super) struct InvitationProps {
    /// The id and title of each agency whose form has no signature yet.
    pub agencies: Vec<(String, String)>,
    pub onsign: Callback<Vec<String>>,
}

#[component]
pub(super) fn Invitation(InvitationProps { agencies, onsign }: &InvitationProps) -> Html {
    let (ways, masked) = (use_ways(0), use_masked());
    let is_possible = |agency: &&String| ways.to.get(*agency).is_some_and(Result::is_ok);
    let possible: Vec<_> = agencies.iter().map(|(id, _)| id).filter(is_possible).cloned().collect();
    // Signing before every agency has replied would leave out the form of a slower one.
    let is_known = agencies.iter().all(|(agency, _)| ways.to.contains_key(agency));
    let disabled = possible.is_empty() || !is_known || masked;
    let hint = match &ways.keys {
        Some(Ok(keys)) if keys.is_empty() => {
            html!(<>{"This needs the office's key. "}<a href="#/settings">{"Make it under Settings"}</a></>)
        }
        _ => {
            html!({ in_pack_words("The household reads the forms here, and signs once for all.") })
        }
    };
    html! {
        <section class="card" aria-label="Without paper">
            <div class="spread">
                <p>{hint}</p>
                <button class={classes!((!disabled).then_some("primary"))} {disabled} onclick={onsign.reform(move |_| possible.clone())}>{"Sign on screen"}</button>
            </div>
            if let Some(Err(error)) = &ways.keys { <Notice tone={Tone::Bad}>{format!("The office's key cannot be read. {error}")}</Notice> }
            for (agency, title) in agencies {
                if let Some(Err(reason)) = ways.to.get(agency) { <p class="hint"><b>{format!("{title} needs its form on paper. ")}</b>{reason}</p> }
            }
        </section>
    }
}
