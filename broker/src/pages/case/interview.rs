//! The household's own yes, no or don't know, one question at a time and in its language.

use std::rc::Rc;

use attest::text::Language;
use casework::{interview::next_question, phrase::Phrase};
use screening::{case::Statement, pack::Program};
use ui::Checkbox;
use yew::prelude::*;

use super::{CaseProps, languages};
use crate::{
    route::Tab,
    state::{OpenCase, use_case},
};

const REPLIES: [Option<bool>; 3] = [Some(true), Some(false), None];

fn reply_name(reply: Option<bool>, language: Language) -> &'static str {
    reply.map_or(Phrase::DontKnow, |yes| if yes { Phrase::Yes } else { Phrase::No }).get(language)
}

#[component]
pub(super) fn Interview(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (findings, done) = (case.findings(), use_node_ref());
    let (stored, next) = (findings.case(), next_question(&findings));
    let language = stored.language;
    // The buttons that had the focus are gone.
    use_effect_with(next.is_none(), {
        let done = done.clone();
        move |_| {
            let lost =
                web::document().active_element().is_none_or(|focused| focused.tag_name() == "BODY");
            done.cast::<web_sys::HtmlElement>().filter(|_| lost).map(|link| link.focus());
        }
    });
    // The questions below cover the programs whose enrolment an agency can attest.
    let about_benefits = case.book.pack.questions.iter().any(|question| question.benefit);
    let unasked =
        case.book.pack.programs.iter().filter(|program| {
            program.enrolled.is_none() && stored.programs.contains(&program.name)
        });
    let received: Vec<_> = unasked.map(|program| receives(case, program, language)).collect();
    html! {
        <>
            <div class="actions">{languages(case)}</div>
            <div class="interview" lang={language.tag()}>
                <p class="lead">{Phrase::InterviewIntro.get(language)}</p>
                if about_benefits && !received.is_empty() {
                    <div class="card"><fieldset class="field"><legend>{Phrase::AlreadyReceives.get(language)}</legend>{received}</fieldset></div>
                }
                <div class="card question" role="group" aria-labelledby="question">
                    <h2 id="question" aria-live="polite">
                        {next.map_or(Phrase::InterviewDone.get(language).to_owned(), |index| {
                            case.book.wording(findings.rules().agency(index), findings.rules().question(index), language)
                        })}
                    </h2>
                    <div class="actions">
                        if let Some(index) = next {
                            for reply in REPLIES { {reply_button(case, index, reply, language)} }
                        } else {
                            <a ref={done} class="button primary" lang="en" href={Tab::Results.href(&case.id)}>{"See the results"}</a>
                        }
                    </div>
                </div>
                if !stored.statements.is_empty() {
                    <section class="card">
                        <h2>{Phrase::YourAnswers.get(language)}</h2>
                        <ul class="plain answers">for statement in &stored.statements { {stated(case, statement, language)} }</ul>
                    </section>
                }
            </div>
        </>
    }
}

fn receives(case: &Rc<OpenCase>, program: &Program, language: Language) -> Html {
    let checked = case.findings().case().receives.contains(&program.name);
    let (case, name) = (case.clone(), program.name.clone());
    let onchange = move |on| {
        let name = name.clone();
        case.edit(move |case| {
            _ = if on { case.receives.insert(name) } else { case.receives.remove(&name) }
        });
    };
    html!(<Checkbox label={program.title.get(language).to_owned()} {checked} {onchange} />)
}

fn reply_button(
    case: &Rc<OpenCase>,
    index: usize,
    answer: Option<bool>,
    language: Language,
) -> Html {
    let rules = case.findings().rules().clone();
    let statement = Statement {
        agency: rules.agency(index).to_owned(),
        question: rules.question(index).clone(),
        answer,
        disputes: false,
    };
    let case = case.clone();
    let onclick = move |click: MouseEvent| {
        // The second click of a double click would answer a question that nobody has read.
        if click.detail() < 2 {
            let statement = statement.clone();
            case.edit(move |case| case.state(statement));
        }
    };
    html!(<button {onclick}>{reply_name(answer, language)}</button>)
}

fn stated(case: &Rc<OpenCase>, statement: &Statement, language: Language) -> Html {
    let wording = case.book.wording(&statement.agency, &statement.question, language);
    let reply = reply_name(statement.answer, language);
    let (case, statement) = (case.clone(), statement.clone());
    let onclick = move |_| {
        let Statement { agency, question, .. } = statement.clone();
        case.edit(move |case| case.retract(&agency, &question));
    };
    html! {
        <li>
            <div>{&wording}{" "}<b>{reply}</b></div>
            <button class="small" {onclick}>{Phrase::Change.get(language)}<span class="visually-hidden">{": "}{wording}</span></button>
        </li>
    }
}
