//! Changing a case's details, handing it to a colleague, and deleting it.

use attest::request::CaseId;
use casework::{
    folder::Changes,
    intake::{Draft, Intake},
};
use ui::{Confirm, ConfirmedButton, NewPassphrase, route, use_task};
use yew::prelude::*;

use super::{CaseProps, changes};
use crate::{
    bench::use_bench,
    pages::{
        intake::{Book, IntakeForm},
        transfer::export,
    },
    private::Confidential,
    route::Tab,
};

#[component]
pub(crate) fn Details(CaseProps { case }: &CaseProps) -> Html {
    let (bench, task) = (use_bench(), use_task());
    let onsubmit = {
        let (task, id) = (task.clone(), case.id.clone());
        move |passphrase: String| {
            let (bench, id) = (bench.clone(), id.clone());
            task.run(async move {
                export(&bench, &id, &passphrase).await?;
                Ok("The case is saved. Send the passphrase by another way than the file.".into())
            });
        }
    };
    html! {
        <>
            <Confidential><Revise case={case.clone()} /></Confidential>
            <div class="grid no-print">
                <section class="card">
                    <h2>{"Hand it to a colleague"}</h2>
                    <p>{"The file holds this case with its keys and its ledger. Your colleague imports it under Settings."}</p>
                    <NewPassphrase label="Passphrase for the file" action="Export case" {task} {onsubmit} />
                </section>
                <section class="card">
                    <h2>{"Delete it"}</h2>
                    <p>{"This removes the case from this browser. It does not withdraw its releases, or reach copies in backups."}</p>
                    <Delete id={case.id.clone()} />
                </section>
            </div>
        </>
    }
}

/// Saves changed details, after saying what they do to the requests.
#[component]
fn Revise(CaseProps { case }: &CaseProps) -> Html {
    let (bench, task, pending) = (use_bench(), use_task(), use_state(|| None::<(Intake, Changes)>));
    let save = Callback::from({
        let (case, task) = (case.clone(), task.clone());
        move |(intake, changes): (Intake, Changes)| {
            let (bench, id, book) = (bench.clone(), case.id.clone(), case.book.clone());
            task.run(async move {
                bench
                    .revise(&id, &|folder| {
                        folder.revise(intake.clone(), &book, web::now(), &mut web::rng()).map(drop)
                    })
                    .await?;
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
            let trial = after.revise(intake.clone(), &case.book, web::now(), &mut web::rng());
            // A change that fails here fails when it is saved too, which says why.
            let changes = trial.map(|_| Changes::between(&before, &after)).unwrap_or_default();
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
    let draft = Draft::from(case.folder().intake());
    html! {
        <>
            <IntakeForm book={Book(case.book.clone())} {draft} action="Save changes" {onsubmit} />
            {task.notice()}
            if let Some((_, changes)) = &*pending {
                <Confirm title={format!("{}?", changes::action(changes))} action={changes::action(changes)} {onanswer}>
                    {changes::explanation(&case.book, changes)}
                </Confirm>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub(crate) struct DeleteProps {
    pub id: CaseId,
}

#[component]
pub(crate) fn Delete(props: &DeleteProps) -> Html {
    let (bench, task) = (use_bench(), use_task());
    let onconfirm = {
        let (task, id) = (task.clone(), props.id.clone());
        move |()| {
            let (bench, id) = (bench.clone(), id.clone());
            task.run(async move {
                bench.delete(&id).await?;
                route::replace("");
                Ok(String::new())
            });
        }
    };
    html! {
        <>
            <ConfirmedButton label="Delete case" title="Delete this case?" action="Delete for good" danger=true {onconfirm}>
                <p>{"Its keys and its ledger go with it. Only a backup or an export can bring it back."}</p>
            </ConfirmedButton>
            {task.notice()}
        </>
    }
}
