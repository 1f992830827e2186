//! The forms with a case's next date, contact details and applications.

use std::{collections::BTreeMap, rc::Rc};

use casework::{
    caseload::{Edits, FollowUp, Input, InputError, Stage},
    history::Fields,
    journal::programs,
};
use screening::ledger::Actor;
use ui::{Form, Select, Task, TextField, Watched, use_task, use_watched};
use yew::prelude::*;

use super::listed::due;
use crate::{
    labels::in_pack_words,
    state::{CaseFeature, CaseProps, OpenCase, use_case},
};

/// What has been typed in each form and not saved. It outlasts a visit to another of the case's pages.
#[derive(Default)]
struct Unsaved {
    follow_up: Watched<Edits>,
    applications: Watched<Edits>,
}

impl CaseFeature for Unsaved {}

#[component]
pub(super) fn FollowUpForm(CaseProps { case }: &CaseProps) -> Html {
    let unsaved = case.feature::<Unsaved>();
    let form = use_controls(case, &unsaved.follow_up);
    let mark_done = form.task.callback(case, async |case, _: MouseEvent| {
        case.writer().set_fields(Actor::Caseworker, FollowUp::done()).await?;
        case.notify();
        ui::focus("#next-follow-up");
        Ok("The follow-up is done.".into())
    });
    html! {
        <Form onsubmit={form.saving("The follow-up is saved.")}>
            <div class="grid">
                <section class="card" aria-labelledby="next-follow-up">
                    <h2 id="next-follow-up" tabindex="-1">{"Next follow-up"}</h2>
                    {form.text(Input::Due, "Follow up on", Some("Month, day and year, such as 3/27/2027."))}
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
            {form.button("Save follow-up")}
        </Form>
    }
}

#[component]
pub(super) fn ApplicationsForm(CaseProps { case }: &CaseProps) -> Html {
    let unsaved = case.feature::<Unsaved>();
    let form = use_controls(case, &unsaved.applications);
    // An application stays in view after its program has been taken out of the screening.
    let mut names = case.findings().case().programs.clone();
    let others = form.stored.applications.keys().filter(|name| !names.contains(name));
    let others: Vec<_> = others.cloned().collect();
    names.extend(others);
    html! {
        <section class="card" aria-labelledby="applications">
            <h2 id="applications">{"Applications"}</h2>
            <p class="hint">{in_pack_words("Whether the household applied, and what came of it. This changes no outcome of the screening.")}</p>
            <Form onsubmit={form.saving("The applications are saved.")}>
                <div>for name in &names { {form.application(name, programs(&case.book, std::slice::from_ref(name)))} }</div>
                {form.button("Save applications")}
            </Form>
        </section>
    }
}

/// Draws one form's controls: the case as it stands, under what has been typed.
struct Controls {
    case: Rc<OpenCase>,
    stored: FollowUp,
    edits: Watched<Edits>,
    /// The change to save, or what is wrong.
    read: Result<Fields, BTreeMap<Input, InputError>>,
    /// Errors show only once saving has been tried.
    was_refused: UseStateHandle<bool>,
    task: Task,
}

#[hook]
fn use_controls(case: &Rc<OpenCase>, edits: &Watched<Edits>) -> Rc<Controls> {
    use_case(case);
    let typed = use_watched(edits);
    let stored = FollowUp::of(&case.writer().history());
    Rc::new(Controls {
        case: case.clone(),
        read: typed.fields(&stored, web::today()),
        stored,
        edits: edits.clone(),
        was_refused: use_state_eq(|| false),
        task: use_task(),
    })
}

impl Controls {
    fn saving(self: &Rc<Self>, done: &'static str) -> Callback<()> {
        let (this, saved) = (self.clone(), self.edits.get());
        Callback::from(move |()| {
            this.was_refused.set(this.read.is_err());
            let Ok(fields) = this.read.clone() else { return };
            let (form, saved) = (this.clone(), saved.clone());
            this.task.run(async move {
                form.case.writer().set_fields(Actor::Caseworker, fields).await?;
                form.change(|edits| edits.forget(&saved));
                form.case.notify();
                Ok(done.into())
            });
        })
    }

    fn button(&self, label: &'static str) -> Html {
        let has_changes = !self.edits.borrow().is_empty();
        html! {
            <>
                <div class="actions">
                    <button class={classes!(has_changes.then_some("primary"))}>{label}</button>
                    if has_changes { <span class="hint">{"There are changes to save."}</span> }
                </div>
                {self.task.notice()}
            </>
        }
    }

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
        let errors = self.read.as_ref().err().filter(|_| *self.was_refused);
        let error = errors.and_then(|errors| errors.get(&input)).map(InputError::to_string);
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
