//! The one page that the household takes home.

use std::rc::Rc;

use attest::{question::Question, text::Language};
use casework::{
    phrase::{Phrase, long_date},
    verdict::{Advice, Verdict},
};
use screening::{
    findings::{Findings, Obstacle, ProgramResult, Reason},
    rules::Rulebook,
    site::Agency,
};
use yew::prelude::*;

use super::{line, office};
use crate::{
    private::Private,
    setup::setup,
    state::{OpenCase, use_case, use_settings},
};

#[derive(Properties, PartialEq)]
pub(crate) struct HandoutProps {
    pub case: Rc<OpenCase>,
}

#[component]
pub(crate) fn Handout(HandoutProps { case }: &HandoutProps) -> Html {
    use_case(case);
    let (settings, findings, setup) = (use_settings(), case.findings(), setup());
    let (stored, pack, results) = (findings.case(), &case.book.pack, findings.results());
    let (language, as_of) = (stored.language, stored.terms.screening_date);
    let dated = |phrase: Phrase, day| phrase.fill(language, &[("date", &long_date(day, language))]);
    let group = |advice, heading| group(&case.book, &results, advice, heading, language);
    let asked = |agency: &&Agency| {
        findings.ledger().sightings().any(|sighting| sighting.agency == agency.schema.agency)
    };
    html! {
        <article class="paper handout" lang={language.tag()}>
            <h2 class="paper-title">{Phrase::HandoutTitle.get(language)}{": "}{pack.title.get(language)}</h2>
            <p><b><Private>{&case.applicant.name}</Private></b>{format!(" · {} · {} {}", dated(Phrase::AsOf, as_of), Phrase::CaseNumber.get(language), case.id)}</p>
            <p class="boxed">
                {Phrase::OnlyAScreening.get(language)}
                if results.iter().any(|result| Verdict::of(result).provisional) { {" "}{Phrase::ProvisionalMeans.get(language)} }
                if pack.is_overdue(as_of, web::today()) { {" "}<b>{dated(Phrase::RulesOverdue, pack.review_by)}</b> }
            </p>
            {group(Advice::MayQualify, Phrase::MayQualify)}
            {group(Advice::Receives, Phrase::ReceivesHeading)}
            {group(Advice::NotSure, Phrase::NotSure)}
            {group(Advice::Unlikely, Phrase::Unlikely)}
            <h3>{Phrase::WhatWeAsked.get(language)}</h3>
            <p>{Phrase::OnlyYesOrNo.get(language)}</p>
            for agency in setup.site.agencies.iter().filter(asked) { {questions(&findings, agency, language)} }
            <h3>{Phrase::WithdrawHeading.get(language)}</h3>
            <p>{Phrase::WithdrawAnyTime.get(language)}{" "}{office(&settings)}</p>
        </article>
    }
}

/// The programs with one piece of advice. Those that share a reason follow it, so it is said once.
fn group(
    book: &Rulebook,
    results: &[ProgramResult],
    advice: Advice,
    heading: Phrase,
    language: Language,
) -> Html {
    let mut by_reason: Vec<(Option<&Obstacle>, Vec<Html>)> = Vec::new();
    for result in results.iter().filter(|result| Verdict::of(result).advice == advice) {
        let (reason, entry) = (
            result.obstacles.first().filter(|_| advice == Advice::NotSure),
            program(book, result, language),
        );
        match by_reason.iter_mut().find(|(other, _)| *other == reason) {
            Some((_, entries)) => entries.push(entry),
            None => by_reason
                .insert(if reason.is_some() { by_reason.len() } else { 0 }, (reason, vec![entry])),
        }
    }
    html! {
        if !by_reason.is_empty() {
            <h3>{heading.get(language)}</h3>
            for (reason, entries) in by_reason {
                if let Some(reason) = reason { <p><i>{reason.explanation(book).get(language)}</i></p> }
                <ul>{entries}</ul>
            }
        }
    }
}

fn program(book: &Rulebook, result: &ProgramResult, language: Language) -> Html {
    let Some(program) = book.pack.program(&result.program) else { return Html::default() };
    let Verdict { advice, provisional } = Verdict::of(result);
    let bring = format!("{}: {}", Phrase::WhatToBring.get(language), program.bring.get(language));
    let condition = program.condition.as_ref().map_or("", |condition| condition.get(language));
    let sentences = match advice {
        Advice::Receives => vec![Phrase::Receives.get(language)],
        Advice::Unlikely => vec![program.apply.get(language)],
        Advice::MayQualify | Advice::NotSure => {
            vec![program.gives.get(language), condition, program.apply.get(language), &bring]
        }
    };
    html! {
        <li>
            <b>{program.title.get(language)}</b>
            if provisional { {" "}<i>{Phrase::Provisional.get(language)}</i> }
            <div>{sentences.join(" ")}</div>
        </li>
    }
}

/// What was asked of one agency. The answers are left off a page that others may see.
fn questions(findings: &Findings, agency: &Agency, language: Language) -> Html {
    let (schema, crossings) = (&agency.schema, findings.ledger().crossings());
    let mut asked: Vec<&Question> = Vec::new();
    for crossing in crossings.iter().filter(|crossing| crossing.asked.agency == schema.agency) {
        if !asked.contains(&&crossing.asked.question) {
            asked.push(&crossing.asked.question);
        }
    }
    let mut sentences: Vec<_> =
        asked.iter().map(|question| schema.wording(question, language)).collect();
    if sentences.is_empty() {
        sentences.push(Phrase::AskedNothing.get(language).to_owned());
    }
    if matches!(
        findings.release(&schema.agency).reason(),
        Some(Reason::Withdrawn | Reason::Expired)
    ) {
        sentences.push(Phrase::PermissionEnded.get(language).to_owned());
    }
    html!(<p class="asked"><b>{line(&[schema.title.get(language), &agency.contact.phone])}{": "}</b>{sentences.join(" ")}</p>)
}
