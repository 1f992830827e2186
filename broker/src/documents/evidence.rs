//! Making a passage the evidence for a question.

use std::{error::Error, rc::Rc};

use attest::text::Language::En;
use casework::{
    documents::CitedAnswer,
    history::Fields,
    place::{Passage, Place},
};
use locker::selection::{lines, text_of};
use pagetext::Page;
use screening::{findings::NamedQuestion, ledger::Actor};
use ui::{Form, Radios, Select, use_task};
use yew::prelude::*;

use super::{pay::PayForm, readings::Loaded};
use crate::{labels::yes_or_no, route::Tab, state::OpenCase};

/// In characters. A longer line is cut in the list of lines.
const LONGEST_OPTION: usize = 70;

/// Makes `cited` the household's documented answer, along with `other_changes`.
pub(super) async fn accept(
    case: &Rc<OpenCase>,
    cited: &CitedAnswer,
    mut other_changes: Fields,
) -> Result<(), Box<dyn Error>> {
    // The statement is stored first. If the rest then fails, it only shows as having no source.
    let stated = case.screener.edit(|stored| {
        stored.state(cited.statement());
        Ok(())
    });
    stated.await?;
    // Someone who has the paper in hand means it to count, even against an agency's record.
    let mut conflicts = case.findings().conflicts();
    conflicts.retain(|conflict| conflict.statements.iter().any(|it| cited.shows(it)));
    let chosen = case.screener.edit(|stored| {
        for conflict in &conflicts {
            conflict.choose(stored, true);
        }
        Ok(())
    });
    chosen.await?;
    other_changes.extend(cited.as_evidence());
    case.writer().set_fields(Actor::Caseworker, other_changes).await?;
    case.notify();
    let case = case.clone();
    web::spawn(async move { case.report(case.screener.refresh().await) });
    Ok(())
}

/// What a passage can be evidence for.
#[derive(Clone, PartialEq)]
enum Subject {
    Income,
    Question(NamedQuestion),
}

/// Today's income, then the questions that could settle something, then the others.
fn subjects(case: &OpenCase) -> Vec<Subject> {
    let findings = case.findings();
    let open = findings.open_questions(&findings.case().programs);
    let mut questions = findings.single_questions();
    questions.sort_by_key(|question| !open.contains(question));
    let income = case.book.guidance().income.as_ref().map(|_| Subject::Income);
    income.into_iter().chain(questions.into_iter().map(Subject::Question)).collect()
}

#[derive(Properties, PartialEq)]
pub(super) struct EvidenceProps {
    pub case: Rc<OpenCase>,
    pub loaded: Rc<Loaded>,
    pub place: Place,
    pub selected: Option<Passage>,
    pub onselect: Callback<Option<Passage>>,
}

#[component]
pub(super) fn EvidenceForm(props: &EvidenceProps) -> Html {
    let EvidenceProps { case, loaded, place, selected, onselect } = props;
    let subject = use_state(|| None::<Subject>);
    let Some(page) = loaded.reading.page(place.page) else { return Html::default() };
    let subjects = subjects(case);
    let label = |subject: &Subject| match subject {
        Subject::Income => AttrValue::Static("Today's income"),
        Subject::Question(it) => case.book.wording(&it.agency, &it.question, En).into(),
    };
    let options: Vec<_> = ["Choose".into()].into_iter().chain(subjects.iter().map(label)).collect();
    let chosen = subjects.iter().position(|it| Some(it) == subject.as_ref()).map_or(0, |it| it + 1);
    let onchange = {
        let subject = subject.setter();
        move |option: usize| {
            subject.set(option.checked_sub(1).and_then(|it| subjects.get(it)).cloned());
        }
    };
    let passage = selected.clone().unwrap_or_else(|| Passage::new(*place, Vec::new()));
    let quote = passage.quote(page);
    html! {
        <section aria-labelledby="cite">
            <h3 id="cite">{"Use a passage as evidence"}</h3>
            {line_choice(page, *place, "The whole page", selected.as_ref(), onselect)}
            if !quote.is_empty() { <blockquote aria-label="Selected passage" dir="auto">{quote}</blockquote> }
            <Select label="Evidence for" {options} {chosen} {onchange} />
            {match &*subject {
                None => Html::default(),
                Some(Subject::Income) => html!(<PayForm case={case.clone()} {passage} />),
                Some(Subject::Question(question)) => {
                    html!(<AnswerForm key={question.name.clone()} case={case.clone()} question={question.clone()} {passage} />)
                }
            }}
        </section>
    }
}

/// The way to select without a pointer. It also shows what a pointer has selected.
/// `none` is what no selection is called.
pub(crate) fn line_choice(
    page: &Page,
    place: Place,
    none: &'static str,
    selected: Option<&Passage>,
    onselect: &Callback<Option<Passage>>,
) -> Html {
    let selected = &selected.cloned();
    let mut options = vec![AttrValue::Static(none)];
    let mut passages = vec![None];
    for words in lines(page) {
        options.push(
            text_of(page, words.clone()).chars().take(LONGEST_OPTION).collect::<String>().into(),
        );
        passages.push(Some(Passage::of_words(place, page, words)));
    }
    if !passages.contains(selected) {
        options.push(AttrValue::Static("The part marked on the page"));
        passages.push(selected.clone());
    }
    let chosen = passages.iter().position(|passage| passage == selected);
    let onchange = onselect.reform(move |option: usize| passages[option].clone());
    html!(<Select label="Passage" hint="Click or drag on the page, or choose a line." {options} {chosen} {onchange} />)
}

#[derive(Properties, PartialEq)]
struct AnswerProps {
    case: Rc<OpenCase>,
    question: NamedQuestion,
    passage: Passage,
}

#[component]
fn AnswerForm(AnswerProps { case, question, passage }: &AnswerProps) -> Html {
    let (task, answer, is_checked) = (use_task(), use_state(|| None), use_state(|| false));
    let onsubmit = {
        let (task, case, is_checked) = (task.clone(), case.clone(), is_checked.setter());
        let cited = answer.map(|yes| CitedAnswer::new(question.clone(), yes, passage.clone()));
        move |()| {
            is_checked.set(true);
            let (case, Some(cited)) = (case.clone(), cited.clone()) else { return };
            task.run(async move {
                accept(&case, &cited, Fields::new()).await?;
                Ok("The provisional results now use this answer.".into())
            });
        }
    };
    let error = (*is_checked && answer.is_none()).then_some(AttrValue::Static("Choose yes or no."));
    let (chosen, choose) = (answer.map(|yes| usize::from(!yes)), answer.setter());
    html! {
        <Form {onsubmit}>
            <Radios label={case.book.wording(&question.agency, &question.question, En)} options={vec!["Yes".into(), "No".into()]}
                {chosen} onchange={move |option| choose.set(Some(option == 0))} {error} />
            <div class="actions"><button class="primary">{"Use as evidence"}</button></div>
            {task.notice()}
        </Form>
    }
}

/// The answers that this page documents.
pub(super) fn cited_on(case: &Rc<OpenCase>, place: Place) -> Html {
    let locker = case.locker();
    let is_stated =
        |cited: &CitedAnswer| case.findings().case().statements.iter().any(|it| cited.shows(it));
    let here =
        locker.evidence.iter().filter(|cited| cited.passage.place == place && is_stated(cited));
    let items: Vec<_> = here.map(|cited| cited_answer(case, cited)).collect();
    html! {
        if !items.is_empty() {
            <h3>{"This page documents"}</h3>
            <ul class="plain answers">{items}</ul>
            <p><a href={Tab::Results.href(&case.id)}>{"See the results"}</a></p>
        }
    }
}

fn cited_answer(case: &Rc<OpenCase>, cited: &CitedAnswer) -> Html {
    let wording = case.book.wording(&cited.agency, &cited.question, En);
    let answer = yes_or_no(cited.answer);
    let (case, cited) = (case.clone(), cited.clone());
    let onclick = move |_| {
        let (case, cited) = (case.clone(), cited.clone());
        web::spawn(async move {
            case.report(
                case.writer().set_fields(Actor::Caseworker, cited.evidence_removed()).await,
            );
            case.edit(move |case| case.retract(&cited.agency, &cited.question));
        });
    };
    html! {
        <li>
            <div>{&wording}{" "}<b>{answer}</b></div>
            <button class="small" {onclick}>{"Remove"}<span class="visually-hidden">{": "}{wording}</span></button>
        </li>
    }
}
