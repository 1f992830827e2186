//! The form of a first sitting, which also changes a case's details later.

use std::{collections::BTreeMap, rc::Rc};

use casework::{
    intake::{Draft, Field, Intake},
    language,
};
use screening::{
    pack::{Pack, Program},
    rules::Rulebook,
};
use ui::{Checkbox, Form, Radios, TextField};
use wording::LanguageTag;
use yew::prelude::*;

use crate::{labels::in_pack_words, setup::setup};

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
    /// The household's language, which the parent keeps.
    pub language: LanguageTag,
    pub action: &'static str,
    pub onsubmit: Callback<Intake>,
    /// Called with the whole form and the language after each change to either.
    pub onchange: Callback<(Draft, LanguageTag)>,
    /// Shown above the button.
    #[prop_or_default]
    pub children: Html,
}

/// Draws the controls of a draft.
struct Controls {
    draft: UseStateHandle<Draft>,
    mistakes: BTreeMap<Field, String>,
    language: LanguageTag,
    onchange: Callback<(Draft, LanguageTag)>,
}

impl Controls {
    fn change(&self, change: impl FnOnce(&mut Draft)) {
        let mut draft = (*self.draft).clone();
        change(&mut draft);
        self.onchange.emit((draft.clone(), self.language.clone()));
        self.draft.set(draft);
    }

    fn text(self: &Rc<Self>, field: Field, label: &str, hint: &str) -> Html {
        let short = !matches!(
            field,
            Field::Name | Field::OtherSurnames | Field::Address | Field::OtherAdult
        );
        let (this, value) = (self.clone(), self.draft.get(&field).to_owned());
        let error = self.mistakes.get(&field).cloned();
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

    fn language(self: &Rc<Self>, book: &Rulebook) -> Html {
        let (setup, offered) = (setup(), language::offered(book));
        let label = |tag| match setup.wording.translation(tag) {
            Some(it) => AttrValue::from(format!("{} ({})", it.name, it.name_in_english)),
            None => AttrValue::from(setup.wording.name(tag).to_owned()),
        };
        let options: Vec<_> = offered.iter().map(label).collect();
        let chosen = offered.iter().position(|tag| *tag == self.language);
        let this = self.clone();
        let onchange = move |index: usize| {
            let tag = offered[index].clone();
            let draft = Draft { language: language::of_case(&tag), ..(*this.draft).clone() };
            this.onchange.emit((draft.clone(), tag));
            this.draft.set(draft);
        };
        html!(<Radios label={in_pack_words("Language for the household")} {options} {chosen} {onchange} />)
    }
}

/// What the form means, or else a message for each field that is wrong.
fn read(draft: &Draft, pack: &Pack) -> Result<Intake, BTreeMap<Field, String>> {
    let today = web::today();
    let read = draft.read(pack, today);
    let mut messages = BTreeMap::new();
    if let Err(mistakes) = &read {
        messages
            .extend(mistakes.iter().map(|(field, mistake)| (field.clone(), mistake.to_string())));
    }
    if let Err(mistake) = draft.check_screening_date(today) {
        messages.insert(Field::ScreeningDate, mistake.to_string());
    }
    read.ok().filter(|_| messages.is_empty()).ok_or(messages)
}

#[component]
pub(super) fn IntakeForm(props: &IntakeFormProps) -> Html {
    const DATE: &str = "Month, day and year, such as 3/27/1985.";
    let (draft, tried, pack) =
        (use_state(|| props.draft.clone()), use_state(|| false), &props.book.0.pack);
    let read = read(&draft, pack);
    let form = Rc::new(Controls {
        draft,
        mistakes: read.clone().err().filter(|_| *tried).unwrap_or_default(),
        language: props.language.clone(),
        onchange: props.onchange.clone(),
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
                        if let Some(mistake) = no_program { <p class="error" role="alert">{mistake}</p> }
                        {for pack.programs.iter().map(|program| form.program(program))}
                    </fieldset>
                    {form.language(&props.book.0)}
                    {form.text(Field::ScreeningDate, "Screening date", "Limits and ages are taken as of this day.")}
                    {form.text(Field::Days, "Days that new forms last", "This holds for every later form and renewal in this case.")}
                </section>
            </div>
            {props.children.clone()}
            <div class="actions"><button class="primary">{props.action}</button></div>
        </Form>
    }
}
