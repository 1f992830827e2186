//! The demonstration's invented households.

use std::{error::Error, rc::Rc};

use attest::{encoding::Hash, request::CaseId};
use casework::{StorageError, applicant::Applicant, folder::Folder};
use screening::{case::Case, site};
use ui::{Page, route, use_task};
use yew::prelude::*;

use crate::{
    assistant::give_access,
    documents,
    lazy::lazy_view,
    route::{Route, Tab},
    setup::setup,
    state::{OpenCase, Workbench, use_workbench},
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
                if !store_sample(&workbench, &id).await? {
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
        <Page title="Opening the household">
            {task.notice()}
            if *outdated {
                <p>{"Your earlier work on this household does not fit the demonstration as it is now. Its records or rules may have changed. Starting again deletes that work."}</p>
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

/// Stores the sample unless it is here already. `false` if the case that is here under its id was
/// made from other requests, or is damaged.
async fn store_sample(workbench: &Workbench, id: &CaseId) -> Result<bool, Box<dyn Error>> {
    let sample: Option<site::Sample> = web::fetch::json(&format!("/demo/samples/{id}.json")).await;
    let site::Sample { case, name, birth_date } = sample
        .ok_or_else(|| format!("The demonstration has no household {id}, or has stopped."))?;
    match workbench.store.open(id).await {
        Ok((writer, ledger)) => {
            // The caseworker may have replaced the sample's requests, but the ledger names them.
            let mut known: Vec<_> = ledger.sightings().map(|sighting| sighting.locator).collect();
            known.extend(locators(&writer.folder().case));
            Ok(locators(&case).any(|locator| known.contains(&locator)))
        }
        Err(StorageError::Missing(_)) => {
            workbench
                .store
                .add(Folder::new(Applicant::named(&name, birth_date), case, web::now()))
                .await?;
            Ok(true)
        }
        Err(_) => Ok(false),
    }
}

fn locators(case: &Case) -> impl Iterator<Item = Hash> {
    case.requests.values().map(|requested| requested.ticket.request.locator())
}
