//! The demonstration's invented households.

use std::rc::Rc;

use attest::request::CaseId;
use ui::{Page, route, use_task};
use yew::prelude::*;

use crate::{
    assistant::give_access,
    documents,
    labels::in_pack_words,
    lazy::lazy_view,
    route::{Route, Tab},
    samples,
    setup::setup,
    state::{OpenCase, use_workbench},
    story,
};

#[component]
pub(super) fn Samples() -> Html {
    let setup = setup();
    html! {
        <>
            <p class="lead">
                {"Each agency keeps its own records, and answers only signed yes or no questions. See what can be worked out from those answers alone."}
            </p>
            if story::is_offered() {
                <story::Invitation />
                <h2>{"Or pick a household whose releases are granted"}</h2>
            } else {
                <h2>{in_pack_words("Pick an invented household")}</h2>
            }
            <ul class="plain grid samples" aria-label="Invented households">
                for featured in setup.site.demo.iter().flat_map(|demo| &demo.featured) {
                    <li class="card">
                        <h3><a href={format!("#/sample/{}", featured.case_id)}>{&featured.title}</a></h3>
                        <p>{&featured.story}</p>
                        <p class="hint">{featured.case_id.as_str()}</p>
                    </li>
                }
            </ul>
            <p>{"Or "}<a href="#/team">{"work in an office"}</a>{", with colleagues to switch between and a review to finish."}</p>
        </>
    }
}

lazy_view!(pub(crate) fn page(id: CaseId) in assistant { html!(<Sample key={id.as_str()} id={id.clone()} />) });

#[derive(Properties, PartialEq)]
struct SampleProps {
    id: CaseId,
}

/// Opens a sample with assistant access on. One that was picked before keeps its work.
#[component]
fn Sample(SampleProps { id }: &SampleProps) -> Html {
    let (workbench, task, outdated) = (use_workbench(), use_task(), use_state(|| false));
    let pick = Callback::from({
        let (task, id, outdated) = (task.clone(), id.clone(), outdated.setter());
        move |erase: bool| {
            let (workbench, id, outdated) = (workbench.clone(), id.clone(), outdated.clone());
            workbench.current.close();
            task.run(async move {
                if erase {
                    workbench.current.delete(&id).await?;
                }
                if !samples::store(&workbench, &id).await? {
                    outdated.set(true);
                } else if Route::parse(&route::current()) == Route::Sample(id.clone()) {
                    workbench.current.open_with(&id, begin);
                    route::replace(&Tab::Results.route(&id));
                }
                Ok(String::new())
            });
        }
    });
    use_effect_with((), {
        let pick = pick.clone();
        move |()| pick.emit(false)
    });
    html! {
        <Page title="Opening the sample">
            {task.notice()}
            if *outdated {
                <p>{"Your earlier work on this sample does not fit the demonstration as it is now. Its records or rules may have changed. Starting again deletes that work."}</p>
                <div class="actions">
                    <button class="primary" onclick={pick.reform(|_| true)}>{"Start again"}</button>
                    <a href={Tab::Results.href(id)}>{"Open the earlier work"}</a>
                </div>
            }
        </Page>
    }
}

/// Gives a sample its invented documents, and an assistant access to it unless it is closed.
fn begin(case: &Rc<OpenCase>) {
    web::spawn(documents::add_samples(case.clone()));
    let is_closed = case.findings().case().closed.is_some();
    if !is_closed {
        give_access(case);
    }
}
