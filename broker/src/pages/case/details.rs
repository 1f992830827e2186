//! Changing a case's details, handing it to a colleague, and deleting it.

use attest::request::CaseId;
use casework::{
    folder::Consequence,
    intake::{Draft, Intake},
};
use ui::{Confirm, ConfirmedButton, NewPassphrase, route, use_task};
use yew::prelude::*;

use super::CaseProps;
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
    let (bench, task, pending) =
        (use_bench(), use_task(), use_state(|| None::<(Intake, Consequence)>));
    let save = Callback::from({
        let (case, task) = (case.clone(), task.clone());
        move |(intake, consequence): (Intake, Consequence)| {
            let (bench, id, book) = (bench.clone(), case.id.clone(), case.book.clone());
            task.run(async move {
                bench
                    .revise(&id, &|folder| {
                        folder.revise(intake.clone(), &book, web::now(), &mut web::rng()).map(drop)
                    })
                    .await?;
                route::go(
                    &if consequence == Consequence::None { Tab::Results } else { Tab::Releases }
                        .route(&id),
                );
                Ok(String::new())
            });
        }
    });
    let onsubmit = {
        let (case, save, pending) = (case.clone(), save.clone(), pending.setter());
        move |intake: Intake| {
            let trial = case.folder().clone().revise(
                intake.clone(),
                &case.book,
                web::now(),
                &mut web::rng(),
            );
            match trial.unwrap_or(Consequence::None) {
                Consequence::None => save.emit((intake, Consequence::None)),
                consequence => pending.set(Some((intake, consequence))),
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
    let question = pending.as_ref().map(|(_, consequence)| match consequence {
        Consequence::Corrected => (
            "Make corrected requests",
            "The signed forms already cover this, so the household need not come back.",
        ),
        _ => (
            "Make new forms",
            "The signed forms do not cover this change, so the household must sign again.",
        ),
    });
    let draft = Draft::from(case.folder().intake());
    html! {
        <>
            <IntakeForm book={Book(case.book.clone())} {draft} action="Save changes" {onsubmit} />
            {task.notice()}
            if let Some((action, why)) = question {
                <Confirm title={format!("{action}?")} {action} {onanswer}>
                    <p>{why}</p>
                    <p>{"Answers to a request that is replaced stop counting. The ledger keeps them."}</p>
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
