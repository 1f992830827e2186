//! The papers that go to an agency. In another language than English they carry the English too.

use std::rc::Rc;

use attest::{
    calendar::{Day, Timestamp},
    request::Request,
    text::Language,
};
use casework::{
    folder::{Holder, allows_corrections},
    phrase::{ExtraPhrase, Phrase, Wording, fill, long_date},
    qr,
    settings::Settings,
};
use screening::{case::Requested, site::Agency};
use yew::prelude::*;

use super::{declared, line, office, office_name, ways_to_reach};
use crate::{
    labels::local_day,
    private::Private,
    setup::setup,
    state::{OpenCase, use_case, use_settings},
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
    use_case(&props.case);
    paper(props, use_settings(), |paper| {
        let signatures = html! {
            if paper.case.folder().is_corrected(&paper.request().agency) {
                <p class="boxed">{paper.say_on(Phrase::AlreadySigned, paper.requested.made)}</p>
            } else {
                {paper.signatures()}
            }
        };
        let link = paper.request().link(&paper.agency.origin);
        html! {
            <>
                <h3 class="paper-title">{paper.say(Phrase::FormTitle)}</h3>
                {paper.parties()}
                {paper.questions()}
                {paper.conditions()}
                {paper.foot(&link, Phrase::QrCode, Phrase::ForStaff, signatures)}
                <p class="small-print">{paper.say(Phrase::FormTemplate)}</p>
            </>
        }
    })
}

#[component]
pub(crate) fn WithdrawalNotice(props: &PaperProps) -> Html {
    use_case(&props.case);
    paper(props, use_settings(), |paper| {
        let link = paper.request().withdrawal_link(&paper.agency.origin);
        html! {
            <>
                <h3 class="paper-title">{paper.say(Phrase::WithdrawalTitle)}</h3>
                {paper.parties()}
                for when in paper.requested.withdrawn_here.iter() { <p class="boxed">{paper.say_on(Phrase::WithdrawalText, *when)}</p> }
                {paper.foot(&link, ExtraPhrase::WithdrawalQrCode, ExtraPhrase::WithdrawalForStaff, paper.signature(Phrase::Signature))}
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

    fn say(&self, phrase: impl Wording) -> Html {
        self.say_on(phrase, self.request().expires)
    }

    fn say_on(&self, phrase: impl Wording, time: Timestamp) -> Html {
        self.say_about(phrase, local_day(time))
    }

    fn say_about(&self, phrase: impl Wording, day: Day) -> Html {
        self.both(&|language| {
            let (agency, date) = (self.agency.schema.title.get(language), long_date(day, language));
            fill(
                phrase.template(language),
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
        let row =
            |label: Phrase, value: Html| html!(<><dt>{self.say(label)}</dt><dd>{value}</dd></>);
        let private = |label, text: &str| {
            html!(if !text.is_empty() {
                { row(label, html!(<Private>{text}</Private>)) }
            })
        };
        let person = |name: &str, born| html!(<>{private(Phrase::WhoseRecord, name)}{row(Phrase::BirthDate, html!(<Private>{self.date(born)}</Private>))}</>);
        let in_brief = |name: &str, born| html!(<Private>{name}{", "}{self.date(born)}</Private>);
        let folder = self.case.folder();
        let other = folder.other_adult_on_form(&self.request().agency);
        let agency = if contact.name.is_empty() {
            self.agency.schema.title.get(self.language)
        } else {
            &contact.name
        };
        html! {
            <dl class="facts">
                if let Some(holder) = other.filter(|_| self.is_in_other_name()) {
                    {person(&holder.name, holder.birth_date)}
                    {private(Phrase::Address, &applicant.address)}
                    <dt>{self.say(ExtraPhrase::Applicant)}</dt><dd>{in_brief(&applicant.name, applicant.birth_date)}</dd>
                } else {
                    {person(&applicant.name, applicant.birth_date)}
                    {private(Phrase::OtherSurnames, &applicant.other_surnames)}
                    {private(Phrase::Address, &applicant.address)}
                    if let Some(other) = other { {row(Phrase::OtherAdult, in_brief(&other.name, other.birth_date))} }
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

    fn is_in_other_name(&self) -> bool {
        self.case.folder().holder(&self.request().agency) == Holder::OtherAdult
    }

    fn signatures(&self) -> Html {
        html! {
            if self.is_in_other_name() {
                {self.signature(ExtraPhrase::HolderSignature)}
                {self.signature(ExtraPhrase::ApplicantSignature)}
            } else {
                {self.signature(Phrase::Signature)}
                if self.case.applicant.other_adult.is_some() { {self.signature(Phrase::OtherSignature)} }
            }
        }
    }

    fn signature(&self, whose: impl Wording) -> Html {
        html!(<div class="signature"><div>{self.say(whose)}</div><div>{self.say(Phrase::Date)}</div></div>)
    }

    /// The request itself, beside the signatures so that they cannot end up on different sheets.
    fn foot<W: Wording>(&self, link: &str, qr_label: W, for_staff: W, signatures: Html) -> Html {
        html! {
            <div class="request">
                if let Some(qr::Picture { side, path }) = qr::draw(link) {
                    <svg class="qr" viewBox={format!("0 0 {side} {side}")} role="img" aria-label={qr_label.template(self.language)}><path d={path} /></svg>
                }
                <div>{signatures}<p class="small-print">{self.say(for_staff)}</p><p class="code">{self.request().code_groups().join(" ")}</p></div>
            </div>
        }
    }
}
