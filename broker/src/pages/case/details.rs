//! Changing a case's details, handing it to a colleague, and deleting it.

use std::rc::Rc;

use attest::request::CaseId;
use casework::{
    folder::{Changes, Folder},
    intake::{Draft, Intake},
    language,
};
use sync::Membership;
use ui::{Confirm, ConfirmedButton, NewPassphrase, route, use_task};
use yew::prelude::*;

use super::{CaseProps, changes};
use crate::{
    lazy::lazy_view,
    pages::{
        intake::{Book, IntakeForm},
        transfer::export,
    },
    papers::language_of,
    private::Confidential,
    route::Tab,
    setup::setup,
    state::{OpenCase, use_team, use_workbench},
};

lazy_view!(pub(super) fn page(case: Rc<OpenCase>) in paperwork { html!(<Details {case} />) });
lazy_view!(pub(super) fn delete_button(id: CaseId) in paperwork { html!(<Delete {id} />) });

#[derive(Properties, PartialEq)]
pub(super) struct IdProps {
    pub id: CaseId,
}

/// Whether what is deleted here is erased for a team too.
#[hook]
fn use_is_shared() -> bool {
    use_team().is_some_and(|team| matches!(team.membership, Membership::Member(_)))
}

#[component]
fn Details(CaseProps { case }: &CaseProps) -> Html {
    let is_shared = use_is_shared();
    let reach = if is_shared {
        "This erases the case for everyone in the team, on all their computers."
    } else {
        "This removes the case from this browser."
    };
    html! {
        <>
            <Confidential><Revise case={case.clone()} /></Confidential>
            <div class="grid no-print">
                <Export id={case.id.clone()} />
                <section class="card">
                    <h2>{"Delete it"}</h2>
                    <p>{reach}{" It does not withdraw its releases, or reach copies in backups."}</p>
                    <Delete id={case.id.clone()} />
                </section>
            </div>
        </>
    }
}

#[component]
pub(super) fn Export(props: &IdProps) -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let onsubmit = task.callback(&props.id, async move |id, passphrase: String| {
        export(&workbench, id, &passphrase).await?;
        Ok("The case is saved. Send the passphrase by another way than the file.".into())
    });
    html! {
        <section class="card no-print">
            <h2>{"Hand it to a colleague"}</h2>
            <p>{"The file holds this case with its keys, its history and its ledger. Your colleague imports it under Settings. You can both go on working: importing each other's files merges the work."}</p>
            <NewPassphrase label="Passphrase for the file" action="Export case" {task} {onsubmit} />
        </section>
    }
}

/// Saves changed details, after saying what they do to the requests.
#[component]
fn Revise(CaseProps { case }: &CaseProps) -> Html {
    let (workbench, task, pending) =
        (use_workbench(), use_task(), use_state(|| None::<(Intake, Changes)>));
    // An assistant may change the case while the form is open. Only what is typed over is saved.
    let original = use_memo((), |()| case.folder().intake());
    let original_language = use_memo((), |()| language_of(case));
    let shown_language = use_state(|| (*original_language).clone());
    let new_language = Some((*shown_language).clone()).filter(|tag| *tag != *original_language);
    let revise = {
        let (original, book) = (original.clone(), case.book.clone());
        let chosen = new_language.as_ref().map(language::of_case);
        move |folder: &mut Folder, typed: &Intake| {
            let mut intake = typed.clone().rebased(&original, folder.intake());
            intake.language = chosen.unwrap_or(intake.language);
            folder.revise(intake, &book, web::now(), &mut web::rng()).map(drop)
        }
    };
    let save = Callback::from({
        let (case, task, revise) = (case.clone(), task.clone(), revise.clone());
        move |(intake, changes): (Intake, Changes)| {
            let (workbench, id, revise) = (workbench.clone(), case.id.clone(), revise.clone());
            let new_language = new_language.clone();
            task.run(async move {
                let (writer, _) = workbench.store.open(&id).await?;
                writer.try_change(&|folder| revise(folder, &intake)).await?;
                let recorded = match &new_language {
                    Some(tag) => language::record(&writer, tag, setup().wording.name(tag)).await,
                    None => Ok(()),
                };
                workbench.current.reopen(&id);
                recorded?;
                let tab = if changes.makes_requests() { Tab::Releases } else { Tab::Results };
                route::go(&tab.route(&id));
                Ok(String::new())
            });
        }
    });
    let onsubmit = {
        let (case, save, pending) = (case.clone(), save.clone(), pending.setter());
        move |intake: Intake| {
            let before = case.folder().clone();
            let mut after = before.clone();
            let trial = revise(&mut after, &intake);
            // A change that fails here fails when it is saved too, which says why.
            let changes = trial.map(|()| Changes::between(&before, &after)).unwrap_or_default();
            if changes == Changes::default() {
                save.emit((intake, changes));
            } else {
                pending.set(Some((intake, changes)));
            }
        }
    };
    let onanswer = {
        let pending = pending.clone();
        move |yes| {
            if let Some(change) = (*pending).clone().filter(|_| yes) {
                save.emit(change);
            }
            pending.set(None);
        }
    };
    let draft = Draft::from((*original).clone());
    html! {
        <>
            <IntakeForm book={Book(case.book.clone())} {draft} action="Save changes" {onsubmit}
                language={(*shown_language).clone()} onchange={move |(_, tag)| shown_language.set(tag)} />
            {task.notice()}
            if let Some((_, changes)) = &*pending {
                <Confirm title={format!("{}?", changes::action(changes))} action={changes::action(changes)} {onanswer}>
                    {changes::explanation(&case.book, changes)}
                </Confirm>
            }
        </>
    }
}

#[component]
fn Delete(props: &IdProps) -> Html {
    let is_shared = use_is_shared();
    let (workbench, task) = (use_workbench(), use_task());
    let onconfirm = task.callback(&props.id, async move |id, ()| {
        workbench.current.delete(id).await?;
        route::replace("");
        Ok(String::new())
    });
    html! {
        <>
            <ConfirmedButton label="Delete case" title="Delete this case?" action="Delete for good" danger=true {onconfirm}>
                if is_shared { <p>{"It is erased for everyone in the team, with any work that colleagues are doing on it."}</p> }
                <p>{"Its keys and its ledger go with it. Only a backup or an export can bring it back."}</p>
            </ConfirmedButton>
            {task.notice()}
        </>
    }
}
