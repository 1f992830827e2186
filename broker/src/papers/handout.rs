//! Lays out what the household takes home.

use std::rc::Rc;

use attest::withdrawal::HouseholdSecret;
use casework::{
    handout::{self, AgencyAnswers, Answer, Entry, Section},
    paperless::line,
    plan::Plan,
};
use ui::files;
use wording::{Message, Wording};
use yew::prelude::*;

use super::{office, qr_code, use_catalog, use_spare_secret, with_own_page};
use crate::{
    private::Private,
    setup::setup,
    state::{OpenCase, use_settings},
};

#[derive(Properties, PartialEq)]
pub(crate) struct HandoutProps {
    pub case: Rc<OpenCase>,
    /// Shown beside the button that prints it.
    pub children: Html,
}

#[component]
pub(crate) fn Handout(HandoutProps { case, children }: &HandoutProps) -> Html {
    let (catalog, settings) = (use_catalog(case), use_settings());
    let (spare, contact) = (use_spare_secret(), office(&setup(), &settings).contact);
    let is_ready = catalog.is_ok();
    let paper = match catalog {
        Ok(catalog) => paper(case, Wording::new(&catalog, &case.book), &contact, &spare),
        Err(notice) => notice,
    };
    html! {
        <>
            <div class="actions">
                <button class="primary" disabled={!is_ready} onclick={|_| files::print()}>{"Print the handout"}</button>
                {children.clone()}
            </div>
            {paper}
        </>
    }
}

fn paper(case: &OpenCase, words: Wording, office: &str, spare: &HouseholdSecret) -> Html {
    let findings = case.findings();
    let plan = Plan::of(&case.writer().history());
    let handout = handout::Handout::with_plan(&findings, plan.as_ref(), words, web::today());
    let title = words.labelled(words.get(Message::HandoutTitle), words.text(&case.book.pack.title));
    let date = words.date(findings.case().terms.screening_date);
    let as_of = words.fill(Message::AsOf, &[("date", &date)]);
    let has_replies =
        handout.agencies.iter().flat_map(|it| &it.answers).any(|it| it.reply.is_some());
    let how_to_withdraw = html! {
        <>
            <h3>{words.get(Message::WithdrawHeading)}</h3>
            <p>{words.get(Message::WithdrawAnyTime)}{" "}{office}</p>
        </>
    };
    html! {
        <article class="paper handout" lang={words.catalog.tag().to_string()} dir="auto">
            <h2 class="paper-title">{title}</h2>
            <p><b><Private>{&case.applicant.name}</Private></b>{format!(" · {as_of} · {} {}", words.get(Message::CaseNumber), case.id)}</p>
            <p class="boxed">
                {handout.cautions.join(" ")}
                if let Some(warning) = &handout.warning { {" "}<b>{warning}</b> }
                if words.catalog.is_model_translated() { {" "}<i>{words.get(Message::ModelTranslated)}</i> }
            </p>
            for it in &handout.sections { {section(it, words)} }
            if !handout.agencies.is_empty() {
                <section class="asked">
                    <h3>{words.get(Message::WhatWeAsked)}</h3>
                    <p>{words.get(Message::OnlyYesOrNo)}if has_replies { {" "}{words.get(Message::CheckAnswers)} }</p>
                    for it in &handout.agencies { {agency(it, words)} }
                </section>
            }
            <section class="asked">
                {with_own_page(case, words, spare, how_to_withdraw)}
            </section>
        </article>
    }
}

fn section(section: &Section, words: Wording) -> Html {
    html! {
        <>
            <h3>{&section.heading}</h3>
            for group in &section.groups {
                if let Some(reason) = &group.reason { <p class="reason"><i>{reason}</i></p> }
                <ul class="entries">for it in &group.entries { {entry(it, words)} }</ul>
            }
        </>
    }
}

fn entry(entry: &Entry, words: Wording) -> Html {
    html! {
        <li>
            <div>
                <b>{&entry.title}</b>
                if entry.provisional { {" "}<i>{words.get(Message::Provisional)}</i> }
                if let Some(worth) = &entry.worth { {" · "}<b>{worth}</b> }
                if let Some(why) = &entry.why_here { <div><i>{why}</i></div> }
                <div>{entry.sentences.join(" ")}</div>
                if let Some(link) = &entry.link { <div class="link" dir="ltr">{link}</div> }
            </div>
            if let Some(link) = &entry.link {
                {qr_code(link, words.fill(Message::LinkQrCode, &[("program", &entry.title)]))}
            }
        </li>
    }
}

fn agency(asked: &AgencyAnswers, words: Wording) -> Html {
    let setup = setup();
    let phone = setup.agency(&asked.agency).map_or("", |agency| &agency.contact.phone);
    html! {
        <>
            <p class="agency"><b>{line(&[words.agency(&asked.agency), phone])}</b>{" "}{asked.notes.join(" ")}</p>
            if !asked.answers.is_empty() {
                <ul>for it in &asked.answers { {answer(it, words)} }</ul>
            }
        </>
    }
}

fn answer(answer: &Answer, words: Wording) -> Html {
    html! {
        <li>
            {&answer.question}{" "}
            if answer.reply.is_some() { <b>{words.reply(answer.reply)}</b> } else { <i>{words.get(Message::NoAnswer)}</i> }
            if answer.contested { {" · "}<i>{words.get(Message::YouSaidOtherwise)}</i> }
        </li>
    }
}
