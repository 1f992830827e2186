//! The form with a case's next date, contact details and applications.

use std::{collections::BTreeMap, rc::Rc};

use casework::{
    caseload::{Edits, FollowUp, Input, InputError, Stage},
    journal::programs,
};
use screening::ledger::Actor;
use ui::{Form, Select, Task, TextField, Watched, use_task, use_watched};
use yew::prelude::*;

use super::listed::due;
use crate::state::{CaseFeature, OpenCase, use_case};

/// What has been typed and not saved. It outlasts a visit to another of the case's pages.
#[derive(Default)]
struct Unsaved(Watched<Edits>);

impl CaseFeature for Unsaved {}

#[derive(Properties, PartialEq)]
pub(super) struct FormProps {
    pub case: Rc<OpenCase>,
}

/// Draws the controls of the case as it stands, under what has been typed.
struct Controls {
    stored: FollowUp,
    edits: Watched<Edits>,
    errors: BTreeMap<Input, InputError>,
    task: Task,
}

#[component]
pub(super) fn FollowUpForm(FormProps { case }: &FormProps) -> Html {
    use_case(case);
    let (task, tried) = (use_task(), use_state_eq(|| false));
    let unsaved = case.feature::<Unsaved>().0.clone();
    let edits = use_watched(&unsaved);
    let stored = FollowUp::of(&case.writer().history());
    let read = edits.fields(&stored, web::today());
    let form = Rc::new(Controls {
        stored,
        edits: unsaved.clone(),
        errors: read.clone().err().filter(|_| *tried).unwrap_or_default(),
        task: task.clone(),
    });
    let onsubmit = {
        let (case, task, edits) = (case.clone(), task.clone(), edits.clone());
        move |()| {
            tried.set(read.is_err());
            let Ok(fields) = read.clone() else { return };
            let (case, unsaved, saved) = (case.clone(), unsaved.clone(), edits.clone());
            task.run(async move {
                case.writer().set_fields(Actor::Caseworker, fields).await?;
                let mut rest = unsaved.get();
                rest.forget(&saved);
                unsaved.set(rest);
                case.notify();
                Ok("The follow-up is saved.".into())
            });
        }
    };
    let mark_done = {
        let (case, task) = (case.clone(), task.clone());
        move |_| {
            let case = case.clone();
            task.run(async move {
                case.writer().set_fields(Actor::Caseworker, FollowUp::done()).await?;
                case.notify();
                ui::focus("#next-follow-up");
                Ok("The follow-up is done.".into())
            });
        }
    };
    // An application stays in view after its program has been taken out of the screening.
    let mut names = case.findings().case().programs.clone();
    let others = form.stored.applications.keys().filter(|name| !names.contains(name));
    let others: Vec<_> = others.cloned().collect();
    names.extend(others);
    html! {
        <Form {onsubmit}>
            <div class="grid">
                <section class="card" aria-labelledby="next-follow-up">
                    <h2 id="next-follow-up" tabindex="-1">{"Next follow-up"}</h2>
                    {form.text(Input::Due, "Follow up on", Some("Month, day and year. The list of cases shows it from that day."))}
                    {form.text(Input::Reason, "Follow up about", None)}
                    <div class="actions">
                        if let Some(day) = form.stored.due {
                            {due(day)}<button type="button" class="small" onclick={mark_done}>{"Mark as done"}</button>
                        }
                    </div>
                </section>
                <section class="card" aria-labelledby="contact">
                    <h2 id="contact">{"Contact details"}</h2>
                    {form.text(Input::Phone, "Phone", None)}
                    {form.text(Input::Email, "Email", None)}
                    {form.text(Input::HowToReach, "How to reach them", Some("Such as “Text after 5 pm”."))}
                </section>
            </div>
            <section class="card" aria-labelledby="applications">
                <h2 id="applications">{"Applications"}</h2>
                <p class="hint">{"Whether the household applied, and what came of it. This changes no outcome of the screening."}</p>
                for name in &names { {form.application(name, programs(&case.book, std::slice::from_ref(name)))} }
            </section>
            <div class="actions">
                <button class="primary">{"Save follow-up"}</button>
                if !edits.is_empty() { <span class="hint">{"There are changes to save."}</span> }
            </div>
            {task.notice()}
        </Form>
    }
}

impl Controls {
    fn change(&self, change: impl FnOnce(&mut Edits)) {
        let mut edits = self.edits.get();
        change(&mut edits);
        self.edits.set(edits);
        self.task.clear();
    }

    /// A warning if saving would replace what a colleague has just saved.
    fn warning(&self, input: &Input) -> Option<String> {
        let theirs = self.edits.borrow().overtaken_by(input, &self.stored)?;
        let act =
            if theirs.is_empty() { "cleared this".into() } else { format!("put “{theirs}”") };
        Some(format!("A colleague has just {act}. Saving replaces that with yours."))
    }

    fn text(self: &Rc<Self>, input: Input, label: &'static str, hint: Option<&str>) -> Html {
        let value = self.edits.borrow().text(&input, &self.stored);
        let hint = self.warning(&input).or(hint.map(str::to_owned));
        let error = self.errors.get(&input).map(InputError::to_string);
        let inputmode = match input {
            Input::Phone => Some("tel"),
            Input::Email => Some("email"),
            _ => None,
        };
        let this = self.clone();
        let oninput = move |typed| this.change(|it| it.set(input.clone(), typed, &this.stored));
        html!(<TextField {label} {hint} {value} {error} {inputmode} {oninput} />)
    }

    fn application(self: &Rc<Self>, program: &str, title: String) -> Html {
        let stage = self.edits.borrow().stage(program, &self.stored);
        let stages: Vec<_> =
            [None].into_iter().chain(Stage::ALL.iter().copied().map(Some)).collect();
        let label = |stage: &Option<Stage>| stage.map_or("Not recorded", Stage::label).into();
        let options: Vec<AttrValue> = stages.iter().map(label).collect();
        let chosen = stages.iter().position(|offered| *offered == stage);
        let hint = self.warning(&Input::Stage(program.to_owned()));
        let onchange = {
            let (this, program) = (self.clone(), program.to_owned());
            move |index: usize| {
                this.change(|it| it.set_stage(&program, stages[index], &this.stored, web::today()));
            }
        };
        html! {
            <div class="application" role="group" aria-label={title.clone()}>
                <Select label={title} {hint} {options} {chosen} {onchange} />
                <div>if stage.is_some_and(Stage::has_applied) { {self.text(Input::Applied(program.to_owned()), "Applied on", None)} }</div>
                <div>if stage.is_some_and(Stage::is_decided) { {self.text(Input::Decided(program.to_owned()), "Decided on", None)} }</div>
            </div>
        }
    }
}
