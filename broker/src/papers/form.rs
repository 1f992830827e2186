//! The papers that go to an agency. In another language than English they carry the English too.

use std::rc::Rc;

use attest::{
    calendar::{Day, Timestamp},
    request::Request,
    text::Language,
};
use casework::{
    folder::allows_corrections,
    phrase::{Phrase, long_date},
    qr,
    settings::Settings,
};
use screening::{case::Requested, site::Agency};
use yew::prelude::*;

use super::{declared, line, office, office_name, ways_to_reach};
use crate::{
    bench::{OpenCase, use_bench},
    labels::local_day,
    private::Private,
    setup::setup,
};

#[derive(Properties, PartialEq)]
pub(crate) struct PaperProps {
    pub case: Rc<OpenCase>,
    pub agency: String,
}

/// One paper about one request.
struct Paper<'a> {
    case: &'a OpenCase,
    agency: &'a Agency,
    requested: Requested,
    language: Language,
    settings: Settings,
}

fn paper(props: &PaperProps, settings: Settings, body: fn(&Paper) -> Html) -> Html {
    let (setup, stored) = (setup(), props.case.findings().case().clone());
    let Some((agency, requested)) =
        setup.agency(&props.agency).zip(stored.requests.get(&props.agency))
    else {
        return Html::default();
    };
    let paper = Paper {
        case: &props.case,
        agency,
        requested: requested.clone(),
        language: stored.language,
        settings,
    };
    let class = classes!("paper", (paper.language != Language::En).then_some("bilingual"));
    html!(<article {class} lang={paper.language.tag()}>{body(&paper)}</article>)
}

#[component]
pub(crate) fn ReleaseForm(props: &PaperProps) -> Html {
    paper(props, use_bench().settings(), |paper| {
        let signatures = html! {
            if paper.case.folder().is_corrected(&paper.request().agency) {
                <p class="boxed">{paper.say_on(Phrase::AlreadySigned, paper.requested.made)}</p>
            } else {
                {paper.signature(Phrase::Signature)}
                if paper.case.applicant.other_adult.is_some() { {paper.signature(Phrase::OtherSignature)} }
            }
        };
        html! {
            <>
                <h3 class="paper-title">{paper.say(Phrase::FormTitle)}</h3>
                {paper.parties()}
                {paper.questions()}
                {paper.conditions()}
                {paper.foot(signatures)}
                <p class="small-print">{paper.say(Phrase::FormTemplate)}</p>
            </>
        }
    })
}

#[component]
pub(crate) fn WithdrawalNotice(props: &PaperProps) -> Html {
    paper(props, use_bench().settings(), |paper| {
        html! {
            <>
                <h3 class="paper-title">{paper.say(Phrase::WithdrawalTitle)}</h3>
                {paper.parties()}
                for when in paper.requested.withdrawn_here.iter() { <p class="boxed">{paper.say_on(Phrase::WithdrawalText, *when)}</p> }
                {paper.foot(paper.signature(Phrase::Signature))}
            </>
        }
    })
}

impl Paper<'_> {
    fn request(&self) -> &Request {
        &self.requested.ticket.request
    }

    /// The household's language, and beside it the agency's.
    fn both(&self, wording: &dyn Fn(Language) -> String) -> Html {
        html! {
            <span class="pair">
                <span>{wording(self.language)}</span>
                if self.language != Language::En { {" "}<span lang="en">{wording(Language::En)}</span> }
            </span>
        }
    }

    fn say(&self, phrase: Phrase) -> Html {
        self.say_on(phrase, self.request().expires)
    }

    fn say_on(&self, phrase: Phrase, time: Timestamp) -> Html {
        self.say_about(phrase, local_day(time))
    }

    fn say_about(&self, phrase: Phrase, day: Day) -> Html {
        self.both(&|language| {
            let (agency, date) = (self.agency.schema.title.get(language), long_date(day, language));
            phrase.fill(
                language,
                &[
                    ("agency", agency),
                    ("office", &office_name()),
                    ("date", &date),
                    ("origin", &self.agency.origin),
                ],
            )
        })
    }

    fn date(&self, day: Day) -> Html {
        self.both(&|language| long_date(day, language))
    }

    fn parties(&self) -> Html {
        let (applicant, terms, contact) =
            (&self.case.applicant, &self.request().terms, &self.agency.contact);
        let row = |label, value: Html| html!(<><dt>{self.say(label)}</dt><dd>{value}</dd></>);
        let private = |label, text: &str| {
            html!(if !text.is_empty() {
                { row(label, html!(<Private>{text}</Private>)) }
            })
        };
        let agency = if contact.name.is_empty() {
            self.agency.schema.title.get(self.language)
        } else {
            &contact.name
        };
        html! {
            <dl class="facts">
                {private(Phrase::WhoseRecord, &applicant.name)}
                {row(Phrase::BirthDate, html!(<Private>{self.date(applicant.birth_date)}</Private>))}
                {private(Phrase::OtherSurnames, &applicant.other_surnames)}
                {private(Phrase::Address, &applicant.address)}
                if let Some(other) = &applicant.other_adult {
                    {row(Phrase::OtherAdult, html!(<Private>{&other.name}{", "}{self.date(other.birth_date)}</Private>))}
                }
                for (label, value) in declared(&self.case.book.pack, terms) {
                    <dt>{self.both(&|language| label.get(language).to_owned())}</dt><dd>{value}</dd>
                }
                {row(Phrase::ScreeningDate, self.date(terms.screening_date))}
                {row(Phrase::WhoIsAsked, html!({line(&[agency, &ways_to_reach(contact)])}))}
                {row(Phrase::WhoAsks, html!({office(&self.settings)}))}
                {row(Phrase::CaseNumber, html!({self.case.id.as_str()}))}
            </dl>
        }
    }

    /// Worked out from the request as the desk will, so the form lists exactly what is released.
    fn questions(&self) -> Html {
        let questions = self.case.book.pack.requested(self.request()).unwrap_or_default();
        html! {
            <>
                <h4>{self.say(Phrase::QuestionsHeading)}</h4>
                <p>{self.say(Phrase::Permission)}</p>
                <ol>
                    for question in &questions { <li>{self.both(&|language| self.agency.schema.wording(question, language))}</li> }
                </ol>
            </>
        }
    }

    fn conditions(&self) -> Html {
        let pack = &self.case.book.pack;
        let purpose =
            |language| format!("{}: {}", Phrase::Purpose.get(language), pack.purpose.get(language));
        html! {
            <>
                <h4>{self.say(Phrase::TermsHeading)}</h4>
                <ul>
                    <li>{self.both(&purpose)}</li>
                    if allows_corrections(pack) { <li>{self.say(Phrase::Corrections)}</li> }
                    for phrase in [Phrase::Expiry, Phrase::HowToWithdraw, Phrase::MayRefuse] { <li>{self.say(phrase)}</li> }
                    if pack.is_overdue(self.request().terms.screening_date, web::today()) {
                        <li><b>{self.say_about(Phrase::RulesOverdue, pack.review_by)}</b></li>
                    }
                </ul>
            </>
        }
    }

    fn signature(&self, whose: Phrase) -> Html {
        html!(<div class="signature"><div>{self.say(whose)}</div><div>{self.say(Phrase::Date)}</div></div>)
    }

    /// The request itself, beside the signatures so that they cannot end up on different sheets.
    fn foot(&self, signatures: Html) -> Html {
        html! {
            <div class="request">
                if let Some(qr::Picture { side, path }) = qr::draw(&self.request().link(&self.agency.origin)) {
                    <svg class="qr" viewBox={format!("0 0 {side} {side}")} role="img" aria-label={Phrase::QrCode.get(self.language)}><path d={path} /></svg>
                }
                <div>{signatures}<p class="small-print">{self.say(Phrase::ForStaff)}</p><p class="code">{self.request().code_groups().join(" ")}</p></div>
            </div>
        }
    }
}
