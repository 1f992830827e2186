//! Asking an agency again after it declined or found no record, perhaps in another adult's name.

use std::rc::Rc;

use attest::text::Language::En;
use casework::{
    applicant::{OtherAdult, read_birth_date, read_name},
    folder::Holder,
};
use ui::{Dialog, Form, Radios, TextField, use_task};
use yew::prelude::*;

use crate::{
    lazy::lazy_view,
    papers::PaperProps,
    private::Confidential,
    state::{OpenCase, use_workbench},
};

const HOLDERS: [Holder; 2] = [Holder::Applicant, Holder::OtherAdult];

lazy_view!(pub(super) fn button(case: Rc<OpenCase>, agency: String) in paperwork { html!(<AskAgain {case} {agency} />) });

#[component]
fn AskAgain(PaperProps { case, agency }: &PaperProps) -> Html {
    let asking = use_state(|| false);
    let onclose = Callback::from({
        let asking = asking.setter();
        move |()| asking.set(false)
    });
    html! {
        <>
            if *asking {
                <Dialog title={format!("Ask {} again?", case.book.agency_title(agency, En))} onclose={&onclose}>
                    <p>{"This makes a new form, which the person whose record it is must sign. The other agencies' releases stay as they are."}</p>
                    <Confidential><Choice case={case.clone()} agency={agency.clone()} /></Confidential>
                    <button class="link" onclick={onclose.reform(drop)}>{"Cancel"}</button>
                </Dialog>
            }
            <button onclick={move |_| asking.set(true)}>{"Ask again"}</button>
        </>
    }
}

/// Whose name to ask in. It takes the other adult's details if the case has none yet.
#[component]
fn Choice(PaperProps { case, agency }: &PaperProps) -> Html {
    let (workbench, task, tried) = (use_workbench(), use_task(), use_state(|| false));
    let holder = use_state(|| Holder::OtherAdult);
    let (name, born) = (use_state(String::new), use_state(String::new));
    let known = case.applicant.other_adult.as_ref();
    let must_type = known.is_none() && *holder == Holder::OtherAdult;
    let read = (read_name(&name), read_birth_date(&born, web::today()));
    let name_error = read.0.as_ref().err().filter(|_| *tried).map(ToString::to_string);
    let born_error = read.1.as_ref().err().filter(|_| *tried).map(ToString::to_string);
    let typed = match read {
        (Ok(name), Ok(birth_date)) if must_type => Some(OtherAdult { name, birth_date }),
        _ => None,
    };
    let onsubmit = {
        let (task, case, agency, holder) = (task.clone(), case.clone(), agency.clone(), *holder);
        move |()| {
            if must_type && typed.is_none() {
                return tried.set(true);
            }
            let (workbench, case, agency) = (workbench.clone(), case.clone(), agency.clone());
            let other = typed.clone().or_else(|| case.applicant.other_adult.clone());
            task.run(async move {
                let now = web::now();
                workbench
                    .current
                    .revise(&case.id, &|folder| {
                        folder.set_other_adult(other.clone(), now);
                        folder.request(&case.book, &agency, holder, now, &mut web::rng())
                    })
                    .await?;
                Ok(String::new())
            });
        }
    };
    let options: Vec<AttrValue> = vec![
        format!("The applicant, {}", case.applicant.name).into(),
        known.map_or("Another adult".into(), |other| {
            format!("Another adult, {}", other.name).into()
        }),
    ];
    let chosen = HOLDERS.iter().position(|it| *it == *holder);
    html! {
        <Form {onsubmit}>
            <Radios label="In whose name is the record?" {options} {chosen} onchange={move |index: usize| holder.set(HOLDERS[index])} />
            if must_type {
                <TextField label="That adult's name" value={(*name).clone()} error={name_error} oninput={move |text| name.set(text)} />
                <TextField label="That adult's birth date" class="short" hint="Month, day and year, such as 3/27/1985."
                    value={(*born).clone()} error={born_error} oninput={move |text| born.set(text)} />
            } else {
                <p class="hint">{"To correct a name or a birth date, change it under Details."}</p>
            }
            {task.notice()}
            <div class="actions"><button class="primary">{"Make the request"}</button></div>
        </Form>
    }
}
