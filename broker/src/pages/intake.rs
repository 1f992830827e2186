//! The form of a first sitting, which also changes a case's details later.

use std::rc::Rc;

use attest::text::Language;
use casework::{
    folder::Folder,
    intake::{Draft, Field, Intake, Mistakes},
    phrase::language_name,
};
use screening::{pack::Program, rules::Rulebook};
use ui::{Checkbox, Form, Page, Radios, TextField, route, use_task};
use yew::prelude::*;

use crate::{bench::use_bench, route::Tab};

#[component]
pub(crate) fn NewCase() -> Html {
    let (bench, task) = (use_bench(), use_task());
    let (book, with_forms) = (bench.book(), use_state(|| true));
    // An assistant with access to another case could read what is typed here.
    use_effect_with((), {
        let bench = bench.clone();
        move |()| bench.close_case()
    });
    let draft = Draft::new(&book.pack, web::today());
    let onsubmit = {
        let (task, book) = (task.clone(), book.clone());
        let with_forms = *with_forms;
        move |intake| {
            let (bench, book) = (bench.clone(), book.clone());
            task.run(async move {
                let mut folder = Folder::start(intake, &book, web::now(), &mut web::rng())?;
                if !with_forms {
                    folder.case.requests.clear();
                }
                let id = folder.case.id.clone();
                bench.add(folder).await?;
                route::replace(&Tab::Releases.route(&id));
                Ok(String::new())
            });
        }
    };
    html! {
        <Page title="Start a new case">
            <p class="lead">{"Agencies need these details to find the household's records. Names and addresses reach them only on the signed forms."}</p>
            <IntakeForm book={Book(book)} {draft} action="Create case" {onsubmit}>
                <Checkbox label="Make the release forms now" checked={*with_forms} onchange={move |on| with_forms.set(on)} />
            </IntakeForm>
            {task.notice()}
        </Page>
    }
}

#[derive(Clone)]
pub(super) struct Book(pub Rc<Rulebook>);

impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct IntakeFormProps {
    pub book: Book,
    /// What the form starts with.
    pub draft: Draft,
    pub action: &'static str,
    pub onsubmit: Callback<Intake>,
    /// Shown above the button.
    #[prop_or_default]
    pub children: Html,
}

/// Draws the controls of a draft.
struct Controls {
    draft: UseStateHandle<Draft>,
    mistakes: Mistakes,
}

impl Controls {
    fn change(&self, change: impl FnOnce(&mut Draft)) {
        let mut draft = (*self.draft).clone();
        change(&mut draft);
        self.draft.set(draft);
    }

    fn text(self: &Rc<Self>, field: Field, label: &str, hint: &str) -> Html {
        let short = !matches!(
            field,
            Field::Name | Field::OtherSurnames | Field::Address | Field::OtherAdult
        );
        let (this, value) = (self.clone(), self.draft.get(&field).to_owned());
        let error = self.mistakes.get(&field).map(ToString::to_string);
        let oninput = move |text| this.change(|draft| _ = draft.typed.insert(field.clone(), text));
        html! {
            <TextField label={label.to_owned()} hint={(!hint.is_empty()).then(|| hint.to_owned())} {value} {error} {oninput}
                class={classes!(short.then_some("short"))} />
        }
    }

    fn program(self: &Rc<Self>, program: &Program) -> Html {
        let (this, name) = (self.clone(), program.name.clone());
        let onchange = move |on: bool| {
            this.change(|draft| {
                draft.programs.retain(|chosen| *chosen != name);
                draft.programs.extend(on.then(|| name.clone()));
            });
        };
        html!(<Checkbox label={program.title.en.clone()} checked={self.draft.programs.contains(&program.name)} {onchange} />)
    }

    fn language(self: &Rc<Self>) -> Html {
        let this = self.clone();
        html! {
            <Radios label="Language for the household" options={Language::ALL.map(|language| AttrValue::from(language_name(language))).to_vec()}
                chosen={Language::ALL.iter().position(|language| *language == self.draft.language)}
                onchange={move |index: usize| this.change(|draft| draft.language = Language::ALL[index])} />
        }
    }
}

#[component]
pub(super) fn IntakeForm(props: &IntakeFormProps) -> Html {
    const DATE: &str = "Month, day and year, such as 3/27/1985.";
    let (draft, tried, pack) =
        (use_state(|| props.draft.clone()), use_state(|| false), &props.book.0.pack);
    let read = draft.read(pack, web::today());
    let form = Rc::new(Controls {
        draft,
        mistakes: read.clone().err().filter(|_| *tried).unwrap_or_default(),
    });
    let onsubmit = {
        let onsubmit = props.onsubmit.clone();
        move |()| match &read {
            Ok(intake) => onsubmit.emit(intake.clone()),
            Err(_) => tried.set(true),
        }
    };
    let no_program = form.mistakes.get(&Field::Programs);
    html! {
        <Form {onsubmit}>
            <div class="grid">
                <section class="card">
                    <h2>{"The applicant"}</h2>
                    {form.text(Field::Name, "Full name", "")}
                    {form.text(Field::BirthDate, "Birth date", DATE)}
                    {form.text(Field::OtherSurnames, "Other surnames (optional)", "Any that an agency may know them by.")}
                    {form.text(Field::Address, "Address (optional)", "")}
                    {form.text(Field::OtherAdult, "Another adult's name (optional)", "Someone whose name a record may be in, such as a spouse who files the taxes.")}
                    {form.text(Field::OtherBirthDate, "That adult's birth date", "")}
                </section>
                <section class="card">
                    <h2>{"The screening"}</h2>
                    for term in &pack.terms { {form.text(Field::Term(term.name.clone()), &term.label.en, &term.help.en)} }
                    <fieldset class={classes!("field", no_program.map(|_| "invalid"))}>
                        <legend>{"Programs"}</legend>
                        <p class="hint">{"Agencies are asked only for what these need."}</p>
                        if let Some(mistake) = no_program { <p class="error" role="alert">{mistake.to_string()}</p> }
                        {for pack.programs.iter().map(|program| form.program(program))}
                    </fieldset>
                    {form.language()}
                    {form.text(Field::ScreeningDate, "Screening date", "Limits and ages are taken as of this day.")}
                    {form.text(Field::Days, "Days that new forms last", "")}
                </section>
            </div>
            {props.children.clone()}
            <div class="actions"><button class="primary">{props.action}</button></div>
        </Form>
    }
}
