//! The way into the story, on the demonstration's first page.

use std::rc::Rc;

use attest::request::CaseId;
use casework::{
    applicant::Applicant,
    folder::{Folder, Holder},
};
use screening::{case::Case, site::Sample};
use ui::{
    later::{Job, NotLoaded},
    route, use_task,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::{PREFIX, SAMPLE};
use crate::{
    route::Tab,
    samples,
    state::{Workbench, use_workbench},
};

const OUTLINE: [(&str, &str); 5] = [
    ("Releases", "The household signs, and three agencies grant."),
    ("Results", "Yes or no answers screen six programs."),
    ("Documents", "A pay stub fills the gap that they leave."),
    ("Review", "Colleagues agree on a conclusion."),
    ("Packet", "An auditor gets it all, with no name in it."),
];

/// It names nobody, since an assistant with access to the same household's sample can read it.
#[component]
pub(crate) fn Invitation() -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let onclick = task.callback(&workbench, async |workbench, _: MouseEvent| {
        route::go(&Tab::Releases.route(&start(workbench.clone()).await?.await?));
        Ok(String::new())
    });
    html! {
        <section class="card story" aria-labelledby="story">
            <h2 id="story">{"From a signature to a redacted packet, in five minutes"}</h2>
            <p>{"A parent lost a job this year and needs help with the heating. You are the caseworker, and a guide says what to do at each step."}</p>
            <ol class="plain outline">for (step, line) in OUTLINE { <li><b>{step}</b>{line}</li> }</ol>
            <button class="primary" {onclick}>{"Start the story"}</button>
            {task.notice()}
        </section>
    }
}

/// Makes a new case for the story's household, with requests that nobody has signed.
#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(paperwork, fallible)]
fn start(workbench: Rc<Workbench>) -> Result<Job<CaseId>, NotLoaded> {
    Ok(Box::pin(async move {
        let Sample { case, name, birth_date } = samples::fetch(&SAMPLE.parse()?).await?;
        let (book, now) = (workbench.rules.get(), web::now());
        let id: CaseId = format!("{PREFIX}{}", CaseId::random(&mut web::rng())).parse()?;
        let case = Case::new(id.clone(), &book, case.terms)?;
        let mut folder = Folder::new(Applicant::named(&name, birth_date), case, now);
        for agency in folder.case.agencies(&book) {
            folder.request(&book, agency, Holder::Applicant, now, &mut web::rng())?;
        }
        workbench.store.add(folder).await?;
        Ok(id)
    }))
}
