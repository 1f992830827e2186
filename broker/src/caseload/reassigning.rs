//! A supervisor gives cases to someone else, one at a time or many at once.

use std::{error::Error, rc::Rc};

use attest::{request::CaseId, text::counted};
use casework::{caseload::Office, history::Fields};
use screening::ledger::Actor;
use sync::PersonId;
use ui::{Form, Progress, Select, use_task};
use yew::prelude::*;

use crate::{
    lazy::lazy_view,
    state::{Workbench, use_workbench},
    storage::TabLock,
};

lazy_view!(
    /// `ondone` is given the cases that could not be reassigned.
    pub(crate) fn reassigning(office: Office, ids: Rc<[CaseId]>, ondone: Callback<Vec<CaseId>>) in paperwork {
        html!(<Reassign {office} {ids} {ondone} />)
    }
);

#[derive(Properties, PartialEq)]
pub(super) struct ReassignProps {
    pub office: Office,
    pub ids: Rc<[CaseId]>,
    #[prop_or_default]
    pub ondone: Callback<Vec<CaseId>>,
}

#[component]
pub(super) fn Reassign(ReassignProps { office, ids, ondone }: &ReassignProps) -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    // The roster may change while the form is open, so the choice is a person and not a position.
    let person = use_state(|| None::<PersonId>);
    let people = office.people();
    let chosen = people.iter().position(|member| Some(member.person) == *person);
    let onsubmit = {
        let owner = chosen.map(|index| people[index]);
        let owner = owner.map(|owner| (owner.name.clone(), office.assign(owner.person)));
        let (task, ids, ondone) = (task.clone(), ids.clone(), ondone.clone());
        move |()| {
            let (workbench, owner) = (workbench.clone(), owner.clone());
            let (ids, ondone) = (ids.clone(), ondone.clone());
            task.run(async move {
                if ids.is_empty() {
                    return Err("Tick the cases to reassign first.".into());
                }
                let (name, fields) = owner.ok_or("Choose the new owner first.")?;
                let failures = assign_all(&workbench, &ids, &fields).await;
                ondone.emit(failures.iter().map(|(id, _)| id.clone()).collect());
                let done =
                    format!("Gave {} to {name}.", counted(ids.len() - failures.len(), "case"));
                let Some((id, cause)) = failures.first() else { return Ok(done) };
                let left = counted(failures.len(), "case");
                Err(format!("{done} {left} could not be reassigned. Case {id}: {cause}").into())
            });
        }
    };
    let options: Vec<AttrValue> = people.iter().map(|member| member.name.clone().into()).collect();
    let persons: Vec<_> = people.iter().map(|member| member.person).collect();
    let onchange = move |index: usize| person.set(Some(persons[index]));
    html! {
        <Form {onsubmit}>
            <div class="reassign">
                <Select label="New owner" {options} {chosen} {onchange} />
                <button>{"Reassign"}</button>
            </div>
            if task.running() { <Progress label="Reassigning" /> }
            {task.notice()}
        </Form>
    }
}

/// Each case is one transaction. Gives those that failed, with the cause.
async fn assign_all(
    workbench: &Workbench,
    ids: &[CaseId],
    owner: &Fields,
) -> Vec<(CaseId, String)> {
    let mut failures = Vec::new();
    for id in ids {
        if let Err(error) = assign(workbench, id, owner.clone()).await {
            failures.push((id.clone(), error.to_string()));
        }
    }
    workbench.list_changed.notify();
    failures
}

/// Writing behind the back of an open case would make its next write fail.
async fn assign(workbench: &Workbench, id: &CaseId, owner: Fields) -> Result<(), Box<dyn Error>> {
    if let Some(case) = workbench.current.get().filter(|case| case.id == *id) {
        case.writer().set_fields(Actor::Caseworker, owner).await?;
        case.notify();
    } else {
        let lock = TabLock::if_free(id).await;
        let _lock =
            lock.ok_or("It is in use. If another tab has it, close that tab. Then try again.")?;
        workbench.store.open(id).await?.0.set_fields(Actor::Caseworker, owner).await?;
    }
    Ok(())
}
