//! Where a release stands, its history, and the button that withdraws it.

use std::rc::Rc;

use attest::request::Request;
use issuer::register::{Publication, Release};
use screening::site::Publishing;
use ui::{Notice, Tone, later::Later, use_task};
use yew::prelude::*;

use crate::{
    colleagues::SharedBy,
    controls::{answers_table, bullets, button, facts, stage_tone, status, statuses},
    desk::{Desk, use_desk},
    pages::publishing::{LazySaveFiles, explain},
    wording::{day, entry, person, time},
};

#[derive(Properties, PartialEq)]
pub(super) struct StandingProps {
    pub request: Rc<Request>,
    /// The name of the button that withdraws it.
    pub withdraw: &'static str,
    pub ondecide: Callback<()>,
    /// Further buttons.
    pub children: Html,
}

#[component]
pub(super) fn Standing(props: &StandingProps) -> Html {
    let (desk, task) = (use_desk(), use_task());
    let (request, ondecide) = (props.request.clone(), props.ondecide.clone());
    let release = desk.release(&request.locator());
    let withdraw = desk.action(&task, async move |desk, ()| {
        desk.withdraw(&request).await?;
        ondecide.emit(());
        Ok(String::new())
    });
    let (keys, now) = (desk.office.live_keys(), web::now());
    let can_withdraw = release.as_ref().is_none_or(|it| it.can_be_withdrawn(&keys, now));
    let tone = release.as_ref().map_or(Tone::Info, |release| stage_tone(release.stage(now)));
    let prepared =
        release.as_ref().is_some_and(|it| it.publication(&keys) == Publication::Prepared);
    html! {
        <section class={classes!("card", "standing", tone.class())} aria-labelledby="standing">
            <div class="spread">
                <h2 id="standing" tabindex="-1">{"Release"}</h2>
                <span role="status">{match &release {
                    Some(release) => statuses(&desk, release),
                    None => status(Tone::Info, "Decided by a colleague"),
                }}</span>
            </div>
            if let Some(release) = &release {
                {summary(&desk, release)}
                if release.is_disputed() {
                    <Notice tone={Tone::Warning} title="Two clerks decided this differently">
                        <p>{"Neither knew of the other. Agree which is right, and press Change this decision, even to keep the one that stands."}</p>
                        {bullets(release.history().iter().rev().map(entry).collect())}
                    </Notice>
                }
            } else {
                <p>{format!("The agency's site has a colleague's decision that is not in this desk's register. {} You can withdraw the release meanwhile.", SharedBy::of(&desk).how_to_get_it())}</p>
            }
            if prepared && desk.site.publishing == Publishing::Files { <Later<LazySaveFiles> part={LazySaveFiles} /> }
            <div class="actions">
                if can_withdraw { {button("danger", props.withdraw, &withdraw)} }
                {props.children.clone()}
            </div>
            {task.notice()}
            if let Some(release) = &release { {details(&desk, release)} }
        </section>
    }
}

fn summary(desk: &Desk, release: &Release) -> Html {
    let mut rows = Vec::new();
    let labels = std::iter::once("For").chain(std::iter::repeat("Together with"));
    rows.extend(labels.map(str::to_owned).zip(release.subjects().map(person)));
    rows.push(("Last decision".into(), entry(release.standing())));
    if let Some(grant) = release.standing().grant() {
        rows.push(("Data as of".into(), day(grant.data_as_of)));
        rows.push(("Until".into(), time(release.request().expires)));
    }
    if !release.has_expired(web::now()) {
        rows.push(("Publishing".into(), explain(desk, release)));
    }
    facts(rows)
}

fn details(desk: &Desk, release: &Release) -> Html {
    let answers = release.standing().grant().map(|grant| answers_table(desk.schema(), grant));
    html! {
        <>
            if let Some(answers) = answers {
                <details><summary>{"The answers in this release"}</summary>{answers}</details>
            }
            <details>
                <summary>{"History"}</summary>
                {bullets(release.history().iter().rev().map(entry).collect())}
            </details>
        </>
    }
}
