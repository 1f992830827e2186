//! The demonstration's invented households.

use attest::request::CaseId;
use casework::{applicant::Applicant, folder::Folder};
use screening::site;
use ui::{Page, route, use_task};
use yew::prelude::*;

use crate::{
    bench::{OpenCase, use_bench},
    route::{Route, Tab},
    setup::setup,
};

#[component]
pub(super) fn Samples() -> Html {
    let setup = setup();
    html! {
        <>
            <p class="lead">
                {"Each agency keeps its own records, and answers only signed yes or no questions. Pick an invented household to see what can be worked out from those answers alone."}
            </p>
            <ul class="plain grid samples" aria-label="Invented households">
                for featured in setup.site.demo.iter().flat_map(|demo| &demo.featured) {
                    <li class="card">
                        <h2><a href={format!("#/sample/{}", featured.case_id)}>{&featured.title}</a></h2>
                        <p>{&featured.story}</p>
                        <p class="hint">{featured.case_id.as_str()}</p>
                    </li>
                }
            </ul>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub(crate) struct SampleProps {
    pub id: CaseId,
}

/// Opens a sample afresh, with nothing asked yet and assistant access on.
#[component]
pub(crate) fn Sample(props: &SampleProps) -> Html {
    let (bench, task) = (use_bench(), use_task());
    use_effect_with(props.id.clone(), {
        let task = task.clone();
        move |id| {
            let id = id.clone();
            bench.close_case();
            task.run(async move {
                let sample: Option<site::Sample> =
                    web::fetch::json(&format!("/demo/samples/{id}.json")).await;
                let sample = sample.ok_or_else(|| {
                    format!("The demonstration has no household {id}, or has stopped.")
                })?;
                bench.delete(&id).await?;
                bench
                    .add(Folder::new(
                        Applicant::named(&sample.name, sample.birth_date),
                        sample.case,
                        web::now(),
                    ))
                    .await?;
                if Route::parse(&route::current()) == Route::Sample(id.clone()) {
                    bench.open_with(&id, OpenCase::begin_assistant_access);
                    route::replace(&Tab::Results.route(&id));
                }
                Ok(String::new())
            });
        }
    });
    html!(<Page title="Opening the household">{task.notice()}</Page>)
}
