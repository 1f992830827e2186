//! The household's own yes, no or don't know, one question at a time and in its language.

use std::rc::Rc;

use casework::interview::next_statement;
use screening::{case::Statement, pack::Program};
use ui::Checkbox;
use wording::{Message, Wording};
use yew::prelude::*;

use super::{CaseProps, languages};
use crate::{
    clicks::on_single_click, papers::use_catalog, route::Tab, setup::setup, state::OpenCase,
};

const REPLIES: [Option<bool>; 3] = [Some(true), Some(false), None];

#[component]
pub(super) fn Interview(CaseProps { case }: &CaseProps) -> Html {
    let (catalog, done) = (use_catalog(case), use_node_ref());
    let next = next_statement(&case.findings());
    // The buttons that had the focus are gone.
    use_effect_with(next.is_none(), {
        let done = done.clone();
        move |_| {
            let lost =
                web::document().active_element().is_none_or(|focused| focused.tag_name() == "BODY");
            done.cast::<web_sys::HtmlElement>().filter(|_| lost).map(|link| link.focus());
        }
    });
    let body = match catalog {
        Ok(catalog) => questions(case, next.as_ref(), &done, Wording::new(&catalog, &case.book)),
        Err(notice) => notice,
    };
    html!(<><div class="actions">{languages(case)}</div>{body}</>)
}

fn questions(
    case: &Rc<OpenCase>,
    next: Option<&Statement>,
    done: &NodeRef,
    words: Wording,
) -> Html {
    let findings = case.findings();
    let stored = findings.case();
    // The questions below cover the programs whose enrolment an agency can attest.
    let about_benefits = case.book.pack.questions.iter().any(|question| question.benefit);
    let unasked =
        case.book.pack.programs.iter().filter(|program| {
            program.enrolled.is_none() && stored.programs.contains(&program.name)
        });
    let received: Vec<_> = unasked.map(|program| receives(case, program, words)).collect();
    let question = match next {
        Some(next) => words.question(&next.agency, &next.question),
        None => words.get(Message::InterviewDone).to_owned(),
    };
    html! {
        <div class="interview" lang={words.catalog.tag().to_string()} dir="auto">
            <p class="lead">{words.get(Message::InterviewIntro)}</p>
            if about_benefits && !received.is_empty() {
                <div class="card"><fieldset class="field"><legend>{words.get(Message::AlreadyReceives)}</legend>{received}</fieldset></div>
            }
            <div class="card question" role="group" aria-labelledby="question">
                <h2 id="question" aria-live="polite">{question}</h2>
                if let Some(next) = next.filter(|_| words.catalog.tag().written().is_none()) {
                    <p class="hint" lang="en" dir="ltr">{Wording::new(&setup().english, &case.book).question(&next.agency, &next.question)}</p>
                }
                <div class="actions">
                    if let Some(next) = next {
                        for answer in REPLIES { {reply_button(case, Statement { answer, ..next.clone() }, words)} }
                    } else {
                        <a ref={done} class="button primary" lang="en" href={Tab::Results.href(&case.id)}>{"See the results"}</a>
                    }
                </div>
            </div>
            if !stored.statements.is_empty() {
                <section class="card">
                    <h2>{words.get(Message::YourAnswers)}</h2>
                    <ul class="plain answers">for statement in &stored.statements { {stated(case, statement, words)} }</ul>
                </section>
            }
        </div>
    }
}

fn receives(case: &Rc<OpenCase>, program: &Program, words: Wording) -> Html {
    let checked = case.findings().case().receives.contains(&program.name);
    let (case, name) = (case.clone(), program.name.clone());
    let onchange = move |on| {
        let name = name.clone();
        case.edit(move |case| {
            _ = if on { case.receives.insert(name) } else { case.receives.remove(&name) }
        });
    };
    html!(<Checkbox label={words.text(&program.title).to_owned()} {checked} {onchange} />)
}

fn reply_button(case: &Rc<OpenCase>, statement: Statement, words: Wording) -> Html {
    let reply = words.reply(statement.answer);
    let case = case.clone();
    let onclick = on_single_click(move || {
        let statement = statement.clone();
        case.edit(move |case| case.state(statement));
    });
    html!(<button {onclick}>{reply}</button>)
}

fn stated(case: &Rc<OpenCase>, statement: &Statement, words: Wording) -> Html {
    let wording = words.question(&statement.agency, &statement.question);
    let reply = words.reply(statement.answer);
    let (case, statement) = (case.clone(), statement.clone());
    let onclick = move |_| {
        let Statement { agency, question, .. } = statement.clone();
        case.edit(move |case| case.retract(&agency, &question));
    };
    html! {
        <li>
            <div>{&wording}{" "}<b>{reply}</b></div>
            <button class="small" {onclick}>{words.get(Message::Change)}<span class="visually-hidden">{": "}{wording}</span></button>
        </li>
    }
}
