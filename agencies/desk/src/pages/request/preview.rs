//! Exactly what a grant would answer, and what the broker could work out from it.

use std::{collections::BTreeSet, rc::Rc};

use attest::{
    question::Question,
    release::Grant,
    request::Request,
    schema::{Schema, Unanswerable},
    text::{Language::En, counted_as},
};
use issuer::{answers::Answer, disclosure};
use ui::{Checkbox, Notice, Tone};
use yew::prelude::*;

use super::basis::{Basis, answers_without_a_record};
use crate::{
    controls::{bullets, table, yes_or_no},
    desk::{Desk, use_desk},
    wording::day,
};

#[derive(Properties, PartialEq)]
pub(super) struct PreviewProps {
    pub request: Rc<Request>,
    pub questions: Rc<Vec<Question>>,
    pub basis: Option<Rc<Basis>>,
    pub withheld: BTreeSet<Question>,
    pub onchange: Callback<BTreeSet<Question>>,
}

#[component]
pub(super) fn Preview(props: &PreviewProps) -> Html {
    let desk = use_desk();
    let schema = desk.schema();
    let Some(basis) = &props.basis else {
        let questions =
            props.questions.iter().map(|question| schema.wording(question, En)).collect();
        return html! {
            <details>
                <summary>{format!("The request asks {}", counted_as(props.questions.len(), "question", "questions"))}</summary>
                {bullets(questions)}
            </details>
        };
    };
    let row = |Answer { question, attested }: &Answer| {
        let (withheld, toggled) = (props.withheld.clone(), question.clone());
        let onchange = props.onchange.reform(move |released: bool| {
            let others = withheld.iter().filter(|other| **other != toggled);
            others.chain((!released).then_some(&toggled)).cloned().collect()
        });
        let checked = !props.withheld.contains(question);
        let answer = match attested {
            _ if !checked => html!(<span class="hint">{"Not released"}</span>),
            Ok(yes) => yes_or_no(Some(*yes)),
            Err(why) => {
                html!(<>{yes_or_no(None)}<span class="hint">{reason(schema, why)}</span></>)
            }
        };
        vec![html!(<Checkbox label={schema.wording(question, En)} {checked} {onchange} />), answer]
    };
    let grant = basis.grant(&props.withheld);
    html! {
        <>
            <p>{"The broker gets these answers and nothing else from the record. Untick any that should not be released."}</p>
            {table("answers", &["Question", "Answer"], basis.answers.iter().map(row).collect())}
            <h3>{"What the broker can work out"}</h3>
            {bullets(inferred(schema, &grant))}
            {earlier(&desk, &props.request, basis, &grant)}
        </>
    }
}

fn reason(schema: &Schema, why: &Unanswerable) -> String {
    match why {
        Unanswerable::MissingCell(name) => {
            let label = schema.column(name).map_or(name, |column| &column.label);
            format!("\"{label}\" is empty or unreadable.")
        }
        other => other.to_string(),
    }
}

fn inferred(schema: &Schema, grant: &Grant) -> Vec<String> {
    let facts = disclosure::facts(schema, grant)
        .map(|question| format!("A fact in itself: yes to \"{}\"", schema.wording(question, En)));
    // Where having no record is an answer like any other, a grant does not show that there is one.
    let existence = if answers_without_a_record(schema) {
        "The answers above".to_owned()
    } else {
        "The answers above, and that this agency has a record of the household".to_owned()
    };
    disclosure::ranges(schema, grant).into_iter().chain(facts).chain([existence]).collect()
}

/// Warns of grants on the same record under other terms.
fn earlier(desk: &Desk, request: &Request, basis: &Basis, grant: &Grant) -> Html {
    let register = desk.office.register();
    let mut others = Vec::new();
    for subject in basis.subjects().filter(|subject| !subject.record_id.is_empty()) {
        for other in register.other_grants(&subject.record_id, request) {
            if !others.contains(&other) {
                others.push(other);
            }
        }
    }
    if others.is_empty() {
        return Html::default();
    }
    let dated: Vec<_> =
        others.iter().map(|(other, grant)| (*grant, other.terms.screening_date)).collect();
    let revealed =
        disclosure::combined(desk.schema(), (grant, request.terms.screening_date), &dated);
    let describe = |(other, _): &(&Request, _)| {
        let terms = other
            .terms
            .declared
            .iter()
            .map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
        let terms: Vec<_> =
            terms.chain([format!("screening date {}", day(other.terms.screening_date))]).collect();
        format!("Case {}: {}", other.case_id, terms.join(", "))
    };
    let mut cases: Vec<_> = others.iter().map(describe).collect();
    cases.dedup();
    html! {
        <Notice tone={Tone::Warning} title="This record was released before, under other terms">
            {bullets(cases)}
            if revealed.is_empty() {
                <p>{"The broker has those answers as well as these. The desk finds no narrower range or birthday in them."}</p>
            } else {
                <p>{"Together with this one, they reveal:"}</p>
                {bullets(revealed)}
            }
        </Notice>
    }
}
