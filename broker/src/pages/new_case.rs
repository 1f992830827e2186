//! Starting a case.

use std::{error::Error, rc::Rc};

use attest::text::Language;
use casework::{
    caseload::Office,
    folder::Folder,
    intake::{Draft, Intake},
    language,
    summary::Summary,
};
use screening::{ledger::Actor, rules::Rulebook};
use sync::{Roster, SyncError};
use ui::{Checkbox, Confirm, Notice, Page, route, use_task};
use wording::LanguageTag;
use yew::prelude::*;

use super::intake::{Book, IntakeForm};
use crate::{
    caseload::use_office,
    labels::{date, date_of, in_pack_words},
    lazy::lazy_view,
    route::Tab,
    setup::setup,
    state::{Workbench, use_rules, use_workbench},
};

/// What the form starts with.
#[derive(PartialEq)]
enum Start {
    Reading,
    Empty,
    Resumed((Draft, LanguageTag)),
}

lazy_view!(pub(crate) fn page() in paperwork { html!(<NewCase />) });

#[component]
fn NewCase() -> Html {
    let (workbench, start) = (use_workbench(), use_state(|| Start::Reading));
    use_effect_with((), {
        let (workbench, start) = (workbench.clone(), start.setter());
        move |()| {
            // An assistant with access to another case could read what is typed here.
            workbench.current.close();
            web::spawn(async move {
                start.set(workbench.draft.resume().await.map_or(Start::Empty, Start::Resumed));
            });
        }
    });
    let clear = {
        let (workbench, start) = (workbench.clone(), start.setter());
        move |_| {
            workbench.draft.keep(None);
            start.set(Start::Empty);
        }
    };
    let form = match &*start {
        Start::Reading => Html::default(),
        Start::Empty => {
            html!(<Creation key="empty" draft={Draft::new(&workbench.rules.get().pack, web::today())} language={LanguageTag::from(Language::En)} />)
        }
        Start::Resumed((draft, language)) => html! {
            <>
                <Notice title="This case was left unfinished">
                    <p>{"The form has what was typed earlier today."}</p>
                    <button onclick={clear}>{"Clear the form"}</button>
                </Notice>
                <Creation draft={draft.clone()} language={language.clone()} />
            </>
        },
    };
    html! {
        <Page title="Start a new case">
            <p class="lead">{in_pack_words("Agencies need these details to find the household's records. Names and addresses reach them only on the signed forms.")}</p>
            {form}
        </Page>
    }
}

#[derive(Properties, PartialEq)]
struct CreationProps {
    draft: Draft,
    language: LanguageTag,
}

/// The form, which asks before it makes a second case for the same person.
#[component]
fn Creation(CreationProps { draft, language }: &CreationProps) -> Html {
    let language = use_state(|| language.clone());
    let (workbench, task, with_forms) = (use_workbench(), use_task(), use_state(|| true));
    let (book, doubt) = (use_rules(), use_state(|| None::<(Intake, Vec<Summary>)>));
    let office = use_office().filter(Office::has_colleagues);
    let submit = {
        let (workbench, task, book) = (workbench.clone(), task.clone(), book.clone());
        let (doubt, with_forms) = (doubt.setter(), *with_forms);
        let language = (*language).clone();
        Callback::from(move |(intake, confirmed): (Intake, bool)| {
            let language = language.clone();
            let (workbench, book, doubt) = (workbench.clone(), book.clone(), doubt.clone());
            task.run(async move {
                // A list that cannot be read must not keep a household from being screened.
                let mut similar = workbench.store.list(u32::MAX).await.unwrap_or_default().cases;
                similar.retain(|case| case.may_be_about(&intake.applicant));
                if confirmed || similar.is_empty() {
                    create(&workbench, &book, intake, &language, with_forms).await?;
                } else {
                    doubt.set(Some((intake, similar)));
                }
                Ok(String::new())
            });
        })
    };
    let onanswer = {
        let (doubt, submit) = (doubt.clone(), submit.clone());
        move |yes| {
            if let Some((intake, _)) = (*doubt).clone().filter(|_| yes) {
                submit.emit((intake, true));
            }
            doubt.set(None);
        }
    };
    let onchange = {
        let language = language.setter();
        move |(draft, tag): (Draft, LanguageTag)| {
            language.set(tag.clone());
            workbench.draft.keep(Some((draft, tag)));
        }
    };
    html! {
        <>
            <IntakeForm book={Book(book)} draft={draft.clone()} language={(*language).clone()} action="Create case"
                {onchange} onsubmit={submit.reform(|intake| (intake, false))}>
                <Checkbox label="Make the release forms now" checked={*with_forms} onchange={move |on| with_forms.set(on)} />
            </IntakeForm>
            {task.notice()}
            if let Some((_, similar)) = &*doubt {
                <Confirm title="This person may already have a case" action="Create another case" {onanswer}>
                    <ul>{for similar.iter().map(|case| similar_case(case, office.as_ref()))}</ul>
                    <p>{"A second case needs its own forms, and a withdrawal in one does not reach the other. If you open a case above, what you typed is kept."}</p>
                </Confirm>
            }
        </>
    }
}

fn similar_case(case: &Summary, office: Option<&Office>) -> Html {
    html! {
        <li>
            <a href={Tab::Results.href(&case.id)}><bdi>{&case.name}</bdi>{" "}{case.id.as_str()}</a>
            <div class="hint">{format!("Born {}. Started on {}.", date(case.birth_date), date_of(case.opened))}</div>
            if let Some(closed) = case.closed() { <div class="hint">{format!("Closed on {}.", date_of(closed))}</div> }
            if let Some(office) = office { <div class="hint">{"Owner: "}<bdi>{office.owner(case.follow_up()).label()}</bdi></div> }
        </li>
    }
}

async fn create(
    workbench: &Rc<Workbench>,
    book: &Rulebook,
    intake: Intake,
    tag: &LanguageTag,
    with_forms: bool,
) -> Result<(), Box<dyn Error>> {
    let mut folder = Folder::start(intake, book, web::now(), &mut web::rng())?;
    if !with_forms {
        folder.case.requests.clear();
    }
    let id = folder.case.id.clone();
    let office = own_office(workbench).await?;
    workbench.store.add(folder).await?;
    let (writer, _) = workbench.store.open(&id).await?;
    // The case exists by now, and an error would invite a second. Without an owner, anyone can take it.
    writer.set_fields(Actor::Caseworker, office.assign(office.my_person())).await.ok();
    if tag.written().is_none() {
        language::record(&writer, tag, setup().wording.name(tag)).await?;
    }
    workbench.draft.keep(None);
    route::replace(&Tab::Releases.route(&id));
    Ok(())
}

/// Until the roster has been read, this computer stands for its person.
async fn own_office(workbench: &Workbench) -> Result<Office, SyncError> {
    if let Some(overview) = workbench.team.overview.get() {
        return Ok(Office::of(&overview));
    }
    let me = workbench.team.identity().await?;
    let name = workbench.settings.current.get().caseworker;
    Ok(Office::new(Roster::alone(me.card(), &name), me.id()))
}
